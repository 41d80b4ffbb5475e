package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// A canvas lets a family draw its shape one way up, and lays it into the grid
// under a random symmetry.
type canvas struct {
	dungeon.Size // as the family sees it
	symmetry     geometry.Symmetry
	grid         *dungeon.Grid
}

// anyOrientation returns a canvas of rock in any orientation.
func (d *draw) anyOrientation() *canvas { return d.orientedToFit(geometry.Cube(1)) }

// orientedToFit returns a canvas of rock at least as large as least on every axis.
// It grows a drawn size to that, and returns nil if the user's size forbids it.
func (d *draw) orientedToFit(least dungeon.Size) *canvas {
	fitting := make([]geometry.Symmetry, 0, geometry.Symmetries/geometry.Mirrors)
	for s := geometry.Symmetry(0); s < geometry.Symmetries; s += geometry.Mirrors {
		if s.Source(d.size).Contains(geometry.FarCorner(least)) {
			fitting = append(fitting, s)
		}
	}
	if len(fitting) == 0 && d.grow(geometry.Symmetry(d.below(geometry.Symmetries)).Size(least)) {
		return d.orientedToFit(least)
	} else if len(fitting) == 0 {
		return nil
	}
	s := fitting[d.below(len(fitting))] + geometry.Symmetry(d.below(geometry.Mirrors))
	return &canvas{s.Source(d.size), s, dungeon.NewGrid(d.size)}
}

// mirrored returns a canvas of rock whose axes are the dungeon's own.
func (d *draw) mirrored() *canvas {
	return &canvas{d.size, geometry.Symmetry(d.below(geometry.Mirrors)), dungeon.NewGrid(d.size)}
}

func (c *canvas) far() dungeon.Point { return geometry.FarCorner(c.Size) }

func (c *canvas) set(p dungeon.Point, open bool) {
	if c.Contains(p) {
		c.grid.Set(c.symmetry.Point(c.Size, p), open)
	}
}

// box opens or fills all cells between two opposite corners.
func (c *canvas) box(from, to dungeon.Point, open bool) {
	a, b := c.symmetry.Point(c.Size, from), c.symmetry.Point(c.Size, to)
	size, bits := c.grid.Size(), c.grid.Bits()
	left, right, words := min(a.Col, b.Col), max(a.Col, b.Col), size.RowWords()
	for word := left / 64; word <= right/64; word++ {
		mask := ^uint64(0) << max(left-64*word, 0) & (^uint64(0) >> max(64*word+63-right, 0))
		for level := min(a.Level, b.Level); level <= max(a.Level, b.Level); level++ {
			for row := min(a.Row, b.Row); row <= max(a.Row, b.Row); row++ {
				if i := (level*size.Rows+row)*words + word; open {
					bits[i] |= mask
				} else {
					bits[i] &^= mask
				}
			}
		}
	}
}

func (c *canvas) hollow() *canvas {
	c.box(dungeon.Point{}, c.far(), true)
	return c
}

// corridor opens straight runs from each corner to the next.
func (c *canvas) corridor(corners ...dungeon.Point) {
	for i := 1; i < len(corners); i++ {
		c.box(corners[i-1], corners[i], true)
	}
}

func (c *canvas) wallIn(p dungeon.Point) {
	for _, move := range geometry.Moves {
		c.set(p.Add(move), false)
	}
}

func (c *canvas) dungeon(start, exit dungeon.Point) *dungeon.Dungeon {
	return c.grid.Dungeon(c.symmetry.Point(c.Size, start), c.symmetry.Point(c.Size, exit))
}
