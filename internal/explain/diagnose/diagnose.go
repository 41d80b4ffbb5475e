// Package diagnose finds the likely cause of a failure by experiments on the
// program. It never reads the source, and it says nothing rather than guess.
package diagnose

import (
	"context"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Failure returns the likely causes of a failed run, then what can be proved about it.
// The test should be shrunk. If ctx ends, it returns what it has established.
func Failure(ctx context.Context, solution verdict.Solution, test *verdict.Test, run verdict.Result) []result.Note {
	l := &lab{ctx: ctx, solution: solution, test: test, run: run}
	switch {
	case run.Verdict == verdict.PE:
		l.whitespace()
	case run.Verdict == verdict.WA && (l.silence() || l.wording()):
	case l.ending():
	case l.reading():
	case run.Verdict.IsCost():
		_ = l.state() || l.cost()
	case l.state():
		l.blame(l.matchModel())
	default:
		// Any bug needs some room to show, which must not pass for a threshold.
		match := l.matchModel()
		bounded := (match == nil || match.Kind == bugs.Capacity) && l.threshold()
		_ = l.blame(match) || bounded || l.pattern() || l.crash()
	}
	l.prove()
	return l.notes
}

// A lab runs experiments around one failure.
type lab struct {
	ctx      context.Context
	solution verdict.Solution
	test     *verdict.Test
	run      verdict.Result
	notes    []result.Note
	probes   []probe
	// broken is set once a run could not be made. No later conclusion is drawn.
	broken bool
}

// conclude records a likely cause. It reports true, for the experiment to return.
func (l *lab) conclude(id, cause, format string, args ...any) bool {
	if !l.broken {
		l.notes = append(l.notes, result.Note{ID: id, Cause: cause, Text: fmt.Sprintf(format, args...)})
	}
	return true
}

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

// generate draws the dungeons of an experiment. They are the same every time.
func generate(count int, opts gen.Options) []*dungeon.Dungeon {
	const seed = 2251
	generator, err := gen.New(seed, opts)
	if err != nil {
		panic(fmt.Sprint("diagnose: ", err))
	}
	return generator.Take(count)
}
