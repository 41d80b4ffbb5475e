package diagnose

import (
	"regexp"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// crash explains a runtime error on a dungeon too small to exhaust anything.
func (l *lab) crash() bool {
	if l.run.Verdict != verdict.RE || len(l.test.Dungeons) != 1 || l.test.Dungeons[0].Size().Cells() >= leastMeasure {
		return false
	}
	return l.endlessRecursion(l.test.Dungeons[0]) || l.offTheEdge(l.test.Dungeons[0])
}

func (l *lab) endlessRecursion(d *dungeon.Dungeon) bool {
	overflow := regexp.MustCompile(`RecursionError|StackOverflowError|Maximum call stack|overflowed its stack|fatal error: stack overflow`)
	return overflow.MatchString(l.run.Detail) && l.conclude("endless-search", endlessCause,
		"its stack overflows on only %d cells, so the recursion never ends: visited cells are not marked, or the marks are not checked",
		d.Size().Cells())
}

// offTheEdge moves the dungeon about in a larger block of rock. The size stays the
// same, so only touching the edge can make the difference.
func (l *lab) offTheEdge(d *dungeon.Dungeon) bool {
	size := geometry.Cube(d.Size().LongestSide() + 2)
	crashesAt := func(offset dungeon.Point) bool {
		return l.try(verdict.NewTest(geometry.Pad(d, size, offset)), 1).Stopped != ""
	}
	flush := geometry.FarCorner(size).Add(geometry.Negate(geometry.FarCorner(d.Size())))
	return !crashesAt(dungeon.Point{Level: 1, Row: 1, Col: 1}) && (crashesAt(dungeon.Point{}) || crashesAt(flush)) &&
		l.conclude("off-the-edge", "it steps outside the grid",
			"it crashes when these cells touch the edge of a %v block of rock, but not when they lie inside it: "+
				"a bounds check is missing, off by one, or comes after the array is read", size)
}
