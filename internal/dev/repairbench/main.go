// Repairbench measures how often "dungeonfuzz check" finds a fix, whether it is on the faulty
// line, and how long that takes. It trusts no fix: each is applied with patch, built by hand,
// and compared with "dungeonfuzz solve" on dungeons that the check never saw.
//
//	go run ./internal/dev/repairbench        slips planted in our examples
//	go run ./internal/dev/repairbench mazes  slips planted in solutions of the other built-in problems
//	go run ./internal/dev/repairbench DIR    the programs that DIR/index.tsv lists
//
// A line of index.tsv has a file's name, the kind of its slip, its line or 0, and perhaps its problem.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func main() {
	log.SetFlags(0)
	scratch, err := os.MkdirTemp("", "dungeonfuzz-bench-")
	if err == nil {
		err = errors.Join(measure(scratch, os.Args[1:]), os.RemoveAll(scratch))
	}
	if err != nil {
		log.Fatal("repairbench: ", err)
	}
}

type bench struct {
	scratch, tool string
	tests         map[string][]test // by problem
}

type test struct{ input, expected []byte }

// A tally counts the programs of one language, or of all.
type tally struct {
	failing, mended, withLine, onLine, refuted int
	seconds, byHand                            []float64
}

func measure(scratch string, args []string) (err error) {
	folder := filepath.Join(scratch, "slips")
	switch {
	case len(args) == 0:
		err = plantSlips(folder, dungeonfuzz.Examples(), plantings)
	case args[0] == "mazes":
		err = plantSlips(folder, strict, mazePlantings)
	default:
		folder = args[0]
	}
	if err != nil {
		return err
	}
	slips, err := readIndex(folder)
	if err != nil {
		return err
	}
	b := &bench{scratch: scratch, tool: filepath.Join(scratch, "dungeonfuzz"), tests: map[string][]test{}}
	seed := rand.IntN(1e9)
	if _, err = run(nil, ".", "go", "build", "-o", scratch, "./cmd/dungeonfuzz"); err != nil {
		return err
	}

	tallies := map[string]*tally{"all": {}}
	for _, each := range slips {
		if err := b.makeTests(each.problem, seed); err != nil {
			return err
		}
		record, took, err := b.check(each)
		if err != nil {
			return err
		}
		if record.Counterexample == nil {
			fmt.Printf("%-26s %-9s %s\n", filepath.Base(each.path), each.kind, record.Verdict)
			continue
		}
		if _, err := run([]byte(record.Counterexample.Input), ".", b.tool, "validate", "--problem", each.problem); err != nil {
			return fmt.Errorf("%s was failed on an illegal input: %w", each.path, err)
		}
		if tallies[record.Language] == nil {
			tallies[record.Language] = new(tally)
		}
		outcome := b.judgeFix(each, record, took, tallies["all"], tallies[record.Language])
		fmt.Printf("%-26s %-9s %-3s %5.1f s  %s\n", filepath.Base(each.path), each.kind, record.Verdict, took.Seconds(), outcome)
		for _, fault := range record.Faults {
			fmt.Printf("    %s %v: %s\n", fault.ID, fault.Lines, fault.Text)
		}
	}
	fmt.Printf("\nFixes were compared with solve on 100 cases from gen, from seed %d on.\n%-8s %7s %8s %12s %8s %9s %s\n", seed,
		"", "failing", "complete", "on the line", "refuted", "median s", "times a build and run by hand")
	for _, language := range []string{"C", "C++", "Go", "Java", "Python", "all"} {
		if t := tallies[language]; t != nil && t.mended > 0 {
			fmt.Printf("%-8s %7d %8d %5d of %3d %8d %9.1f %.1f\n",
				language, t.failing, t.mended, t.onLine, t.withLine, t.refuted, median(t.seconds), median(t.seconds)/median(t.byHand))
		}
	}
	if refuted := tallies["all"].refuted; refuted > 0 {
		return fmt.Errorf("%d complete fixes are wrong", refuted)
	}
	return nil
}

// makeTests draws 100 cases of a problem, in as few files as it allows.
func (b *bench) makeTests(name string, seed int) error {
	const cases = 100
	p, err := problem.Load(name)
	for err == nil && len(b.tests[name])*p.MaxCases < cases {
		var t test
		t.input, err = run(nil, ".", b.tool, "gen", fmt.Sprint(seed+len(b.tests[name])), "--problem", name, "--cases", fmt.Sprint(min(cases, p.MaxCases)))
		if err == nil {
			t.expected, err = run(t.input, ".", b.tool, "solve", "--problem", name)
		}
		b.tests[name] = append(b.tests[name], t)
	}
	return err
}

// check runs the command with default flags and an empty build cache.
func (b *bench) check(s slip) (record *result.Record, took time.Duration, err error) {
	command, began := exec.Command(b.tool, "check", s.path, "--problem", s.problem, "--json"), time.Now()
	command.Env = append(os.Environ(), "DUNGEONFUZZ_CACHE="+filepath.Join(b.scratch, "cache"))
	line, _ := command.Output() // it exits with 1 for a wrong solution
	took = time.Since(began)
	return record, took, errors.Join(json.Unmarshal(line, &record), os.RemoveAll(filepath.Join(b.scratch, "cache")))
}

func (b *bench) judgeFix(s slip, record *result.Record, took time.Duration, tallies ...*tally) string {
	fix := record.Fix
	complete, outcome := fix != nil && fix.Complete, record.NoFix
	var byHand time.Duration
	var refutation error
	if fix != nil {
		outcome = fmt.Sprintf("partial %v: %s", fix.Lines, fix.Change)
	}
	if complete {
		outcome = fmt.Sprintf("fixed %v: %s", fix.Lines, fix.Change)
		if s.line > 0 && !slices.Contains(fix.Lines, s.line) {
			outcome += fmt.Sprintf(" (the slip is on line %d)", s.line)
		}
		if byHand, refutation = b.tryByHand(s, fix.Diff); refutation != nil {
			outcome += " REFUTED: " + refutation.Error()
		}
	}
	count := func(counter *int, condition bool) {
		if condition {
			*counter++
		}
	}
	for _, t := range tallies {
		t.failing, t.seconds = t.failing+1, append(t.seconds, took.Seconds())
		if complete {
			t.mended, t.byHand = t.mended+1, append(t.byHand, byHand.Seconds())
			count(&t.withLine, s.line > 0)
			count(&t.onLine, slices.Contains(fix.Lines, s.line))
			count(&t.refuted, refutation != nil)
		}
	}
	return outcome
}

// run returns a command's output, or an error that quotes it.
func run(stdin []byte, dir string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(stdin), &stderr
	output, err := command.Output()
	if err != nil {
		first, _, _ := strings.Cut(stderr.String()+string(output), "\n")
		return output, fmt.Errorf("%s: %w: %s", filepath.Base(args[0]), err, first)
	}
	return output, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
