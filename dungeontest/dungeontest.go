// Package dungeontest tests a Go solver for "Dungeon Master" from its own tests:
//
//	func TestSolve(t *testing.T) { dungeontest.Check(t, solve) }
//	func FuzzSolve(f *testing.F) { dungeontest.Fuzz(f, solve) }
//
// Both fail with a shrunk dungeon in the judge's format and a likely cause.
// For properties of your own, [Rapid] and [Gopter] generate dungeons.
package dungeontest

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Solver is a function in one of three forms:
//
//   - It takes a dungeon and returns its answer.
//   - It takes cells[level][row][column], each '#', '.', 'S' or 'E', which it may
//     change. It returns the minutes, or -1 when trapped.
//   - It reads a whole judge's file and writes the judge's output.
//
// It is never called from two goroutines at once.
type Solver interface {
	~func(*dungeon.Dungeon) dungeon.Answer | ~func(cells [][][]byte) int | ~func(in io.Reader, out io.Writer)
}

// Check runs solve on the plan of "dungeonfuzz check", over 20,000 dungeons, and
// fails the test at a wrong answer, a panic, or a call that does not return.
func Check[S Solver](t testing.TB, solve S) {
	t.Helper()
	const callLimit, shrinkTime = 10 * time.Second, 10 * time.Second
	if report := judgeFunction(t, newFunction(solve, callLimit), plan.Fixed(1, dungeon.JudgeSide), shrinkTime); report != "" {
		t.Fatal(report)
	}
}

// Fuzz makes f a target for "go test -fuzz", with a seed corpus from every family.
// Every input stands for one or two valid dungeons of up to 30 a side.
func Fuzz[S Solver](f *testing.F, solve S) {
	f.Helper()
	// The fuzzing engine kills a worker that spends ten seconds on one input.
	const callLimit, shrinkTime = 4 * time.Second, 2 * time.Second
	solver, report := newFunction(solve, callLimit), ""
	corpus.Fuzz(f, func(t *testing.T, file []*dungeon.Dungeon) {
		// Only the first failure is shrunk: the engine repeats it thousands of times.
		if report != "" && t.Name() != f.Name() {
			t.Skip("an earlier input of the corpus has failed")
		}
		test := verdict.NewTest(file...)
		run, err := test.Try(t.Context(), solver, 1)
		if err == nil && run.Verdict == verdict.AC {
			return
		}
		if report == "" {
			report = judgeFunction(t, solver, []*plan.File{{Test: test}}, shrinkTime)
		}
		if report == "" {
			report = fmt.Sprintf("%s failed once on this input, but not again: it keeps state between calls, or depends on chance\n"+
				"%sExpected:\n%sGot:\n%s%s", solver.name, test.Input, test.Expected, run.Stdout, run.Detail)
		}
		t.Fatal(report)
	})
}

// judgeFunction returns the report of a failure, or "" if there is none.
func judgeFunction(t testing.TB, solver *function, files []*plan.File, shrinkTime time.Duration) string {
	t.Helper()
	record, err := check.Solution(t.Context(), &judge.Judge{Solution: solver, Seed: 1, ShrinkTime: shrinkTime}, files)
	switch {
	case solver.abandoned != nil:
		return solver.abandoned.Error()
	case err != nil:
		return err.Error()
	case !record.Failed():
		// Warnings do not fail the test, as they do not change a verdict.
		for _, warning := range record.Warnings {
			t.Log("warning: " + warning.Text)
		}
		if !solver.inconsistent {
			return ""
		}
		return solver.name + ": " + inconsistency
	}
	record.Solution = solver.name
	solver.explainState(record)
	var report strings.Builder
	(&terminal.Terminal{Out: &report, Width: 80}).Record(record)
	return report.String()
}
