package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
)

// A solutionRunner runs the solutions of --solutions, for score and pack.
type solutionRunner struct {
	*check.Checker
	finder      *check.Finder
	submissions []check.Submission
}

func newSolutionRunner(command *cobra.Command, r *rules, paths []string, seed uint64) (*solutionRunner, error) {
	checker, err := r.checker(command)
	if err != nil {
		return nil, err
	}
	checker.Seed, checker.Files = seed, sync.OnceValue(func() []*plan.File { return checker.Site.Plan(seed) })
	finder := &check.Finder{Skip: func(path, reason string) { note("skipped " + path + ": " + reason) }}
	runner := &solutionRunner{checker, finder, finder.Solutions(paths)}
	if len(runner.submissions) == 0 {
		runner.close()
		return nil, errors.New("--solutions: found no solution")
	}
	return runner, nil
}

// close ignores errors: what is left is in the temporary folder, and the supervisors clean up in any case.
func (r *solutionRunner) close() { _, _ = r.Pool.Close(), r.finder.Close() }

// run runs the solutions on the tests. extend, if set, then returns those tests and more to run.
func (r *solutionRunner) run(ctx context.Context, tests []*plan.File,
	extend func([]*score.Solution) ([]*plan.File, error)) ([]*score.Solution, error) {
	bar := newProgressBar(true)
	defer bar.close()
	solutions, err := r.CrossTable(ctx, r.submissions, tests, bar.set)
	if err == nil && extend != nil {
		tests, err = extend(solutions)
	}
	if err == nil {
		err = r.FinishRuns(ctx, solutions, tests, bar.set)
	}
	return solutions, err
}

// unjudged returns why some solutions have no verdict, such as a missing compiler.
func unjudged(solutions []*score.Solution) (err error) {
	for _, s := range solutions {
		if s.Record.Error != "" {
			err = errors.Join(err, fmt.Errorf("%s could not be judged: %s", s.Name, s.Record.Error))
		}
	}
	return err
}
