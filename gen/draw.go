package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const anyRock = -1

// A draw is the random source and the options from which a family builds a dungeon.
type draw struct {
	rng
	size    dungeon.Size // the size to build
	fixed   bool         // the user chose size, so a family must keep to it
	minSide int
	maxSide int
	rock    int // a share, or anyRock
	answer  dungeon.Answer
	// turn rises by one with each round of the families, from a random phase,
	// for families that go through a list of cases.
	turn, phase int
}

func (d *draw) largest() dungeon.Size {
	if d.fixed {
		return d.size
	}
	return geometry.Cube(d.maxSide)
}

// grow makes the size at least least, if that is allowed, and reports whether it is.
func (d *draw) grow(least dungeon.Size) bool {
	if !d.fixed && least.LongestSide() <= d.maxSide {
		d.size = atLeast(d.size, least)
	}
	return d.size.Contains(geometry.FarCorner(least))
}

func atLeast(size, least dungeon.Size) dungeon.Size {
	return dungeon.Size{Levels: max(size.Levels, least.Levels), Rows: max(size.Rows, least.Rows), Cols: max(size.Cols, least.Cols)}
}

// anySize favours small dungeons, which show most bugs, and the extreme sides.
func (d *draw) anySize() dungeon.Size {
	switch d.below(8) {
	case 0:
		return geometry.Cube(d.maxSide)
	case 1:
		extremes := [4]int{d.minSide, min(d.minSide+1, d.maxSide), max(d.maxSide-1, d.minSide), d.maxSide}
		return d.sizeFrom(func() int { return extremes[d.below(4)] })
	case 2, 3:
		return d.sizeUpTo(d.maxSide)
	case 4, 5:
		return d.sizeUpTo(8)
	}
	return d.sizeUpTo(4)
}

func (d *draw) sizeUpTo(count int) dungeon.Size {
	return d.sizeFrom(func() int { return d.sideUpTo(count) })
}

// sideUpTo draws one of the count smallest sides that are allowed.
func (d *draw) sideUpTo(count int) int {
	return d.between(d.minSide, min(d.minSide+count-1, d.maxSide))
}

func (d *draw) sizeFrom(side func() int) dungeon.Size {
	for {
		if size := geometry.SizeOf([3]int{side(), side(), side()}); size.Cells() >= 2 {
			return size
		}
	}
}

// resized builds a dungeon of another size, for a family that is about sizes.
// It builds what fits the size that the user allows, and pads that with rock.
func (d *draw) resized(size dungeon.Size, build func(*draw) *dungeon.Dungeon) *dungeon.Dungeon {
	whole := d.size
	defer func() { d.size = whole }()
	if !d.fixed {
		d.size = size
		built := build(d)
		if padded := atLeast(built.Size(), geometry.Cube(d.minSide)); padded != built.Size() {
			return geometry.Pad(built, padded, dungeon.Point{})
		}
		return built
	}
	size = dungeon.Size{Levels: min(size.Levels, whole.Levels), Rows: min(size.Rows, whole.Rows), Cols: min(size.Cols, whole.Cols)}
	if size.Cells() >= 2 {
		d.size = size
	}
	return geometry.Pad(build(d), whole, dungeon.Point{})
}

func at(level, row, col int) dungeon.Point { return dungeon.Point{Level: level, Row: row, Col: col} }

func (d *draw) cell(size dungeon.Size) dungeon.Point {
	return at(d.below(size.Levels), d.below(size.Rows), d.below(size.Cols))
}

func (d *draw) otherCell(size dungeon.Size, p dungeon.Point) dungeon.Point {
	return size.Point((size.Index(p) + d.between(1, size.Cells()-1)) % size.Cells())
}

// anyEnds finishes a grid with S and E on random cells.
func (d *draw) anyEnds(grid *dungeon.Grid) *dungeon.Dungeon {
	start := d.cell(grid.Size())
	return grid.Dungeon(start, d.otherCell(grid.Size(), start))
}

// scatter opens each cell of grid with probability share.
func (d *draw) scatter(grid *dungeon.Grid, share int) *dungeon.Grid {
	bits, cols := grid.Bits(), grid.Size().Cols
	if cols > 32 {
		for i := range bits {
			bits[i] |= d.randomBits(share, ^uint64(0))
		}
		return grid
	}
	// Narrow rows share one random word.
	for i := 0; i < len(bits); {
		rows := min(64/cols, len(bits)-i)
		word := d.randomBits(share, ^uint64(0)>>(64-rows*cols))
		for range rows {
			bits[i] |= word & (1<<cols - 1)
			word >>= cols
			i++
		}
	}
	return grid
}

func (d *draw) rocky(rock int) *dungeon.Grid {
	return d.scatter(dungeon.NewGrid(d.size), wholeShare-rock)
}
