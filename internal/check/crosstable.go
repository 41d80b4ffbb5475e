package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// CrossTable runs each submission on each test, and judges it on the plan. It shrinks the failure
// of a solution that the tests let through. Call FinishRuns before using the times.
func (c *Checker) CrossTable(ctx context.Context, submissions []Submission, tests []*plan.File, progress Progress) ([]*score.Solution, error) {
	var solutions []*score.Solution
	for _, submission := range submissions {
		// A mistyped path is reported before the long work.
		if submission.problem != "" {
			return nil, fmt.Errorf("%s: %s", submission.Name(), submission.problem)
		} else if _, err := os.Stat(submission.Path); err != nil {
			return nil, err
		}
		solutions = append(solutions, &score.Solution{Name: submission.Name(), Path: submission.Path})
	}
	return solutions, c.forEach(ctx, solutions, "judging", progress, func(s *score.Solution, j *judge.Judge) error {
		err := runNewTests(ctx, j, s, tests)
		if len(s.FailedBy()) > 0 {
			j.ShrinkTime = 0
		}
		if err == nil {
			s.Record, _, err = j.Examine(ctx, c.Files())
		}
		return err
	})
}

// FinishRuns runs the tests that were appended since CrossTable, and repeats runs that were
// stopped at the time limit: one slow run may be the machine's fault, and a time limit is chosen
// from the full times.
func (c *Checker) FinishRuns(ctx context.Context, solutions []*score.Solution, tests []*plan.File, progress Progress) error {
	// How long a slow solution must run depends on the times of the right ones, so those go first.
	for _, accepted := range []bool{true, false} {
		wanted := score.SlowMargin * float64(score.WholeSecondsFor(solutions))
		unfinished := slices.DeleteFunc(slices.Clone(solutions), func(s *score.Solution) bool {
			return len(s.Runs) == 0 || len(s.Runs) == len(tests) && !s.WasStopped() || accepted != (s.Record.Verdict == verdict.AC)
		})
		err := c.forEach(ctx, unfinished, "timing", progress, func(s *score.Solution, j *judge.Judge) error {
			if err := runNewTests(ctx, j, s, tests); err != nil {
				return err
			}
			return repeatStoppedRuns(ctx, j, s, tests, max(2, wanted/float64(s.Record.TimeLimitMillis)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// forEach builds the solutions, several at once, and calls use on each. If either fails,
// the solution's record says why, and it has no runs.
func (c *Checker) forEach(ctx context.Context, solutions []*score.Solution, stage string, progress Progress,
	use func(*score.Solution, *judge.Judge) error) error {
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(c.Jobs)
	progress(stage, 0)
	for _, s := range solutions {
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			s.Record = c.withProgram(ctx, Submission{Path: s.Path}, func(string, float64) {}, func(j *judge.Judge) (*result.Record, error) {
				err := use(s, j)
				return cmp.Or(s.Record, new(result.Record)), err
			})
			if s.Record == nil {
				return nil // interrupted
			}
			if s.Record.Solution = s.Name; s.Record.Verdict == "" {
				s.Runs = nil
			}
			progress(stage, float64(done.Add(1))/float64(len(solutions)))
			return nil
		})
	}
	_ = group.Wait() // failures are in the records
	return ctx.Err()
}

func runNewTests(ctx context.Context, j *judge.Judge, s *score.Solution, tests []*plan.File) error {
	first := len(s.Runs)
	s.Runs = append(s.Runs, make([]score.Run, len(tests)-first)...)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.Jobs)
	for i := first; i < len(tests); i++ {
		group.Go(func() error {
			run, err := tests[i].Try(ctx, j.Solution, 1)
			s.Runs[i] = crossTableRun(tests[i], run)
			return err
		})
	}
	return group.Wait()
}

// repeatStoppedRuns gives them slack times the limits, until one is stopped even so.
func repeatStoppedRuns(ctx context.Context, j *judge.Judge, s *score.Solution, tests []*plan.File, slack float64) error {
	for i := range s.Runs {
		if s.Runs[i].Untimed != verdict.TLE {
			continue
		}
		run, err := tests[i].Try(ctx, j.Solution, slack)
		if err != nil {
			return err
		}
		if run.Memory>>10 > s.Record.MemoryLimitKiB {
			run.Verdict = verdict.MLE
		}
		again := &s.Runs[i]
		if *again = crossTableRun(tests[i], run); run.Verdict == verdict.TLE {
			// A program that sleeps is stopped with little CPU time used.
			again.CPUMillis = max(again.CPUMillis, int64(math.Ceil(slack*float64(s.Record.TimeLimitMillis))))
			return nil
		}
		if again.CPUMillis > s.Record.TimeLimitMillis {
			again.Verdict = verdict.TLE
		}
	}
	return nil
}

func crossTableRun(test *plan.File, run verdict.Result) score.Run {
	return score.Run{
		TestResult: result.TestResult{Name: safe.Line(test.Name), Verdict: run.Verdict, CPUMillis: (run.CPU + time.Millisecond - 1).Milliseconds()},
		Untimed:    run.Verdict,
		SameWords:  run.Verdict == verdict.AC || run.Verdict == verdict.PE && slices.EqualFunc(bytes.Fields(run.Stdout), bytes.Fields(test.Expected), bytes.Equal),
	}
}
