package dungeon

import (
	"fmt"
	"slices"
)

// A Grid is a block of rock and open cells that can be edited.
// [Grid.Dungeon] turns it into a dungeon.
type Grid struct {
	size Size
	bits []uint64
}

// NewGrid returns a grid of solid rock. It panics if [Size.Validate] rejects size.
func NewGrid(size Size) *Grid {
	if err := size.Validate(); err != nil {
		panic("dungeon: " + err.Error())
	}
	return &Grid{size, make([]uint64, size.Levels*size.Rows*size.RowWords())}
}

// Size returns the extent of the grid.
func (g *Grid) Size() Size { return g.size }

// Open reports whether p can be entered. Outside the grid is rock.
func (g *Grid) Open(p Point) bool {
	return g.size.Contains(p) && g.bits[g.word(p)]>>(p.Col&63)&1 != 0
}

// Set opens the cell at p or fills it with rock. It panics if p is outside the grid.
func (g *Grid) Set(p Point, open bool) {
	if !g.size.Contains(p) {
		panic(fmt.Sprintf("dungeon: cell %v is outside %v", p, g.size))
	}
	if open {
		g.bits[g.word(p)] |= 1 << (p.Col & 63)
	} else {
		g.bits[g.word(p)] &^= 1 << (p.Col & 63)
	}
}

// Bits returns the cells themselves, for editing a word at a time. Rows follow
// one another in reading order, each in [Size.RowWords] words. Bit c%64 of word
// c/64 is set when column c is open; bits past the last column are ignored.
func (g *Grid) Bits() []uint64 { return g.bits }

// Dungeon returns a copy of the grid with S and E on the given cells, which it opens.
// It panics unless they are two different cells of the grid.
func (g *Grid) Dungeon(start, exit Point) *Dungeon {
	if start == exit {
		panic(fmt.Sprintf("dungeon: S and E are both at %v", start))
	}
	d := &Dungeon{Grid{g.size, slices.Clone(g.bits)}, start, exit}
	if spare := -g.size.Cols & 63; spare != 0 {
		words := g.size.RowWords()
		for last := words - 1; last < len(d.grid.bits); last += words {
			d.grid.bits[last] &= ^uint64(0) >> spare
		}
	}
	d.grid.Set(start, true)
	d.grid.Set(exit, true)
	return d
}

func (g *Grid) word(p Point) int {
	return (p.Level*g.size.Rows+p.Row)*g.size.RowWords() + p.Col>>6
}
