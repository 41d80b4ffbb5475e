package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
)

// The families that push one measure as far as it goes.

func (d *draw) longest() *dungeon.Dungeon {
	c := d.turned()
	path := shapes.Longest(c.Size)
	return d.along(c, path, len(path)-1)
}

// along opens a corridor and puts S and E on it, the given number of minutes apart.
func (d *draw) along(c *canvas, path []dungeon.Point, minutes int) *dungeon.Dungeon {
	for _, p := range path {
		c.set(p, true)
	}
	first := d.below(len(path) - minutes)
	if d.oneIn(2) {
		return c.dungeon(path[first+minutes], path[first])
	}
	return c.dungeon(path[first], path[first+minutes])
}

// widest keeps one symmetry for the whole stream, because consecutive picks of E
// complement each other only in the same orientation.
func (d *draw) widest() *dungeon.Dungeon {
	s := geometry.Symmetry(d.phase % geometry.Symmetries)
	return s.Apply(shapes.Widest(s.Source(d.size), uint64(d.turn)))
}

func (d *draw) mostPaths() *dungeon.Dungeon {
	c := d.mirrored().hollow()
	return c.dungeon(dungeon.Point{}, c.far())
}

// lastCell keeps S in the near half of every axis, so that the far corner is
// farther than any other cell.
func (d *draw) lastCell() *dungeon.Dungeon {
	c := d.mirrored().hollow()
	return c.dungeon(d.cell(nearHalf(c.Size)), c.far())
}

func nearHalf(size dungeon.Size) dungeon.Size {
	return dungeon.Size{Levels: max(size.Levels/2, 1), Rows: max(size.Rows/2, 1), Cols: max(size.Cols/2, 1)}
}

func (d *draw) sealed() *dungeon.Dungeon {
	if d.size.Cells() < 3 {
		return d.trapped()
	}
	c := d.mirrored().hollow()
	start := d.cell(nearHalf(c.Size))
	if start.Distance(c.far()) < 2 || d.oneIn(2) {
		start = dungeon.Point{}
	}
	c.wallIn(c.far())
	return c.dungeon(start, c.far())
}
