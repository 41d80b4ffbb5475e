package gen

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
)

// The families that push one measure as far as it goes, or to an exact number of minutes.

func (d *draw) longest() *dungeon.Dungeon {
	c := d.anyOrientation()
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

func (d *draw) widest() *dungeon.Dungeon   { return d.wideLayer(shapes.Widest) }
func (d *draw) overflow() *dungeon.Dungeon { return d.wideLayer(shapes.Overflow) }

// wideLayer keeps one symmetry for the whole stream, because consecutive picks of E
// complement each other only in the same orientation.
func (d *draw) wideLayer(shape func(dungeon.Size, uint64) *dungeon.Dungeon) *dungeon.Dungeon {
	s := geometry.Symmetry(d.phase % geometry.Symmetries)
	return s.Apply(shape(s.Source(d.size), uint64(d.turn)))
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
			return geometry.WithEnds(natural, natural.Start(), layers[minutes][d.below(len(layers[minutes]))])
		}
	}
	c := d.anyOrientation()
	return d.along(c, shapes.Longest(c.Size), minutes)
}

// sentinels are the numbers that programs use for "not found".
var sentinels = []int{
	30, 90, 99, 100, 127, 255, 256, 500, 900, 999, 1000, 1001, 1005, 1024, 2000, 2700, 3000, 5000, 9000, 9999, 10_000, 10_001, 10_005, 12_345,
}

// inTurn goes through those of the ascending numbers that are at most limit.
func (d *draw) inTurn(numbers []int, limit int) int {
	if count, _ := slices.BinarySearch(numbers, limit+1); count > 0 {
		return numbers[d.turn%count]
	}
	return limit
}

// roundAnswer takes the smallest cube that is sure to hold the route, which keeps a file of them cheap.
func (d *draw) roundAnswer() *dungeon.Dungeon {
	minutes := d.inTurn(sentinels, longestAnswer(d.size))
	for side := max(2, d.minSide); !d.fixed && side < d.size.LongestSide(); side++ {
		if cube := geometry.Cube(side); cube.Cells() > 2*minutes && longestAnswer(cube) >= minutes {
			d.size = cube
		}
	}
	c := d.anyOrientation()
	return d.along(c, shapes.Longest(c.Size), minutes)
}

// wrapDistances are the distances at which a narrow type, a ring of buckets or a comparison of text goes wrong.
var wrapDistances = []int{100, 128, 256, 512, 1000, 1024, 2048, 4096}

// farRoom leads a corridor down into a room, so that the search has choices to make
// just as the minutes pass a round number.
func (d *draw) farRoom() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 3, Rows: 2, Cols: 2})
	if c == nil {
		return d.loops()
	}
	floor := c.Levels - 1 - max(1, c.Levels/8)
	path := shapes.Longest(dungeon.Size{Levels: floor, Rows: c.Rows, Cols: c.Cols})
	door := len(path) - 1
	for door > 0 && path[door].Level != floor-1 {
		door--
	}
	approach := max(0, min(d.inTurn(wrapDistances, door)-(c.Rows+c.Cols)/6, door))
	for _, p := range path[door-approach : door+1] {
		c.set(p, true)
	}
	c.box(at(floor+1, 0, 0), c.far(), true)
	for range c.Rows * c.Cols / 4 {
		c.set(d.cell(dungeon.Size{Levels: c.Levels - floor - 1, Rows: c.Rows, Cols: c.Cols}).Add(at(floor+1, 0, 0)), false)
	}
	shaft := path[door]
	c.box(shaft, at(c.Levels-1, shaft.Row, shaft.Col), true)
	// E is on a random wall, since a search that strays one way still finds the cells that lie that way.
	exit := at(c.Levels-1, d.below(c.Rows), (c.Cols-1)*d.below(2))
	if d.oneIn(2) {
		exit = at(c.Levels-1, (c.Rows-1)*d.below(2), d.below(c.Cols))
	}
	return c.dungeon(path[door-approach], exit)
}
