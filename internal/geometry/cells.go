package geometry

import (
	"iter"
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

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
