// Package dungeontest tests a Go solver for "Dungeon Master" from its own tests:
//
//	func TestSolve(t *testing.T)   { dungeontest.Check(t, solve) }
//	func FuzzSolve(f *testing.F)   { dungeontest.Fuzz(f, solve) }
//	func TestProgram(t *testing.T) { dungeontest.CheckProgram(t, ".") }
//
// Each fails with a shrunk dungeon in the judge's format and a likely cause.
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
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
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
// It is [CheckWith] with no options.
func Check[S Solver](t testing.TB, solve S) {
	t.Helper()
	CheckWith(t, solve, Options{})
}

// CheckWith is [Check] on another plan, or for longer.
func CheckWith[S Solver](t testing.TB, solve S, opts Options) {
	t.Helper()
	const callLimit, shrinkTime = 10 * time.Second, 10 * time.Second
	opts, err := opts.resolve()
	if err != nil {
		t.Fatal(err)
		return
	}
	solver := newFunction(solve, callLimit)
	solver.opts = opts
	record, err := solver.check(t.Context(), plan.Fixed(opts.Seed, dungeon.JudgeSide), shrinkTime)
	switch {
	case err != nil:
		t.Fatal(err)
	case !record.Failed() && solver.inconsistent:
		t.Fatal(solver.name + ": " + inconsistency)
	default:
		record.Reproduce = opts.replay(t)
		conclude(t, record)
	}
}

// conclude fails the test if the record is of a failure. Warnings are only logged, as they change no verdict.
func conclude(t testing.TB, record *result.Record) {
	t.Helper()
	if record.Failed() {
		t.Fatal(report(record))
		return
	}
	for _, warning := range record.Warnings {
		t.Log("warning: " + safe.Text(warning.Text))
	}
}

// report words a failure for one screen. An input that does not fit is saved in the cache.
func report(record *result.Record) string {
	var text strings.Builder
	var notSaved error
	if example := record.Counterexample; example != nil && !terminal.FitsScreen(example.Input) {
		notSaved = check.SaveInput(record, "")
	}
	(&terminal.Terminal{Out: &text, Width: 80}).Record(record)
	if notSaved != nil {
		fmt.Fprintln(&text, "The input could not be saved:", notSaved)
	}
	return text.String()
}
