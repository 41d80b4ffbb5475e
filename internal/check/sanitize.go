package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// A sanitizer is a submission's build with sanitizers, which is made on first use. It must be closed.
type sanitizer struct {
	build  func() (*verdict.Process, error)
	cancel context.CancelFunc
}

func (c *Checker) newSanitizer(ctx context.Context, s Submission) *sanitizer {
	ctx, cancel := context.WithCancel(ctx)
	return &sanitizer{cancel: cancel, build: sync.OnceValues(func() (built *verdict.Process, err error) {
		defer judge.Recover(&err)
		if s.Command != nil {
			return nil, lang.ErrNoSanitizer
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return c.build(ctx, s, true)
	})}
}

func (s *sanitizer) close() {
	s.cancel()
	if built, err := s.build(); err == nil {
		_ = built.Program.Close() // a leftover is removed when the process ends
	}
}

// The reasons for which no report proves nothing.
var (
	errDiesAtStart = errors.New("the sanitizers did not run: a program built with them dies at its start on this machine")
	errUnfinished  = errors.New("the sanitizers did not finish")
)

// run returns the reports on a test, with a share of the usual time: a program that goes on after a wild write
// may never end, and has reported by then. An error says why the reports may not be all that there are.
func (s *sanitizer) run(ctx context.Context, test *verdict.Test, share float64) (reports []lang.SanitizerReport, err error) {
	built, err := s.build()
	if errors.Is(err, lang.ErrNoSanitizer) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("the sanitizers did not run: the build with them failed: %s", strings.SplitN(err.Error(), "\n", 2)[0])
	}
	if test.Illegal != nil {
		return nil, test.Illegal
	}
	limits := built.Limits
	limits.CPU = time.Duration(float64(limits.CPU) * share)
	for _, input := range verdict.Files(test.Input) {
		more, err := runSanitized(ctx, built, input, limits)
		if reports = append(reports, more...); err != nil {
			return reports, err
		}
	}
	return reports, nil
}

func runSanitized(ctx context.Context, built *verdict.Process, input []byte, limits proc.Limits) ([]lang.SanitizerReport, error) {
	// Where the kernel spreads addresses widely, an older ASan dies at some starts and not at others.
	const tries = 3
	for range tries {
		run, err := built.Program.Run(ctx, built.Pool, input, limits)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errUnfinished, err)
		}
		reports := lang.SanitizerReports(run)
		hasPlace := slices.ContainsFunc(reports, func(r lang.SanitizerReport) bool { return r.Line > 0 })
		endsItself := run.Exceeded == proc.None && run.Signal == ""
		switch {
		case hasPlace:
			return reports, nil
		case run.Unread && len(run.Stdout) == 0 && !run.Succeeded():
			continue
		case run.Succeeded() || endsItself && len(run.Stdout) > 0 || len(reports) > 0: // old C leaves the exit status to chance
			return reports, nil
		case run.Exceeded != proc.None:
			return nil, fmt.Errorf("%w: the program passed a limit under them", errUnfinished)
		}
		return nil, fmt.Errorf("%w: the program stopped under them with %s", errUnfinished, built.Program.Crash(run))
	}
	return nil, errDiesAtStart
}

// forDiagnosis gives the probes the reports that there are, and warns if there can be none.
func (s *sanitizer) forDiagnosis(ctx context.Context, record *result.Record) func(*verdict.Test) []lang.SanitizerReport {
	return func(test *verdict.Test) []lang.SanitizerReport {
		reports, err := s.run(ctx, test, 1.0/6)
		if errors.Is(err, errDiesAtStart) {
			record.Warn(result.Note{ID: "not-sanitized", Text: err.Error()})
		}
		return reports
	}
}

// sanitize warns of the first undefined behaviour. It never changes the verdict: a judge runs no sanitizer.
func (c *Checker) sanitize(ctx context.Context, s *sanitizer, failure *judge.Failure, record *result.Record) {
	for _, test := range c.testsToSanitize(failure) {
		reports, err := s.run(ctx, test, 1)
		switch {
		case len(reports) > 0:
			record.Warn(c.shrinkReport(ctx, s, test, reports[0]))
			return
		case err != nil && ctx.Err() == nil:
			record.Warn(result.Note{ID: "not-sanitized", Text: "--sanitize: " + err.Error()})
			return
		}
	}
}

// testsToSanitize returns the counterexample of a wrong solution, which the rest of
// the plan might take very long to run, and the judge-sized files for a right one.
func (c *Checker) testsToSanitize(failure *judge.Failure) (tests []*verdict.Test) {
	if failure != nil {
		return []*verdict.Test{failure.Test, plan.SampleOf(c.Site.Problem()).Test}
	}
	for _, file := range c.Files() {
		if len(file.Dungeons) <= plan.JudgeDungeons {
			tests = append(tests, file.Test)
		}
	}
	return tests
}

func (c *Checker) shrinkReport(ctx context.Context, s *sanitizer, test *verdict.Test, report lang.SanitizerReport) result.Note {
	limited, cancel := context.WithTimeout(ctx, c.ShrinkTime)
	defer cancel()
	small := test.With(judge.Minimize(limited, test.Problem, test.Dungeons, func(file []*dungeon.Dungeon) bool {
		reports, _ := s.run(limited, test.With(file...), 1) // a run that was not made reports nothing
		return len(reports) > 0 && reports[0].Resembles(report)
	}, shrink.Options{Batch: true, Jobs: c.Jobs}).File...)
	if again, _ := s.run(ctx, small, 1); len(again) > 0 {
		test, report = small, again[0]
	}
	return result.Note{ID: "undefined-behaviour", Text: "undefined behaviour: " + report.String(), Input: string(test.Input)}
}
