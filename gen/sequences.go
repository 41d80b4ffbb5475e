package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// The families of several dungeons, for state that survives from one to the next.

// largeThenSmall leaves open cells and an old E all around a small, trapped dungeon.
func (d *draw) largeThenSmall() []*dungeon.Dungeon {
	large := d.empty()
	return []*dungeon.Dungeon{large, d.resized(d.sizeUpTo(max(3, d.maxSide/4)), (*draw).walled)}
}

// walled is trapped by a wall that reaches the grid's edges, where it fits.
func (d *draw) walled() *dungeon.Dungeon {
	if c := d.orientedToFit(dungeon.Size{Levels: 3, Rows: 1, Cols: 1}); c != nil {
		return d.divide(c.hollow(), 0, false)
	}
	return d.sealed()
}

func (d *draw) smallThenLarge() []*dungeon.Dungeon {
	return []*dungeon.Dungeon{d.resized(d.sizeUpTo(3), (*draw).noise), d.cornerToCorner()}
}

func (d *draw) twice() []*dungeon.Dungeon {
	same := d.cornerToCorner()
	return []*dungeon.Dungeon{same, same}
}

// earlyExit finds E while a whole layer is still queued. The second dungeon has
// the same E, open to every leftover cell, but S is walled in.
func (d *draw) earlyExit() []*dungeon.Dungeon {
	c := d.mirrored().hollow()
	middle := at(c.Levels/2, c.Rows/2, c.Cols/2)
	exit := at(c.Levels/2, c.Rows/2, c.Cols-1)
	if exit == middle {
		exit = dungeon.Point{}
	}
	first := c.dungeon(middle, exit)
	start := dungeon.Point{}
	if start == exit {
		start = c.far()
	}
	c.wallIn(start)
	return []*dungeon.Dungeon{first, c.dungeon(start, exit)}
}

// eachAxis crosses a long, narrow dungeon one way and then the other, for each axis.
func (d *draw) eachAxis() []*dungeon.Dungeon {
	var file []*dungeon.Dungeon
	for axis := range 3 {
		sides := [3]int{d.sideUpTo(2), d.sideUpTo(2), d.sideUpTo(2)}
		sides[axis] = d.maxSide
		there := d.resized(geometry.SizeOf(sides), (*draw).mostPaths)
		file = append(file, there, geometry.WithEnds(there, there.Exit(), there.Start()))
	}
	return file
}
