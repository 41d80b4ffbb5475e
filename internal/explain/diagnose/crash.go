package diagnose

import (
	"regexp"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// crashesWhenTiny reports a runtime error on a dungeon too small to exhaust anything.
func (l *lab) crashesWhenTiny() bool {
	return l.run.Verdict == verdict.RE && len(l.test.Dungeons) == 1 && l.test.Dungeons[0].Size().Cells() < leastMeasure
}

func probeEndlessRecursion(l *lab) []result.Note {
	overflow := regexp.MustCompile(`RecursionError|StackOverflowError|Maximum call stack|overflowed its stack|fatal error: stack overflow`)
	if l.crashesWhenTiny() && overflow.MatchString(l.run.Detail) {
		return found("endless-search", endlessCause,
			"its stack overflows on only %d cells, so the recursion never ends: visited cells are not marked, or the marks are not checked",
			l.test.Dungeons[0].Size().Cells())
	}
	return nil
}

// probeEdgeCrash moves the dungeon about in a larger block of rock. The size stays the
// same, so only touching the edge can make the difference.
func probeEdgeCrash(l *lab) []result.Note {
	if !l.crashesWhenTiny() {
		return nil
	}
	d := l.test.Dungeons[0]
	size := geometry.Cube(d.Size().LongestSide() + 2)
	crashesAt := func(offset dungeon.Point) bool {
		return l.try(verdict.NewTest(geometry.Pad(d, size, offset)), 1).Stopped != ""
	}
	flush := geometry.FarCorner(size).Add(geometry.Negate(geometry.FarCorner(d.Size())))
	if !crashesAt(dungeon.Point{Level: 1, Row: 1, Col: 1}) && (crashesAt(dungeon.Point{}) || crashesAt(flush)) {
		return found("off-the-edge", "it steps outside the grid",
			"it crashes when these cells touch the edge of a %v block of rock, but not when they lie inside it: "+
				"a bounds check is missing, off by one, or comes after the array is read", size)
	}
	return nil
}
