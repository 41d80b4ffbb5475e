package shapes

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes/packed"
)

// maxWidening is the most that a stretch adds to the middle side. Weaving wins beyond it.
const maxWidening = 8

// Longest returns a long corridor that never touches itself across a face, in order
// from one end to the other. It has at least two cells, and its length does not depend
// on the order of the sides. The caller must not change it. The size must be valid.
func Longest(size dungeon.Size) []dungeon.Point {
	sorted, source := ascending(size)
	path := longestAscending(sorted)
	if sorted != size {
		for i, p := range path {
			at := geometry.Coords(p)
			path[i] = dungeon.Point{Level: at[source[0]], Row: at[source[1]], Col: at[source[2]]}
		}
	}
	return path
}

func longestAscending(size dungeon.Size) []dungeon.Point {
	if shape, ok := packed.Find(corridorTable, size); ok {
		return trace(&shape)
	}
	stretched := stretchSearched(size)
	if woven := weave(size); len(woven) > len(stretched) {
		return woven
	}
	return stretched
}

// stretchSearched stretches to an ascending size the best corridor of the table among
// those with the nearest cross-section. It returns nil when even those are far too small.
func stretchSearched(size dungeon.Size) []dungeon.Point {
	levels, rows := min(size.Levels, packed.SmallSide), min(size.Rows, packed.SmallSide)
	if size.Levels >= dungeon.JudgeSide {
		levels, rows = dungeon.JudgeSide, dungeon.JudgeSide
	}
	if size.Rows > rows+maxWidening {
		return nil
	}
	var path []dungeon.Point
	cols, longest := 0, 0
	for shape := range packed.All(corridorTable) {
		if shape.Size.Levels != levels || shape.Size.Rows != rows || shape.Size.Cols > size.Cols {
			continue
		}
		traced := trace(&shape)
		_, crossings := busiestCut(traced)
		if length := len(traced) + crossings*(size.Cols-shape.Size.Cols); length > longest {
			path, cols, longest = traced, shape.Size.Cols, length
		}
	}
	for _, extra := range [...]int{size.Cols - cols, size.Rows - rows, size.Levels - levels} {
		path = stretch(path, extra)
		for i, p := range path { // three such turns bring the axes back
			path[i] = dungeon.Point{Level: p.Col, Row: p.Level, Col: p.Row}
		}
	}
	return path
}

// trace lists the cells of a packed corridor in order.
func trace(shape *packed.Shape) []dungeon.Point {
	path := make([]dungeon.Point, 0, shape.Size.Cells()/2)
	for at, back, more := shape.Start, -1, true; more; {
		path, more = append(path, at), false
		for i := range moves {
			if next := at.Add(moves[i]); i != back && shape.Open(next) {
				at, back, more = next, i^1, true
				break
			}
		}
	}
	return path
}

// busiestCut returns the column between which and the next a corridor crosses most often.
func busiestCut(path []dungeon.Point) (cut, crossings int) {
	var counts [dungeon.MaxSide]int
	for i, p := range path[1:] {
		if left := min(p.Col, path[i].Col); p.Col != path[i].Col {
			if counts[left]++; counts[left] > crossings {
				cut, crossings = left, counts[left]
			}
		}
	}
	return cut, crossings
}

// stretch inserts extra columns at the busiest cut, and draws each crossing straight
// through them. The new cells cannot touch: two crossings side by side would have been a cycle.
func stretch(path []dungeon.Point, extra int) []dungeon.Point {
	if extra == 0 {
		return path
	}
	cut, crossings := busiestCut(path)
	long := make([]dungeon.Point, 0, len(path)+crossings*extra)
	for _, p := range path {
		if p.Col > cut {
			p.Col += extra
		}
		for len(long) > 0 && long[len(long)-1].Distance(p) > 1 {
			between := long[len(long)-1]
			between.Col += max(-1, min(1, p.Col-between.Col))
			long = append(long, between)
		}
		long = append(long, p)
	}
	return long
}
