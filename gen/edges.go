package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// The families about the edges of the grid and moves that are almost allowed.

// divide walls off S from E across one axis, whose side is at least 3.
func (d *draw) divide(c *canvas, axis int, withHole bool) *dungeon.Dungeon {
	last := geometry.Sides(c.Size)[axis] - 1
	wall := d.between(1, last-1)
	moved := func(p dungeon.Point, to int) dungeon.Point {
		coords := geometry.Coords(p)
		coords[axis] = to
		return geometry.PointOf(coords)
	}
	c.box(moved(dungeon.Point{}, wall), moved(c.far(), wall), false)
	if withHole {
		c.set(moved(d.cell(c.Size), wall), true)
	}
	return c.dungeon(moved(d.cell(c.Size), d.below(wall)), moved(d.cell(c.Size), d.between(wall+1, last)))
}

// wrapAround leaves both ends of an axis open, so that stepping off one and onto
// the other gets past the wall.
func (d *draw) wrapAround(axis int) *dungeon.Dungeon {
	least := [3]int{1, 1, 1}
	if least[axis] = 3; !d.grow(geometry.SizeOf(least)) {
		return d.noise()
	}
	return d.divide(d.mirrored().hollow(), axis, d.oneIn(3))
}

func (d *draw) topBottom() *dungeon.Dungeon { return d.wrapAround(0) }
func (d *draw) levelEnd() *dungeon.Dungeon  { return d.wrapAround(1) }
func (d *draw) rowEnd() *dungeon.Dungeon    { return d.wrapAround(2) }

// diagonal opens two boxes that share only an edge or only a corner.
func (d *draw) diagonal() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 1, Rows: 2, Cols: 2})
	if c == nil {
		return d.noise()
	}
	touch := at(c.Levels-1, d.below(c.Rows-1), d.below(c.Cols-1))
	across := at(0, touch.Row+1, touch.Col+1)
	if c.Levels > 1 && d.turn%3 == 0 {
		touch.Level = d.below(c.Levels - 1)
		across.Level = touch.Level + 1
	}
	c.box(dungeon.Point{}, touch, true)
	c.box(across, c.far(), true)
	return c.dungeon(dungeon.Point{}, c.far())
}

// boundary steps S and E through the 27 parts of a box: the inside, 6 faces,
// 12 edges and 8 corners.
func (d *draw) boundary() *dungeon.Dungeon {
	place := func(part int) dungeon.Point {
		var coords [3]int
		for axis, side := range geometry.Sides(d.size) {
			coords[axis] = [3]int{0, min(1+d.below(max(side-2, 1)), side-1), side - 1}[part%3]
			part /= 3
		}
		return geometry.PointOf(coords)
	}
	start, exit := place(d.turn%27), place((d.turn+1+d.turn/27%26)%27)
	if start == exit {
		exit = d.otherCell(d.size, start)
	}
	return d.rocky(d.below(criticalRock(d.size)/2)).Dungeon(start, exit)
}

func (d *draw) oneRow() *dungeon.Dungeon {
	if !d.grow(dungeon.Size{Levels: 1, Rows: 1, Cols: 2}) {
		return d.noise()
	}
	start := d.cell(d.size)
	exit := at(start.Level, start.Row, (start.Col+d.between(1, d.size.Cols-1))%d.size.Cols)
	return d.rocky(d.below(criticalRock(d.size))).Dungeon(start, exit)
}

// sides sets one side to an extreme and the others to different lengths.
func (d *draw) sides() *dungeon.Dungeon {
	if d.fixed {
		return d.cornerToCorner()
	}
	axis, extreme := d.turn%3, [3]int{d.minSide, d.maxSide - 1, d.maxSide}[d.turn/3%3]
	for {
		a, b := d.sideUpTo(d.maxSide), d.sideUpTo(d.maxSide)
		var sides [3]int
		sides[axis], sides[(axis+1)%3], sides[(axis+2)%3] = extreme, a, b
		if distinct := a != b && a != extreme && b != extreme; distinct || d.maxSide-d.minSide < 2 && a*b > 1 {
			return d.resized(geometry.SizeOf(sides), (*draw).cornerToCorner)
		}
	}
}

// cornerToCorner scatters rock around a route that crosses the whole grid.
func (d *draw) cornerToCorner() *dungeon.Dungeon {
	c := d.mirrored()
	d.scatter(c.grid, d.between(percent(40), wholeShare))
	far := c.far()
	c.corridor(dungeon.Point{}, at(far.Level, 0, 0), at(far.Level, far.Row, 0), far)
	return c.dungeon(dungeon.Point{}, far)
}
