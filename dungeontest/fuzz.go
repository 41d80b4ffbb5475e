package dungeontest

import (
	"context"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus/target"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// Go kills a worker that spends ten seconds on one input, and its report is lost.
const (
	inputLimit     = 8 * time.Second
	fuzzCallLimit  = inputLimit / 2
	fuzzShrinkTime = inputLimit / 4
)

// Fuzz makes f a target for "go test -fuzz", with a seed corpus from every family.
// Every input stands for one or two valid dungeons of up to 30 a side, which
// "dungeonfuzz show" draws from the file that Go saves.
func Fuzz[S Solver](f *testing.F, solve S) {
	f.Helper()
	solver := newFunction(solve, fuzzCallLimit)
	target.Fuzz(f, func(ctx context.Context, file []*dungeon.Dungeon) string {
		return solver.fuzz(ctx, file, inputLimit)
	})
}

// fuzz returns the report of a failure on the file within limit, or "" if there is none.
func (f *function) fuzz(ctx context.Context, file []*dungeon.Dungeon, limit time.Duration) string {
	f.deadline = time.Now().Add(limit)
	test := verdict.NewTest(file...)
	run, err := test.Try(ctx, f, 1)
	if err != nil {
		return err.Error()
	} else if run.Verdict == verdict.AC {
		return ""
	}

	ctx, cancel := context.WithDeadline(ctx, f.deadline)
	defer cancel()
	var record *result.Record
	if f.isSlow(ctx) {
		record, err = f.checkSlow(ctx, test, run.Verdict, limit/2)
	} else {
		record, err = f.check(ctx, []*plan.File{{Test: test}}, fuzzShrinkTime)
	}
	if err == nil && record.Failed() {
		return report(record)
	}
	// What was seen stands, though it could not be seen again.
	certified := verdict.NewCertifiedTest(file...)
	record = f.recordOf(certified, certified.Judge(run.Outcome))
	if err == nil {
		record.Warn(result.Note{ID: "flaky", Text: "it failed once on this input, but not again: it keeps state between calls, or depends on chance"})
	}
	return report(record)
}

// isSlow reports whether even a tiny dungeon takes milliseconds. One slow call may be a busy machine.
func (f *function) isSlow(ctx context.Context) bool {
	const tries, slow = 3, 2 * time.Millisecond
	tiny := geometry.Hollow(dungeon.Size{Levels: 1, Rows: 1, Cols: 2}).Dungeon(dungeon.Point{}, dungeon.Point{Col: 1})
	for range tries {
		start := time.Now()
		if _, err := f.Run(ctx, dungeon.Format(tiny), 1); err != nil || time.Since(start) < slow {
			return false
		}
	}
	return true
}

// checkSlow shrinks by edits alone and looks for no cause, since check would spend all
// the time on its first batch of tiny dungeons.
func (f *function) checkSlow(ctx context.Context, test *verdict.Test, found verdict.Verdict, shrinkTime time.Duration) (*result.Record, error) {
	shrinking, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	small := shrink.Minimize(shrinking, test.Dungeons, func(file []*dungeon.Dungeon) bool {
		run, err := verdict.NewTest(file...).Try(shrinking, f, 1)
		return err == nil && run.Verdict == found
	}, shrink.Options{})

	record, err := f.check(ctx, []*plan.File{{Test: verdict.NewTest(small.File...)}}, 0)
	if err == nil && record.Counterexample != nil {
		example := record.Counterexample
		example.FoundCells, example.ShrinkRuns, example.ShrinkStopped = geometry.TotalCells(test.Dungeons), small.Runs, small.Stopped
	}
	return record, err
}
