package diagnose

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestTheFirstWrongSideIsFoundExactly(t *testing.T) {
	sized := func(holds func(dungeon.Size) bool) fault {
		return when(func(t turn) bool { return holds(t.Size()) }, crashed)
	}
	colsFrom := func(least int) fault { return sized(func(s dungeon.Size) bool { return s.Cols >= least }) }
	orAt := func(size dungeon.Size) fault {
		return sized(func(s dungeon.Size) bool { return s.Cols >= 9 || s == size })
	}
	for _, c := range []struct {
		fault fault
		d     cave
		want  string
	}{
		{colsFrom(8), hall(1, 1, 8), "it fails when C is 8 or more, and is right on hard dungeons of 7x7x7"},
		{colsFrom(8), hall(1, 1, 10), "C is 8 or more"},
		{colsFrom(7), hall(1, 1, 10), ""},
		{sized(func(s dungeon.Size) bool { return max(s.Levels, s.Rows) >= 9 }), hall(1, 10, 1), "when L or R is 9 or more … 8x8x8"},
		// The cube below the threshold must have four times the cells.
		{colsFrom(8), hall(2, 5, 8), "C is 8 or more"},
		{colsFrom(8), hall(2, 6, 8), ""},
		{colsFrom(8), hall(3, 3, 10), ""},
		// It also fails below the threshold: in the cube, or with three more levels and rows.
		{orAt(geometry.Cube(8)), hall(1, 1, 9), ""},
		{orAt(dungeon.Size{Levels: 5, Rows: 6, Cols: 8}), hall(2, 3, 9), ""},
		{sized(func(s dungeon.Size) bool { return s.Rows >= 9 || s == dungeon.Size{Levels: 4, Rows: 8, Cols: 5} }), hall(1, 9, 2), ""},
		// No limit holds for one side only.
		{sized(func(s dungeon.Size) bool { return s.Cols == 9 }), hall(1, 1, 9), ""},
	} {
		says(t, probeSide(c.fault.labIn(t, upToTen, c.d)), c.want)
	}
}

func TestWhereTheSidesAreEqualFewOpenCellsMakeADungeonLight(t *testing.T) {
	f, square := when(func(t turn) bool { return t.Size().Cols >= 9 }, crashed), flat(12, "square = true")
	inNine := func(d cave) cave { return geometry.Pad(d, dungeon.Size{Levels: 1, Rows: 9, Cols: 9}, dungeon.Point{}) }
	says(t, probeSide(f.labIn(t, square, inNine(hall(1, 4, 4)))), "when the side is 9 or more, and is right on hard dungeons of 8x8")
	says(t, probeSide(f.labIn(t, square, inNine(hall(1, 3, 6)))), "")
}

func TestALongerRouteIsNoFaultOfASide(t *testing.T) {
	for extra, want := range map[answer]bool{-2: false, 0: false, 1: false, 2: true, 4: true} {
		strays := fault(func(t turn) answer {
			if newTrial(t.cave).hasLoops() {
				return t.right + extra
			}
			return t.right
		})
		same(t, strays.lab(t, hall(1, 2, 9)).takesAnotherRoute(), want)
	}
	same(t, always(11).lab(t, hall(1, 2, 9)).takesAnotherRoute(), false)
}

func TestArraysForThirtyShowOnALongerSideWithFewCells(t *testing.T) {
	longer := problem.Default().WithMaxSide(45)
	for d, want := range map[cave]string{hall(1, 1, 31): "far smaller one with a side of 31", hall(10, 15, 45): "side of 45", hall(10, 16, 45): "", hall(1, 1, 30): ""} {
		says(t, probeSizedForThirty(when(func(t turn) bool { return t.is(d) }, crashed).labIn(t, longer, d)), want)
	}
}
