// Package diagnose finds the cause of a failure by experiments on the program. It never
// reads the source. A finding states what was observed, and needs a control that could
// have refuted it. What usually lies behind the observation is kept apart, as a guess.
package diagnose

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A probe is an experiment. It returns what it found, or nil if that is not the cause.
type probe func(*lab) []result.Note

// probes are tried in order, up to the first that finds a cause.
var probes = []probe{
	probeWhitespace, probeWording, // output.go
	probeEnding, probeLayout, probeSilence, probeFirstOnly, probeEarlyStop, // input.go
	probeState,              // state.go
	probeCost,               // cost.go
	probeEndlessRecursion,   // crash.go
	probeModels,             // models.go
	probeGridAndState,       // gridProbes, below
	probeThresholds,         // threshold.go
	probeExtraAnswer,        // output.go
	probeSearch,             // search.go
	probeTraits,             // traits.go
	probeEdge, probePadding, // bounds.go
	probeMirrors,     // traits.go
	probeUnknownText, // output.go
}

// gridProbes build their own dungeons, so they also find a fault that the counterexample does not show.
var gridProbes = []probe{
	probeMoves, probeExtraMoves, // moves.go
	probeWrongEnd, probeWrongMark, probeWrongCell, // coordinates.go
	probeClosedFaces, probeWrongBounds, probeOpenFaces, probeWrapping, // bounds.go
}

// Options are what is known of a program besides how to run it.
type Options struct {
	// Source is the name of its source file, as stack traces give it.
	Source string
	// Sanitize, if set, runs a build with sanitizers and returns its findings in order.
	Sanitize func(input []byte) []string
	// OneDungeon says that the program is started anew for each dungeon of a file.
	OneDungeon bool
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
func Failure(ctx context.Context, solution verdict.Solution, test *verdict.Test, run verdict.Result, opts Options) []result.Note {
	l := &lab{Options: opts, ctx: ctx, solution: solution, test: test, run: run}
	facts := slices.Concat(l.first(probeAlone), proveRoute(test, run))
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
	return slices.Concat(l.causes, l.first(probeUndefinedBehaviour, probeTraceback), facts)
}

func probeGridAndState(l *lab) []result.Note {
	if !l.isSmallFailure() {
		return nil
	}
	notes := l.first(gridProbes...)
	if notes == nil {
		return nil
	}
	return append(notes, secondFault(l.first(probeLeftovers))...)
}

// first returns the findings of the first probe that has any.
func (l *lab) first(probes ...probe) []result.Note {
	for _, p := range probes {
		if notes := l.runProbe(p); len(notes) > 0 && !l.broken {
			return notes
		}
	}
	return nil
}

// runProbe turns a panic into a warning, so that a fault of ours costs neither the verdict nor other findings.
func (l *lab) runProbe(p probe) []result.Note {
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

// found words an observation. cause is a few words under which solutions are grouped.
func found(id, cause, format string, args ...any) []result.Note {
	return []result.Note{{ID: id, Cause: cause, Text: fmt.Sprintf(format, args...)}}
}

// guess adds to a finding what usually lies behind it.
func guess(notes []result.Note, text string) []result.Note {
	notes[0].Guess = text
	return notes
}

// secondFault words a finding that the counterexample does not show.
func secondFault(notes []result.Note) []result.Note {
	if len(notes) > 0 {
		notes[0].Text = "besides, " + notes[0].Text
	}
	return notes
}
