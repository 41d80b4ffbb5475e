package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

const (
	// A failure is steady if it shows in all of steadyRuns. Otherwise it is counted over flakyRuns.
	steadyRuns = 5
	flakyRuns  = 10

	// How much of a run's output is kept.
	keptStdout = 8 << 10
	keptStderr = 2 << 10
)

// Shrink certifies, repeats and shrinks a failure, and stores the verdict and the counterexample
// in record. If ctx ends, it returns the smallest failure so far.
func (j *Judge) Shrink(ctx context.Context, found *Failure, record *result.Record) (*Failure, error) {
	if err := certify(found.Test); err != nil {
		return nil, err
	}
	j.repeat(ctx, found, record)

	final, shrunk := found, shrink.Result{}
	if j.ShrinkTime > 0 {
		j.Report("shrinking", 1)
		shrunk = j.minimize(ctx, found)
		if small := verdict.NewCertifiedTest(shrunk.File...); !slices.Equal(small.Input, found.Test.Input) {
			final = j.reproduce(ctx, small, found, record)
		}
	}

	record.Verdict, record.Detail = final.Verdict, final.Detail
	record.Counterexample = &result.Counterexample{
		Input:    string(final.Test.Input),
		Expected: string(final.Test.Expected),
		Got:      safe.Clip(string(final.Stdout), keptStdout),
		Stderr:   strings.ToValidUTF8(string(final.Stderr[max(0, len(final.Stderr)-keptStderr):]), "\uFFFD"),
		Dungeon:  final.Index + 1,
		Cells:    geometry.TotalCells(final.Test.Dungeons),

		FoundIn: found.foundIn, FoundCells: geometry.TotalCells(found.Test.Dungeons),
		ShrinkRuns: shrunk.Runs, ShrinkStopped: shrunk.Stopped,
	}
	return final, nil
}

// certify stands between a bug in the fast solver and an accusation.
func certify(test *verdict.Test) error {
	for i, proven := range verdict.NewCertifiedTest(test.Dungeons...).Answers {
		if proven != test.Answers[i] {
			return fmt.Errorf("a bug in dungeonfuzz, not in the solution: it expected %q, but the certified answer is %q for\n%v",
				test.Answers[i], proven, test.Dungeons[i])
		}
	}
	return nil
}

// repeat finds out whether the failure is flaky. A limit was already confirmed, and is dear to reach.
func (j *Judge) repeat(ctx context.Context, found *Failure, record *result.Record) {
	if found.Verdict.IsCost() {
		return
	}
	runs, failures := 1, 1
	for runs < steadyRuns || failures < runs && runs < flakyRuns {
		run, err := found.Test.Try(ctx, j.Solution, j.slackFor(found.Test))
		if err != nil {
			break
		}
		if runs++; run.Verdict != verdict.AC {
			failures++
		}
	}
	if found.Flaky = failures < runs; found.Flaky {
		record.Warn(flakyNote(failures, runs))
	}
}

// reproduce runs the shrunk test afresh, and falls back on the original failure.
// It goes on after Ctrl-C, which asks for the best input so far.
func (j *Judge) reproduce(ctx context.Context, small *verdict.Test, found *Failure, record *result.Record) *Failure {
	for runs := 1; runs <= flakyRuns; runs++ {
		run, err := small.Try(context.WithoutCancel(ctx), j.Solution, 1)
		if err == nil && kindOf(small, run) == kindOf(found.Test, found.Result) {
			if runs > 1 {
				record.Warn(flakyNote(1, runs))
			}
			return &Failure{run, small, found.foundIn, found.Flaky || runs > 1}
		}
		if err != nil || found.Verdict.IsCost() {
			break
		}
	}
	return found
}

func flakyNote(failures, runs int) result.Note {
	return result.Note{ID: "flaky", Text: fmt.Sprintf("the failure is flaky: it showed in %d of %d runs of the same file; "+
		"look for uninitialised memory, an index out of range, or an order that varies", failures, runs)}
}
