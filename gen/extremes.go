package gen

import (
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/internal/shapes"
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
	s := reshape.Symmetry(d.phase % reshape.Symmetries)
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
	c := d.mirrored().hollow()
	start := d.cell(nearHalf(c.Size))
	if start.Distance(c.far()) < 2 || d.oneIn(2) {
		start = dungeon.Point{}
	}
	c.wallIn(c.far())
	return c.dungeon(start, c.far())
}

func longestAnswer(size dungeon.Size) int { return len(shapes.Longest(size)) - 1 }

func checkAnswer(answer dungeon.Answer, size dungeon.Size) error {
	if answer < 1 {
		return fmt.Errorf("no dungeon has the answer %d: the least is 1", int(answer))
	}
	if most := longestAnswer(size); int(answer) > most {
		return fmt.Errorf("cannot build an answer of %d in %v: the longest route known in that size is %d", int(answer), size, most)
	}
	return nil
}

// exactAnswer moves E to the right distance in a natural dungeon if there is such
// a cell, and otherwise uses a stretch of the longest corridor.
func (d *draw) exactAnswer() *dungeon.Dungeon {
	minutes := int(d.answer)
	if !d.fixed && (minutes >= d.size.Cells() || minutes > longestAnswer(d.size)) {
		d.size = d.largest()
	}
	if minutes < d.size.Cells()/8 {
		natural := [3]func(*draw) *dungeon.Dungeon{(*draw).noise, (*draw).loops, (*draw).maze}[d.below(3)](d)
		if layers := flood(natural, natural.Start()); minutes < len(layers) {
			return reshape.WithEnds(natural, natural.Start(), layers[minutes][d.below(len(layers[minutes]))])
		}
	}
	c := d.turned()
	return d.along(c, shapes.Longest(c.Size), minutes)
}
