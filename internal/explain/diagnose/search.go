package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// probeSearch looks for a rule that all the wrong numbers of the survey obey.
func probeSearch(l *lab) []result.Note {
	if !l.isSmallFailure() || l.run.Verdict != verdict.WA {
		return nil
	}
	trials := l.survey()
	wrong := where(trials, trial.isWrong)
	switch {
	case len(wrong) < leastMistakes:
		return nil
	case all(wrong, func(t trial) bool { return t.isTrapped() && t.got >= verdict.Nonsense }):
		return l.describeFalseEscapes(trials, wrong)
	case all(wrong, func(t trial) bool { return !t.isTrapped() && t.got > t.want }):
		return l.describeLongAnswers(trials, wrong)
	}
	return nil
}

// describeFalseEscapes names the number that is printed for trapped dungeons.
func (l *lab) describeFalseEscapes(trials, wrong []trial) []result.Note {
	const trappedGuess = `the number is printed whether or not E was reached`
	// Some programs count S, and some do not.
	follows := func(measure func(trial) int) bool {
		offset := int(wrong[0].got) - measure(wrong[0])
		return all(wrong, func(t trial) bool { return int(t.got) == measure(t)+offset })
	}
	switch {
	case follows(func(trial) int { return 0 }) || all(wrong, func(t trial) bool { return int(t.got) > len(geometry.Moves)*t.Size().Cells() }):
		notes := guess(found("infinity-printed", "when trapped, it prints a number that is no distance",
			"it gives %s for the minutes on a trapped dungeon, and the like on %d more, but is right on all that have a route", spell(wrong[0].got), len(wrong)-1),
			`that value stands for "not reached", and gets into the answer`)
		if len(wrong) < len(where(trials, trial.isTrapped)) {
			notes = append(notes, probeTraits(l)...)
		}
		return notes
	case follows(func(t trial) int { return len(t.proof.Layers()) }):
		return guess(found("depth-when-trapped", "when trapped, it prints the depth reached",
			"when it is trapped, it prints how far its search got: that fits all %d wrong answers", len(wrong)), trappedGuess)
	case follows(func(t trial) int { return reached(t.proof) }):
		return guess(found("count-when-trapped", "when trapped, it prints the cells searched",
			"when it is trapped, it prints how many cells it searched: that fits all %d wrong answers", len(wrong)), trappedGuess)
	}
	return nil
}

// describeLongAnswers tells apart the faults that make a program escape late.
func (l *lab) describeLongAnswers(trials, wrong []trial) []result.Note {
	escapes := where(trials, func(t trial) bool { return !t.isTrapped() })
	corridors := where(escapes, func(t trial) bool { return !t.hasDeadEnds() })
	trees := where(escapes, func(t trial) bool { return t.hasDeadEnds() && !t.hasLoops() })
	wrongTrees := where(trees, trial.isWrong)
	switch {
	case l.overwritesAnswer(wrong):
		return guess(found("answer-overwritten", "it goes on past E and overwrites the answer",
			"it gives a later arrival at E, not the first: it is too long even when E is next to S, but right in rooms with many routes if E has only one open neighbour"),
			"the search does not stop at E, and a later neighbour overwrites the answer")
	case len(corridors) < leastMistakes || slices.ContainsFunc(corridors, trial.isWrong):
		return nil
	case len(wrongTrees) > 0:
		return guess(found("overcount", "it counts cells that are not on the route",
			"it counts cells that are not on the route: it was right on all %d bare corridors, but too long on %d of %d dungeons with one route and dead ends",
			len(corridors), len(wrongTrees), len(trees)), "one counter serves several cells; store the minutes with each cell")
	// Two routes between the same cells differ by an even number of moves.
	case all(wrong, func(t trial) bool { return (t.got-t.want)%2 == 0 }):
		return guess(found("not-shortest", "it finds a route, but not the shortest",
			"it finds a route, but not the shortest: it was right on all %d dungeons with a single route, and all %d wrong answers were too long",
			len(corridors)+len(trees), len(wrong)), "cells are not searched in order of distance, as in DFS, a greedy search, or a queue used as a stack")
	}
	return nil
}

// overwritesAnswer rules out a search in the wrong order. One that is depth first goes astray
// in an open room whatever the place of E, and one that is greedy never misses an E next to S.
func (l *lab) overwritesAnswer(wrong []trial) bool {
	if len(where(wrong, func(t trial) bool { return t.want == 1 })) < leastMistakes {
		return false
	}
	room := geometry.Pad(geometry.Hollow(geometry.Cube(3)).Dungeon(dungeon.Point{}, point(2, 2, 2)), geometry.Cube(5), point(1, 1, 1))
	var file []*dungeon.Dungeon
	for start := range geometry.OpenCells(room) {
		for _, exit := range []dungeon.Point{point(0, 1, 2), point(3, 4, 1), point(2, 3, 0)} {
			file = append(file, geometry.WithEnds(opened(room, exit), start, exit))
		}
	}
	return l.allRight(file...)
}
