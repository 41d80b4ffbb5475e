// Package diagnose finds the cause of a failure by experiments on the program.
// It never reads the source, and it says nothing rather than guess.
package diagnose

import (
	"context"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A probe is an experiment. It returns what it found, or nil if that is not the cause.
type probe func(*lab) []result.Note

// probes are tried in order, up to the first that finds a cause.
var probes = []probe{
	probeWhitespace, probeSilence, probeWording, // output.go
	probeEnding, probeLayout, // input.go
	probeState,                 // state.go
	probeCost,                  // cost.go
	probeThresholds,            // threshold.go
	probeModels,                // models.go
	probeInfinity, probeSearch, // search.go
	probeEndlessRecursion, probeEdgeCrash, // crash.go
}

// Failure returns the causes of a failed run, then what can be proved about it.
// The test should be shrunk. If ctx ends, it returns what it has established.
func Failure(ctx context.Context, solution verdict.Solution, test *verdict.Test, run verdict.Result) []result.Note {
	l := &lab{ctx: ctx, solution: solution, test: test, run: run}
	return append(l.first(probes...), proveRoute(test, run)...)
}

// A lab runs experiments around one failure.
type lab struct {
	ctx      context.Context
	solution verdict.Solution
	test     *verdict.Test  // the counterexample
	run      verdict.Result // the failing run on it
	samples  []sample
	broken   bool // a run could not be made, so no later finding can be trusted
}

// first returns the findings of the first probe that has any.
func (l *lab) first(probes ...probe) []result.Note {
	for _, p := range probes {
		if notes := p(l); len(notes) > 0 && !l.broken {
			return notes
		}
	}
	return nil
}

// found words a finding. cause is a few words that fit every solution with this id.
func found(id, cause, format string, args ...any) []result.Note {
	return []result.Note{{ID: id, Cause: cause, Text: fmt.Sprintf(format, args...)}}
}

// try runs the program with its limits multiplied by slack.
func (l *lab) try(test *verdict.Test, slack float64) verdict.Result {
	run, err := test.Try(l.ctx, l.solution, slack)
	l.broken = l.broken || err != nil
	return run
}

// isRight overlooks whitespace, which is a separate matter from the answers.
func isRight(run verdict.Result) bool { return run.Verdict == verdict.AC || run.Verdict == verdict.PE }

func (l *lab) passes(file ...*dungeon.Dungeon) bool {
	return isRight(l.try(verdict.NewTest(file...), 1))
}
