package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// probeRecursion shows that a recursive search is the wrong algorithm, whatever other faults it has.
// In an open room such a search either takes a long way to E, or has too many ways to try.
func probeRecursion(l *lab) Findings {
	if !l.Recursive {
		return nil
	}
	if l.takesLongWay() {
		return found("not-shortest", mistake.DepthFirst, "its search is recursive, and takes a longer way to E when the cells around a shortest route are open").
			certain().avoiding(anyLength)
	}
	if l.run.Verdict == verdict.RE && !l.problem.Reachable && l.crashesWhenShutIn() {
		return found("endless-search", mistake.EveryRoute, "its search is recursive, and crashes on a few open cells with no way out").
			saying("the search comes back to cells that it has visited, and never ends")
	}
	// Without a way out, no bound on the best route so far can cut the search short.
	most := l.largest()
	size := l.size(min(most.Levels, 4), min(most.Rows, 9), min(most.Cols, 9))
	hall := geometry.Hollow(size).Dungeon(dungeon.Point{}, geometry.FarCorner(size))
	if !l.problem.Reachable && size.Cells() > len(geometry.Moves) {
		hall = sealed(hall, hall.Exit())
	}
	if l.run.Verdict.IsCost() && l.answerAfter(l.fitted(l.easyDungeon())) != unknown || l.tryQuickly(l.fitted(hall)).Verdict.IsCost() {
		return found("revisits", mistake.EveryRoute, "its search is recursive, and is quick in a corridor but too slow where there are many routes").certain()
	}
	return nil
}

// takesLongWay compares rooms with their bare routes. Between corners, some orders of moves cross an open room straight, so those rooms have rock.
func (l *lab) takesLongWay() bool {
	var rooms []*dungeon.Dungeon
	if l.problem.Corners {
		rooms = l.generate(largestExperiment/3, gen.Options{MaxSide: 4, Families: []string{"loops", "noise"}})
		rooms = append(l.test.Dungeons[:1:1], rooms...)
	} else {
		// Along each wall, so that whichever move is tried first leads away on some.
		room, corners := geometry.Hollow(dungeon.Size{Levels: 1, Rows: 5, Cols: 5}), []dungeon.Point{point(0, 0, 0), point(0, 0, 4), point(0, 4, 4), point(0, 4, 0)}
		for i, start := range corners {
			rooms = append(rooms, l.padded(room.Dungeon(start, corners[(i+1)%len(corners)])))
		}
	}
	return slices.ContainsFunc(rooms, func(room *dungeon.Dungeon) bool {
		route := oracle.Certify(room).Path
		if route == nil || geometry.CountOpen(room) > mostOpen {
			return false
		}
		inRock := l.answerAfter(carve(room.Size(), route...))
		return inRock >= 0 && l.answerAfter(room) > inRock
	})
}

// crashesWhenShutIn needs the controls of rock around the cells, so that a missing bound is not taken for a missing mark.
func (l *lab) crashesWhenShutIn() bool {
	walledIn := carve(l.roomyCube(), l.centre(), l.point(1, 1, 1))
	return slices.Equal([]dungeon.Answer{l.answerAfter(walledIn), l.answerAfter(opened(walledIn, l.centre().Add(geometry.Moves[4])))},
		[]dungeon.Answer{dungeon.Trapped, crashed})
}
