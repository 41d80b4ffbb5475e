package geometry

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// A Symmetry is one of the ways to turn and mirror a box, from 0 to Symmetries-1.
// The first Mirrors of them keep every side where it is; 0 changes nothing.
type Symmetry int

// There are six orders of the axes, and eight choices of axes to mirror.
const (
	Mirrors    = 8
	Symmetries = 6 * Mirrors
)

var axisOrders = [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// Size returns the size that s turns size into.
func (s Symmetry) Size(size dungeon.Size) dungeon.Size {
	from, order := Sides(size), axisOrders[s/Mirrors]
	return SizeOf([3]int{from[order[0]], from[order[1]], from[order[2]]})
}

// Source returns the size that s turns into size.
func (s Symmetry) Source(size dungeon.Size) dungeon.Size {
	var from [3]int
	for axis, side := range Sides(size) {
		from[axisOrders[s/Mirrors][axis]] = side
	}
	return SizeOf(from)
}

// Point returns where s takes the cell p of a grid of the given size.
func (s Symmetry) Point(size dungeon.Size, p dungeon.Point) dungeon.Point {
	if s&1 != 0 {
		p.Level = size.Levels - 1 - p.Level
	}
	if s&2 != 0 {
		p.Row = size.Rows - 1 - p.Row
	}
	if s&4 != 0 {
		p.Col = size.Cols - 1 - p.Col
	}
	from, order := Coords(p), &axisOrders[s/Mirrors]
	return dungeon.Point{Level: from[order[0]], Row: from[order[1]], Col: from[order[2]]}
}

// Apply returns the image of d.
func (s Symmetry) Apply(d *dungeon.Dungeon) *dungeon.Dungeon {
	if s == 0 {
		return d
	}
	size := d.Size()
	grid := dungeon.NewGrid(s.Size(size))
	for p := range OpenCells(d) {
		grid.Set(s.Point(size, p), true)
	}
	return grid.Dungeon(s.Point(size, d.Start()), s.Point(size, d.Exit()))
}
