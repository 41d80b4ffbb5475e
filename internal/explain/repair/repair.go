// Package repair searches for the small edits that make a failing solution right, one fault after another.
//
// Package edit proposes candidates, and package sift tries them in bulk on small tests.
// That only ranks them. A fix is offered when its text, built the ordinary way, passes [Job.Verify].
package repair

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/sift"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Job is a failing source, and the means to try other versions of it.
type Job struct {
	Text    string
	Failure *Failure
	// Verify judges a text as a new check would, on the first test and then on everything.
	// If it is likely to pass, the slow parts of that should start early.
	Verify func(ctx context.Context, text string, first *verdict.Test, likely bool) (Check, error)
	// Sift proposes the edits of a text that fails.
	Sift func(ctx context.Context, text string, failure *Failure) Sifter
	// Time, if set, is the wall-clock time to search for. Otherwise the search does a fixed amount of work.
	Time     time.Duration
	Progress func(stage string, done float64)
}

// A Failure is how one version of a solution fails, shrunk and diagnosed.
type Failure struct {
	Solution verdict.Solution
	Test     *verdict.Test
	Verdict  verdict.Verdict
	Example  *result.Counterexample
	Findings diagnose.Findings
}

// passes reports whether the version that has this failure is right on another test.
func (f *Failure) passes(ctx context.Context, test *verdict.Test) bool {
	run, err := test.Try(ctx, f.Solution, 1)
	return err == nil && run.Verdict == verdict.AC
}

// A Check is what Verify found.
type Check struct {
	// PassedFirst is set once the first test is passed, even if the rest is cut short.
	PassedFirst bool
	// Failed is the test that the text failed, and Diagnose shrinks and explains that. They are nil for AC.
	Failed   *verdict.Test
	Diagnose func(context.Context) (*Failure, error)
	// Overran says that it failed by passing a limit.
	Overran bool

	// Unsound is set for a text that fails no test and is no fix: it does not compile, is flaky, or adds undefined behaviour.
	Unsound bool
	// Hides is set for an AC with a warning that looks like the same fault, which another edit may remove.
	Hides bool
	// Verified says what an AC passed, and Warnings what a new check would add.
	Verified string
	Warnings []result.Note
}

// A Sifter tries the edits of one text. See [sift.Sifter].
type Sifter interface {
	NextCost() float64
	Next(context.Context) ([]sift.Attempt, sift.Work, error)
	Refute(*verdict.Test)
	Close()
}

// A Step is one edit, which removes one fault.
type Step struct {
	Before, After string
	Mistake       mistake.ID
	Change        string
	// Certain says that a probe saw the mistake for itself, so that the step needs no complete fix to vouch for it.
	Certain bool
}

// A Result is the steps that a search stands by. It has exactly one of Passed, Remaining and Unverified.
type Result struct {
	Steps []Step
	Text  string // after the steps
	// Passed is the check of a complete fix.
	Passed *Check
	// Remaining is how Text still fails. Without steps, that is the job's own failure.
	Remaining *Failure
	// Unverified says that Text passes the failing input, but that the search ended before it was verified.
	Unverified bool
	// Why says what ended a search without a complete fix.
	Why string
}

// defaultWork takes about 15 s on two idle cores.
const defaultWork = 30 * time.Second

// Search looks for a complete fix until it finds one, its work is done, or ctx ends.
func Search(ctx context.Context, job Job) Result {
	s := &search{Job: job, began: time.Now(), budget: defaultWork, seen: map[string]bool{}}
	limited := ctx
	if job.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, job.Time)
		defer cancel()
		s.budget = math.MaxInt64
	}
	err := s.run(limited)
	found, tried := s.result(), humanize.Comma(int64(s.edits))
	switch {
	case found.Passed != nil:
	case ctx.Err() != nil:
		found.Why = "the search was interrupted after " + tried + " edits"
	case limited.Err() != nil:
		found.Why = fmt.Sprintf("none of the %s edits tried in %v mends it", tried, job.Time)
	case err != nil:
		found.Why = "the search failed: " + strings.SplitN(err.Error(), "\n", 2)[0]
	default:
		found.Why = "none of " + tried + " small edits mends it"
	}
	return found
}

// run turns a panic into an error, since a bug of ours here must not cost the verdict.
func (s *search) run(ctx context.Context) (err error) {
	defer judge.Recover(&err)
	defer s.close()
	if err := s.explore(ctx); s.fix == nil {
		return err
	}
	return errors.Join(ctx.Err(), s.dropNeedlessSteps(ctx))
}

// CanRepair reports whether a language, named as in a record, has repair.
func CanRepair(language string) bool {
	return slices.Contains(syntax.Languages, syntax.Language(language))
}

// Sifting returns a [Job.Sift] for a program, which build can compile again from other text.
func Sifting(program *verdict.Process, build trial.Builder, jobs int) func(context.Context, string, *Failure) Sifter {
	return func(ctx context.Context, text string, failure *Failure) Sifter {
		file, test := syntax.Parse(text, syntax.Language(program.Program.Language)), failure.Test
		clues := edit.Clues{
			Suspects: failure.Findings.Suspects(), Lines: failure.Findings.Lines(),
			Problem: test.Problem, MaxSide: test.Problem.Most.LongestSide(), Dungeons: len(test.Dungeons), Cells: test.Cells(),
		}
		for _, d := range test.Dungeons {
			clues.LongestSide = max(clues.LongestSide, d.Size().LongestSide())
		}
		sifter := sift.New(file, trial.NewBench(file, program, build), edit.Propose(ctx, file, clues), test, failure.Verdict, jobs)
		if len(clues.Suspects) > 0 {
			sifter.Suspect = clues.Suspects[0]
		}
		return sifter
	}
}
