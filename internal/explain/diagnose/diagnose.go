// Package diagnose finds the cause of a failure by experiments on the program. It never
// reads the source. A finding states what was observed, and needs a control that could
// have refuted it. The mistake that it points to is kept apart. A probe that needs
// an input that the problem does not allow says nothing.
package diagnose

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A probe is an experiment. It returns what it found, or nil if that is not the cause.
type probe func(*lab) Findings

// probes are tried in order, up to the first that finds a cause. Faults of
// reading and printing come first, since they spoil every later experiment.
var probes = []probe{
	probeLayout, probeEnding, // input.go
	probeForm,                                    // output.go
	probeSilence, probeFirstOnly, probeEarlyStop, // input.go
	probeRecursion,             // recursion.go
	probeState,                 // state.go
	probeCost,                  // cost.go
	probeEndlessRecursion,      // crash.go
	probeModels,                // models.go
	probeGridAndState,          // gridProbes, below
	probeThresholds,            // threshold.go
	probeExtraAnswer,           // output.go
	probeSearch, probeConstant, // search.go
	probeTraits,             // traits.go
	probeEdge, probePadding, // bounds.go
	probeMirrors,     // traits.go
	probeUnknownText, // output.go
}

// gridProbes build their own dungeons, so they also find a fault that the counterexample does not show.
var gridProbes = []probe{
	probeTurned,                               // coordinates.go
	probeSameRow, probeMoves, probeExtraMoves, // moves.go
	probeWrongEnd, probeWrongMark, probeWrongCell, // coordinates.go
	probeClosedFaces, probeWrongBounds, probeOpenFaces, probeWrapping, // bounds.go
}

// Options are what is known of a program besides how to run it.
type Options struct {
	// Source is the name of its source file, as stack traces give it.
	Source string
	// Recursive says that its search is a function that calls itself for each move.
	Recursive bool
	// Sanitize, if set, runs a build with sanitizers and returns its reports in order.
	Sanitize func(*verdict.Test) []lang.SanitizerReport
	// Flaky says that the failure does not always show, so that comparing runs proves nothing.
	Flaky bool
	// Time, if set, bounds the CPU time of the probes that compare runs, so that a busy machine gives the same cause.
	Time time.Duration
	// Warn, if set, is told of a probe that failed.
	Warn func(result.Note)
}

// wallFactor stretches Options.Time into a deadline, for solutions that wait or whose CPU time is not measured.
const wallFactor = 6

// Failure returns the causes of a failed run, the most useful first, then what can be proved
// about it. The test should be shrunk. If ctx ends, it returns what it has established.
func Failure(ctx context.Context, solution verdict.Solution, test *verdict.Test, run verdict.Result, opts Options) Findings {
	l := &lab{Options: opts, space: space{test.Problem}, ctx: ctx, solution: solution, test: test, run: run}
	if test.HasSameCell() { // no experiment can be made from such a maze
		return slices.Concat(l.first(probeSameCell), l.first(probeTraceback)).inWordsOf(test.Problem)
	}
	facts := slices.Concat(l.first(probeAlone), l.proveRoute(test, run))
	if !opts.Flaky {
		limited := *l
		if opts.Time > 0 {
			var cancel context.CancelFunc
			limited.ctx, cancel = context.WithTimeout(ctx, wallFactor*opts.Time)
			limited.budget = opts.Time
			defer cancel()
		}
		l.causes = limited.first(probes...)
	}
	// The place of a crash is looked for even if the time is used up.
	return slices.Concat(l.causes, l.first(probeUndefinedBehaviour, probeTraceback), facts).inWordsOf(test.Problem)
}

func probeGridAndState(l *lab) Findings {
	if !l.isSmallFailure() {
		return nil
	}
	findings := l.first(gridProbes...)
	if findings == nil {
		return nil
	}
	return append(findings, l.first(probeLeftovers)...)
}

// first returns the findings of the first probe that has any.
func (l *lab) first(probes ...probe) Findings {
	refusedBefore := l.refused
	defer func() { l.refused = refusedBefore }()
	for _, p := range probes {
		l.refused = false
		findings := l.runProbe(p)
		if len(findings) > 0 && !l.broken && !l.refused {
			return findings
		}
	}
	return nil
}

// runProbe turns a panic into a warning, so that a fault of ours costs neither the verdict nor other findings.
func (l *lab) runProbe(p probe) Findings {
	if l.broken {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil && l.Warn != nil {
			l.Warn(result.Note{ID: "probe-failed", Text: fmt.Sprint("an experiment was skipped because of a bug in dungeonfuzz: ", cause)})
		}
	}()
	return p(l)
}
