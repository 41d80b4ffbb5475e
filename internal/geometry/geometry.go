// Package geometry has the moves, routes and symmetries of a grid, and derives one dungeon
// from another: turned, padded, cropped or edited.
package geometry

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// Moves are the six steps to a face neighbour. Move i^1 is the opposite of move i.
var Moves = [6]dungeon.Point{{Level: 1}, {Level: -1}, {Row: 1}, {Row: -1}, {Col: 1}, {Col: -1}}

// Sides returns a size as an array, for code that treats the three axes alike.
func Sides(size dungeon.Size) [3]int { return [3]int{size.Levels, size.Rows, size.Cols} }

// SizeOf is the inverse of Sides.
func SizeOf(sides [3]int) dungeon.Size {
	return dungeon.Size{Levels: sides[0], Rows: sides[1], Cols: sides[2]}
}

// Coords returns a point as an array.
func Coords(p dungeon.Point) [3]int { return [3]int{p.Level, p.Row, p.Col} }

// PointOf is the inverse of Coords.
func PointOf(coords [3]int) dungeon.Point {
	return dungeon.Point{Level: coords[0], Row: coords[1], Col: coords[2]}
}

// Cube returns the size with three equal sides.
func Cube(side int) dungeon.Size { return SizeOf([3]int{side, side, side}) }

// FarCorner returns the last cell of a grid.
func FarCorner(size dungeon.Size) dungeon.Point { return size.Point(size.Cells() - 1) }

// Hollow returns a grid with no rock.
func Hollow(size dungeon.Size) *dungeon.Grid {
	grid := dungeon.NewGrid(size)
	for i := range grid.Bits() {
		grid.Bits()[i] = ^uint64(0)
	}
	return grid
}

// WithEnds returns d with S and E elsewhere. Their old cells stay open.
func WithEnds(d *dungeon.Dungeon, start, exit dungeon.Point) *dungeon.Dungeon {
	return d.Grid().Dungeon(start, exit)
}

// WithCell returns d with one cell opened or filled. S and E stay open.
func WithCell(d *dungeon.Dungeon, p dungeon.Point, open bool) *dungeon.Dungeon {
	grid := d.Grid()
	grid.Set(p, open)
	return grid.Dungeon(d.Start(), d.Exit())
}

// Window returns the cells of d in the box of the given size that starts at
// origin. What sticks out of d is rock.
func Window(d *dungeon.Dungeon, origin dungeon.Point, size dungeon.Size) *dungeon.Grid {
	grid := dungeon.NewGrid(size)
	for p := range Cells(size) {
		if d.Open(p.Add(origin)) {
			grid.Set(p, true)
		}
	}
	return grid
}

// Pad returns d inside a larger box of rock, with its first cell at offset.
func Pad(d *dungeon.Dungeon, size dungeon.Size, offset dungeon.Point) *dungeon.Dungeon {
	grid := dungeon.NewGrid(size)
	for p := range OpenCells(d) {
		grid.Set(p.Add(offset), true)
	}
	return grid.Dungeon(d.Start().Add(offset), d.Exit().Add(offset))
}

// Negate returns the step that undoes p.
func Negate(p dungeon.Point) dungeon.Point {
	return dungeon.Point{Level: -p.Level, Row: -p.Row, Col: -p.Col}
}
