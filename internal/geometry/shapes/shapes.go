// Package shapes builds the extreme dungeons: the longest corridor and the widest
// breadth-first layer that we know for a size.
//
// Its functions are pure and use only integers, so they give the same cells on every
// machine and goroutines may call them at once.
package shapes

import (
	_ "embed" // for the tables
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

//go:generate go run ./search

// The tables that the search wrote, in the format of package packed.
var (
	//go:embed corridors.bin
	corridorTable string
	//go:embed trees.bin
	treeTable string
)

var moves = [6]dungeon.Point{{Col: 1}, {Col: -1}, {Row: 1}, {Row: -1}, {Level: 1}, {Level: -1}}

// ascending sorts the sides of a size, so that a shape does not depend on their order.
// Axis i of size is axis source[i] of sorted.
func ascending(size dungeon.Size) (sorted dungeon.Size, source [3]int) {
	sides, axes := geometry.Sides(size), [3]int{0, 1, 2}
	slices.SortStableFunc(axes[:], func(a, b int) int { return sides[a] - sides[b] })
	for rank, axis := range axes {
		source[axis] = rank
	}
	return dungeon.Size{Levels: sides[axes[0]], Rows: sides[axes[1]], Cols: sides[axes[2]]}, source
}

// A paddedBox numbers the cells of a box and of a border one cell thick around it, so that
// a step from any cell of the box needs no bounds check.
type paddedBox struct {
	outer dungeon.Size
	steps [6]int32 // in the order of moves
}

func newPaddedBox(size dungeon.Size) paddedBox {
	box := paddedBox{outer: dungeon.Size{Levels: size.Levels + 2, Rows: size.Rows + 2, Cols: size.Cols + 2}}
	for i, move := range moves {
		box.steps[i] = int32(box.outer.Index(move))
	}
	return box
}

func (b *paddedBox) cell(p dungeon.Point) int32 {
	return int32(b.outer.Index(p.Add(dungeon.Point{Level: 1, Row: 1, Col: 1})))
}

func (b *paddedBox) point(cell int32) dungeon.Point {
	// Narrow unsigned division is several times faster than that of Size.Point.
	rows, cols := uint32(b.outer.Rows), uint32(b.outer.Cols)
	row := uint32(cell) / cols
	return dungeon.Point{Level: int(row/rows) - 1, Row: int(row%rows) - 1, Col: int(uint32(cell)%cols) - 1}
}
