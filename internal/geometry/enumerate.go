package geometry

import (
	"iter"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// SizesOf returns every valid size with exactly the given number of cells,
// those with the fewest levels and rows first.
func SizesOf(cells int) []dungeon.Size {
	var sizes []dungeon.Size
	for levels := 1; levels <= cells; levels++ {
		for rows := 1; levels*rows <= cells; rows++ {
			size := dungeon.Size{Levels: levels, Rows: rows, Cols: cells / (levels * rows)}
			if size.Cells() == cells && size.Validate() == nil {
				sizes = append(sizes, size)
			}
		}
	}
	return sizes
}

// AllWithCells yields every dungeon of least to most cells, smallest first.
func AllWithCells(least, most int) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		for cells := least; cells <= most; cells++ {
			for _, size := range SizesOf(cells) {
				for d := range AllOf(size) {
					if !yield(d) {
						return
					}
				}
			}
		}
	}
}

// AllOf yields every dungeon of one size.
func AllOf(size dungeon.Size) iter.Seq[*dungeon.Dungeon] {
	return func(yield func(*dungeon.Dungeon) bool) {
		grid := Hollow(size)
		for more := true; more; more = nextGrid(grid) {
			for start := range Cells(size) {
				for exit := range Cells(size) {
					if start != exit && grid.Open(start) && grid.Open(exit) && !yield(grid.Dungeon(start, exit)) {
						return
					}
				}
			}
		}
	}
}

// nextGrid counts up in binary, with rock for 1. It reports false on overflow.
func nextGrid(grid *dungeon.Grid) bool {
	for p := range Cells(grid.Size()) {
		wasOpen := grid.Open(p)
		if grid.Set(p, !wasOpen); wasOpen {
			return true
		}
	}
	return false
}
