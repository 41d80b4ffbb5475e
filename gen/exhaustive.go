package gen

import (
	"iter"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// Exhaustive yields every dungeon of at most maxCells cells once, smallest first.
// There are 5,130 of up to 6 cells and 100,298 of up to 9; the count more than
// doubles with each cell.
func Exhaustive(maxCells int) iter.Seq[*dungeon.Dungeon] { return geometry.AllUpTo(maxCells) }
