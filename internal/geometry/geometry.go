// Package geometry has the moves, routes and symmetries of a grid, and derives one dungeon
// from another: turned, padded, cropped or edited.
package geometry

import (
	"iter"
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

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

// Pad returns d inside a box of rock, with its first cell at offset. What falls outside
// the box is cut off, which must not be S or E.
func Pad(d *dungeon.Dungeon, size dungeon.Size, offset dungeon.Point) *dungeon.Dungeon {
	grid := dungeon.NewGrid(size)
	for p := range OpenCells(d) {
		if p = p.Add(offset); size.Contains(p) {
			grid.Set(p, true)
		}
	}
	return grid.Dungeon(d.Start().Add(offset), d.Exit().Add(offset))
}

// Negate returns the step that undoes p.
func Negate(p dungeon.Point) dungeon.Point {
	return dungeon.Point{Level: -p.Level, Row: -p.Row, Col: -p.Col}
}

// Cells yields every position of a grid in reading order.
func Cells(size dungeon.Size) iter.Seq[dungeon.Point] {
	return func(yield func(dungeon.Point) bool) {
		for level := range size.Levels {
			for row := range size.Rows {
				for col := range size.Cols {
					if !yield(dungeon.Point{Level: level, Row: row, Col: col}) {
						return
					}
				}
			}
		}
	}
}

// OpenCells yields the open cells of d, S and E among them, in reading order.
func OpenCells(d *dungeon.Dungeon) iter.Seq[dungeon.Point] {
	return func(yield func(dungeon.Point) bool) {
		size, words := d.Size(), d.Size().RowWords()
		for i, word := range d.Bits() {
			row := i / words
			p := dungeon.Point{Level: row / size.Rows, Row: row % size.Rows}
			for first := i % words * 64; word != 0; word &= word - 1 {
				if p.Col = first + bits.TrailingZeros64(word); !yield(p) {
					return
				}
			}
		}
	}
}

// CountOpen returns the number of open cells, S and E among them.
func CountOpen(d *dungeon.Dungeon) int {
	count := 0
	for _, word := range d.Bits() {
		count += bits.OnesCount64(word)
	}
	return count
}

// TotalCells returns the number of cells in a file of dungeons.
func TotalCells(file []*dungeon.Dungeon) int {
	cells := 0
	for _, d := range file {
		cells += d.Size().Cells()
	}
	return cells
}
