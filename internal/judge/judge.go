// Package judge runs a solution over a plan, and turns its first failure into a
// verdict, a small counterexample and a diagnosis.
package judge

import (
	"context"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/result"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Judge checks one solution.
type Judge struct {
	Solution verdict.Solution
	// MaxSide is the judge's largest side. Zero means dungeon.JudgeSide.
	MaxSide int
	// Jobs is how many runs may overlap. The result does not depend on it.
	Jobs int
	// Budget, if set, is how long to go on in all, with fresh files from Seed after the plan.
	Budget time.Duration
	Seed   uint64
	// ShrinkTime bounds shrinking, and then diagnosis. Zero skips both.
	ShrinkTime time.Duration
	// Progress, if set, is told the stage and, while judging, the share done from 0 to 1.
	Progress func(stage string, done float64)

	pace pace
}

// Check judges the solution on the files, in order. If ctx ends after a failure has
// been found, it returns that failure as far as it was shrunk; before that, an error.
func (j *Judge) Check(ctx context.Context, files []*plan.File) (*result.Record, error) {
	record := &result.Record{Verdict: verdict.AC, Seed: j.Seed}
	failed, err := j.sweep(ctx, files, record)
	if err != nil || failed == nil {
		return record, err
	}
	if failed, err = j.settle(ctx, failed, record); err != nil {
		return record, err
	}
	if !failed.flaky && j.ShrinkTime > 0 {
		j.report("diagnosing", 1)
		ctx, cancel := context.WithTimeout(ctx, j.ShrinkTime)
		defer cancel()
		record.Diagnoses = diagnose.Failure(ctx, j.Solution, failed.test, failed.Result)
	}
	return record, nil
}

// Shrink is Check without the diagnosis.
func (j *Judge) Shrink(ctx context.Context, files []*plan.File) (*result.Record, error) {
	record := &result.Record{Verdict: verdict.AC, Seed: j.Seed}
	failed, err := j.sweep(ctx, files, record)
	if err == nil && failed != nil {
		_, err = j.settle(ctx, failed, record)
	}
	return record, err
}

func (j *Judge) maxSide() int { return max(j.MaxSide, dungeon.JudgeSide) }

func (j *Judge) report(stage string, done float64) {
	if j.Progress != nil {
		j.Progress(stage, min(done, 1))
	}
}

// A failure is a run that earns a verdict.
type failure struct {
	verdict.Result
	test    *verdict.Test
	foundIn string
	flaky   bool
}
