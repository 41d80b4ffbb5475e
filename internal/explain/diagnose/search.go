package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeSearch looks for a rule that all the wrong numbers of the survey obey.
func probeSearch(l *lab) Findings {
	if !l.isSmallFailure() || l.run.Verdict != verdict.WA {
		return nil
	}
	trials := l.survey()
	wrong := where(trials, trial.isWrong)
	switch {
	case len(wrong) < leastMistakes:
		return nil
	case all(wrong, func(t trial) bool { return t.isTrapped() && t.got >= problem.Nonsense }):
		return l.describeFalseEscapes(trials, wrong)
	case all(wrong, func(t trial) bool { return !t.isTrapped() && t.got > t.want }):
		return l.describeLongAnswers(trials, wrong)
	}
	return nil
}

// probeConstant is for the problems in whose mazes the probes of the moves cannot be laid out.
func probeConstant(l *lab) Findings {
	if !l.problem.Corners || !l.isSmallFailure() || l.run.Verdict != verdict.WA {
		return nil
	}
	trials := l.survey()
	wrong := where(trials, trial.isWrong)
	if len(wrong) < 2*leastMistakes || !all(trials, func(t trial) bool { return t.got == wrong[0].got && t.got >= problem.Nonsense }) {
		return nil
	}
	return found("constant-answer", mistake.Unknown, "it gives %s on all %d dungeons tried", l.spell(wrong[0].got), len(trials)).or(mistake.ExitBlocked, mistake.Marks, mistake.Moves).
		seeing("it gives "+l.spell(wrong[0].got)+" whatever the dungeon", "check that the search can leave S, and can enter E")
}

// describeFalseEscapes names the number that is printed for trapped dungeons.
func (l *lab) describeFalseEscapes(trials, wrong []trial) Findings {
	// Some programs count S, and some do not.
	follows := func(measure func(trial) int) bool {
		offset := int(wrong[0].got) - measure(wrong[0])
		return all(wrong, func(t trial) bool { return int(t.got) == measure(t)+offset })
	}
	switch {
	case follows(func(trial) int { return 0 }) || all(wrong, func(t trial) bool { return int(t.got) > len(geometry.Moves)*t.Size().Cells() }):
		findings := found("infinity-printed", mistake.TrappedAnswer,
			"it gives %s on a trapped dungeon, and the like on %d more, but is right on all that have a route", l.spell(wrong[0].got), len(wrong)-1)
		if len(wrong) < len(where(trials, trial.isTrapped)) {
			findings = append(findings, probeTraits(l).asEvidence()...)
		}
		return findings
	case follows(func(t trial) int { return len(t.proof.Layers()) }):
		return found("depth-when-trapped", mistake.TrappedAnswer,
			"when it is trapped, it prints how far its search got: that fits all %d wrong answers", len(wrong)).saying("when there is no way out, it prints how far it got")
	case follows(func(t trial) int { return reached(t.proof) }):
		return found("count-when-trapped", mistake.TrappedAnswer,
			"when it is trapped, it prints how many cells it searched: that fits all %d wrong answers", len(wrong)).saying("when there is no way out, it prints how many cells it searched")
	}
	return nil
}

// describeLongAnswers tells apart the faults that make a program escape late.
func (l *lab) describeLongAnswers(trials, wrong []trial) Findings {
	escapes := where(trials, func(t trial) bool { return !t.isTrapped() })
	corridors := where(escapes, func(t trial) bool { return !t.hasDeadEnds() })
	trees := where(escapes, func(t trial) bool { return t.hasDeadEnds() && !t.hasLoops() })
	wrongTrees := where(trees, trial.isWrong)
	switch {
	case l.overwritesAnswer(wrong):
		return found("answer-overwritten", mistake.PastExit,
			"it gives a later arrival at E, not the first: it is too long even when E is next to S, but right in rooms with many routes if E has only one open neighbour").avoiding(anyLength)
	case len(corridors) < leastMistakes || slices.ContainsFunc(corridors, trial.isWrong):
		return nil
	case len(wrongTrees) > 0:
		return found("overcount", mistake.CountsCells,
			"it counts cells that are not on the route: it was right on all %d bare corridors, but too long on %d of %d dungeons with one route and dead ends",
			len(corridors), len(wrongTrees), len(trees)).avoiding(anyLength)
	// Two routes between the same cells differ by an even number of moves.
	case all(wrong, func(t trial) bool { return (t.got-t.want)%2 == 0 }):
		return found("not-shortest", mistake.SearchOrder,
			"it finds a route, but not the shortest: it was right on all %d dungeons with a single route, and all %d wrong answers were too long",
			len(corridors)+len(trees), len(wrong)).or(mistake.StackForQueue, mistake.Marks).avoiding(anyLength)
	}
	return nil
}

// overwritesAnswer rules out a search in the wrong order. One that is depth first goes astray
// in an open room whatever the place of E, and one that is greedy never misses an E next to S.
func (l *lab) overwritesAnswer(wrong []trial) bool {
	if len(where(wrong, func(t trial) bool { return t.want == 1 })) < leastMistakes {
		return false
	}
	room := l.room(l.cube(5))
	exits := []dungeon.Point{l.point(0, 1, 2), l.point(3, 4, 1), l.point(2, 3, 0)}
	if l.problem.Flat() {
		exits[0].Row = 0
	}
	var file []*dungeon.Dungeon
	for start := range geometry.OpenCells(room) {
		for _, exit := range exits {
			file = append(file, l.padded(geometry.WithEnds(opened(room, exit), start, exit)))
		}
	}
	return l.allRight(file...)
}
