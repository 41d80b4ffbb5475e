package dungeonfuzz_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// This file runs the properties and the fuzz targets, and fits each failure on one screen.

const defaultSeed = 2251

// TestMain fixes the seed of rapid and gopter. Explore with: go test . -rapid.seed=N -rapid.checks=10000
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", fmt.Sprint(defaultSeed)), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.shrinktime", "5s")); err != nil {
		panic(err)
	}
	testenv.Main(m)
}

func rapidFlag[T any](name string) T { return flag.Lookup(name).Value.(flag.Getter).Get().(T) }

func replay(t *testing.T) string {
	return fmt.Sprintf("Replay: go test . -run '^%s$' -rapid.seed=%d -rapid.checks=%d", t.Name(), rapidFlag[uint64]("rapid.seed"), rapidFlag[int]("rapid.checks"))
}

// gopterParameters gives each property a source of its own.
func gopterParameters() *gopter.TestParameters {
	parameters := gopter.DefaultTestParametersWithSeed(int64(rapidFlag[uint64]("rapid.seed")))
	parameters.MinSuccessfulTests = rapidFlag[int]("rapid.checks")
	return parameters
}

// holds checks a gopter property, and reports only the shrunk arguments.
func holds(t *testing.T, property gopter.Prop) {
	t.Helper()
	found := property.Check(gopterParameters())
	if found.Passed() {
		return
	}
	var args []any
	for _, arg := range found.Args {
		if d, ok := arg.Arg.(*dungeon.Dungeon); ok {
			arg.Arg = brief{d}
		}
		args = append(args, arg.Arg)
	}
	t.Fatalf("%v %q %.200v on\n%s%s", found.Status, found.Labels, fmt.Sprint(found.Error), fmt.Sprintln(args...), replay(t))
}

// A brief prints as its dungeon if that fits on a screen, and otherwise as the name of a file that holds it.
type brief struct{ *dungeon.Dungeon }

func (b brief) String() string {
	text := b.Dungeon.String()
	if terminal.FitsScreen(text) {
		return text
	}
	record := &result.Record{Counterexample: &result.Counterexample{Input: text, Expected: solvers.Queue(b.Dungeon).String() + "\n"}}
	if err := check.SaveInput(record, ""); err != nil {
		return fmt.Sprintf("a dungeon of %v, which could not be saved: %v\n", b.Size(), err)
	}
	return fmt.Sprintf("a dungeon of %v, saved as %s\n", b.Size(), record.Counterexample.Saved)
}

// GoString is what rapid logs for a draw.
func (b brief) GoString() string { return b.String() }

func drawDungeon(t *rapid.T, maxSide int) *dungeon.Dungeon {
	return rapid.Map(dungeontest.Rapid(maxSide), func(d *dungeon.Dungeon) brief { return brief{d} }).Draw(t, "dungeon").Dungeon
}

type panel = map[string]func(*dungeon.Dungeon) dungeon.Answer

// crossCheck returns the certified answer, and what each wrong solver did.
func crossCheck(d *dungeon.Dungeon, solvers panel) (want dungeon.Answer, wrong map[string]string) {
	// A goroutine cannot be stopped, and the test's own time-out would not name the dungeon.
	const patience = time.Minute
	watchdog := time.AfterFunc(patience, func() {
		fmt.Printf("one of the solvers %v has not returned after %v on\n%v", slices.Sorted(maps.Keys(solvers)), patience, brief{d})
		os.Exit(1)
	})
	defer func() {
		if watchdog.Stop(); recover() != nil {
			wrong = map[string]string{"oracle": "could not prove its own answer"}
		}
	}()
	want, err := oracle.CrossCheck(d, solvers)
	if found, ok := errors.AsType[*oracle.Disagreement](err); ok {
		wrong = found.Wrong
	}
	return want, wrong
}

// reported holds the solvers whose failure has been shrunk and shown.
var reported sync.Map

// disagreement returns the certified answer to d and, if a solver is wrong, a report on a shrunk dungeon.
func disagreement(d *dungeon.Dungeon, all panel) (want dungeon.Answer, report string) {
	want, wrong := crossCheck(d, all)
	if len(wrong) == 0 {
		return want, ""
	}
	name := slices.Min(slices.Collect(maps.Keys(wrong)))
	if _, again := reported.LoadOrStore(name, true); again {
		return want, fmt.Sprintf("solver %s is wrong again: it %s, not %q, for %v", name, wrong[name], want, brief{d})
	}
	culprit := panel{}
	if solve, found := all[name]; found {
		culprit[name] = solve
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second) // well inside the fuzzer's 10 s
	defer cancel()
	small := shrink.Minimize(ctx, []*dungeon.Dungeon{d}, func(file []*dungeon.Dungeon) bool {
		return slices.ContainsFunc(file, func(d *dungeon.Dungeon) bool { _, wrong := crossCheck(d, culprit); return len(wrong) > 0 })
	}, shrink.Options{Batch: true}).File[0]

	answer, stillWrong := crossCheck(small, all)
	if len(stillWrong) == 0 {
		small, answer, stillWrong = d, want, wrong
		report = "this does not fail every time, so it depends on earlier calls or on chance\n"
	}
	for _, name := range slices.Sorted(maps.Keys(stillWrong)) {
		report += fmt.Sprintf("solver %s is wrong: it %s\n", name, stillWrong[name])
	}
	return want, report + fmt.Sprintf("the certified answer is %q for\n%v", answer, brief{small})
}

// agreed returns the answer that every solver and the certificate give. A disagreement ends
// the whole test at once: shrink.Minimize does better than rapid or gopter, in less time.
func agreed(t *testing.T, d *dungeon.Dungeon) dungeon.Answer {
	answer, report := disagreement(d, solvers.All())
	if report != "" {
		t.Helper()
		t.Fatal(report + replay(t))
	}
	return answer
}

func TestAFailureFitsOnOneScreen(t *testing.T) {
	for name, c := range map[string]struct {
		limit dungeon.Answer
		want  string
	}{"impatient": {5, "minute(s).\" for\n1 "}, "weary": {600, "saved as "}} {
		_, report := disagreement(generate(t, "longest", 12, 1), panel{"bitset": solvers.Bitset, name: func(d *dungeon.Dungeon) dungeon.Answer {
			return min(solvers.Bitset(d), c.limit)
		}})
		reported.Delete(name)
		if !strings.HasPrefix(report, "solver "+name+" is wrong: ") || !strings.Contains(report, c.want) || strings.Count(report, "\n") > 24 {
			t.Errorf("%s was reported as:\n%s", name, report)
		}
		if _, path, saved := strings.Cut(report, "saved as "); saved {
			text, _ := os.ReadFile(strings.TrimSpace(path))
			if file, err := dungeon.Parse(text); err != nil || solvers.Queue(file[0]) <= c.limit {
				t.Errorf("%s: the saved file is no counterexample: %v", name, err)
			}
		}
	}
}
