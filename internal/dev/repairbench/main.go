// Repairbench measures how often "dungeonfuzz check" finds a fix, whether it is on the faulty
// line, and how long that takes. It trusts no fix: each is applied with patch, built by hand,
// and compared with "dungeonfuzz solve" on dungeons that the check never saw.
//
//	go run ./internal/dev/repairbench        slips planted in our examples
//	go run ./internal/dev/repairbench DIR    the programs that DIR/index.tsv lists
//
// A line of index.tsv has a file's name, the kind of its slip, and its line or 0.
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
	scratch, tool   string
	input, expected []byte
}

// A tally counts the programs of one language, or of all.
type tally struct {
	failing, mended, withLine, onLine, refuted int
	seconds, byHand                            []float64
}

func measure(scratch string, args []string) (err error) {
	folder := filepath.Join(scratch, "slips")
	if len(args) > 0 {
		folder = args[0]
	} else if err := plantSlips(folder); err != nil {
		return err
	}
	slips, err := readIndex(folder)
	if err != nil {
		return err
	}
	b := &bench{scratch: scratch, tool: filepath.Join(scratch, "dungeonfuzz")}
	seed := fmt.Sprint(rand.Uint32())
	if _, err = run(nil, ".", "go", "build", "-o", scratch, "./cmd/dungeonfuzz"); err == nil {
		b.input, err = run(nil, ".", b.tool, "gen", seed, "--cases", "100")
	}
	if err == nil {
		b.expected, err = run(b.input, ".", b.tool, "solve")
	}
	if err != nil {
		return err
	}

	tallies := map[string]*tally{"all": {}}
	for _, each := range slips {
		record, took, err := b.check(each.path)
		if err != nil {
			return err
		}
		if record.Counterexample == nil {
			continue
		}
		if tallies[record.Language] == nil {
			tallies[record.Language] = new(tally)
		}
		outcome := b.judgeFix(each, record, took, tallies["all"], tallies[record.Language])
		fmt.Printf("%-26s %-9s %-3s %5.1f s  %s\n", filepath.Base(each.path), each.kind, record.Verdict, took.Seconds(), outcome)
		for _, note := range record.Diagnoses {
			if note.Cause != "" {
				fmt.Printf("    %s: %s\n", note.ID, strings.Join(strings.Fields(note.Text), " "))
			}
		}
	}
	fmt.Printf("\nFixes were compared with solve on gen %s --cases 100.\n%-8s %7s %8s %12s %8s %9s %s\n", seed,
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

// check runs the command with default flags and an empty build cache.
func (b *bench) check(path string) (record *result.Record, took time.Duration, err error) {
	command, began := exec.Command(b.tool, "check", path, "--json"), time.Now()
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
		if byHand, refutation = b.tryByHand(s.path, fix.Diff); refutation != nil {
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
