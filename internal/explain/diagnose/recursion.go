package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// probeRecursion shows that a recursive search is the wrong algorithm, whatever other faults it has.
// In an open room such a search either takes a long way to an E near S, or has too many ways to try.
func probeRecursion(l *lab) Findings {
	if !l.Recursive {
		return nil
	}
	const id = "not-shortest"
	room, middle := geometry.Hollow(geometry.SizeOf([3]int{1, 5, 5})), point(0, 2, 2)
	strays := func(move dungeon.Point) bool {
		inRock := l.answerAfter(straight(room.Size(), middle, move, 2))
		return inRock >= 0 && l.answerAfter(room.Dungeon(middle, along(middle, move, 2))) > inRock
	}
	if slices.ContainsFunc(geometry.Moves[2:], strays) {
		return found(id, mistake.DepthFirst, "its search is recursive, and takes a longer way to E when the cells around a straight route are open").
			certain().avoiding(anyLength)
	}
	if l.run.Verdict == verdict.RE && l.crashesWhenShutIn() {
		return found("endless-search", mistake.EveryRoute, "its search is recursive, and crashes on a few open cells with no way out").
			saying("the search comes back to cells that it has visited, and never ends")
	}
	// Without a way out, no bound on the best route so far can cut the search short.
	hall := geometry.Hollow(dungeon.Size{Levels: min(l.test.Problem.Most.Levels, 4), Rows: 9, Cols: 9})
	shutIn := sealed(hall.Dungeon(dungeon.Point{}, geometry.FarCorner(hall.Size())), geometry.FarCorner(hall.Size()))
	if l.run.Verdict.IsCost() && l.answerAfter(easyDungeons()[2]) != unknown || l.tryQuickly(shutIn).Verdict.IsCost() {
		return found("revisits", mistake.EveryRoute, "its search is recursive, and is quick in a corridor but too slow where there are many routes").certain()
	}
	return nil
}

// crashesWhenShutIn needs the controls of rock around the cells, so that a missing bound is not taken for a missing mark.
func (l *lab) crashesWhenShutIn() bool {
	walledIn := carve(roomyCube, centre, point(1, 1, 1))
	return slices.Equal([]dungeon.Answer{l.answerAfter(walledIn), l.answerAfter(opened(walledIn, centre.Add(geometry.Moves[4])))},
		[]dungeon.Answer{dungeon.Trapped, crashed})
}
