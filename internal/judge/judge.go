// Package judge runs a solution over a plan, and turns its first failure into a
// verdict and a small counterexample.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Judge checks one solution.
type Judge struct {
	Solution verdict.Solution
	// Problem is what the solution solves. Nil means Dungeon Master.
	Problem *problem.Problem
	// Jobs is how many runs may overlap. The result does not depend on it.
	Jobs int
	// Budget, if set, is how long to go on in all, with fresh files from Seed after the plan.
	Budget time.Duration
	Seed   uint64
	// ShrinkTime bounds shrinking. Zero skips it.
	ShrinkTime time.Duration
	// Progress, if set, is told the stage and, while judging, the share done from 0 to 1.
	Progress func(stage string, done float64)

	setupCost setupCost
}

func (j *Judge) problem() *problem.Problem { return cmp.Or(j.Problem, problem.Default()) }

// For returns a judge of another solution under the same rules, with no budget beyond the plan.
func (j *Judge) For(solution verdict.Solution) *Judge {
	return &Judge{Solution: solution, Problem: j.Problem, Jobs: j.Jobs, Seed: j.Seed, ShrinkTime: j.ShrinkTime}
}

// Report tells Progress, if it is set.
func (j *Judge) Report(stage string, done float64) {
	if j.Progress != nil {
		j.Progress(stage, min(done, 1))
	}
}

// Recover turns a panic into an error. It must be deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in dungeonfuzz, not in the solution: %v", cause)
	}
}

// Examine judges the solution and shrinks its failure, into a new record. The failure is nil for AC.
// One that comes and goes can be neither explained nor mended, so a steady one in a later file replaces it.
func (j *Judge) Examine(ctx context.Context, files []*plan.File) (*result.Record, *Failure, error) {
	const mostTries = 3
	record, failure, err := j.findAndShrink(ctx, files)
	if err != nil || failure == nil || !failure.Flaky || j.ShrinkTime == 0 {
		return record, failure, err
	}
	for done, tries := record.Files, 0; done < len(files) && tries < mostTries; tries++ {
		later, steady, err := j.For(j.Solution).findAndShrink(ctx, files[done:])
		if done += later.Files; err != nil || steady == nil {
			break
		}
		if !steady.Flaky {
			record.Verdict, record.Detail, record.Counterexample = later.Verdict, later.Detail, later.Counterexample
			record.Files, record.Dungeons = done, record.Dungeons+later.Dungeons
			return record, steady, nil
		}
	}
	return record, failure, nil
}

func (j *Judge) findAndShrink(ctx context.Context, files []*plan.File) (*result.Record, *Failure, error) {
	record := new(result.Record)
	failure, err := j.FindFailure(ctx, files, record)
	if err == nil && failure != nil {
		failure, err = j.Shrink(ctx, failure, record)
	}
	return record, failure, err
}

// A Failure is a run that earns a verdict.
type Failure struct {
	verdict.Result
	Test  *verdict.Test
	Flaky bool

	// Where it first showed, and what shrinking it took.
	foundIn       string
	foundCells    int
	shrinkRuns    int
	shrinkStopped bool
	shrunk        bool
}

func newFailure(file *plan.File, test *verdict.Test, run verdict.Result) *Failure {
	return &Failure{Result: run, Test: test, foundIn: file.Name, foundCells: test.Cells()}
}

func (f Failure) shrunkTo(test *verdict.Test, run verdict.Result, runs int, stopped bool) *Failure {
	f.Test, f.Result, f.shrinkRuns, f.shrinkStopped, f.shrunk = test, run, runs, stopped, true
	return &f
}
