package gen

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// The families made of corridors.

// maze digs a random spanning tree of the cells whose coordinates are all even,
// and puts E at its deepest point.
func (d *draw) maze() *dungeon.Dungeon {
	if d.size.LongestSide() < 3 {
		return d.longest()
	}
	c := d.mirrored()
	// The junctions are numbered inside a shell that counts as already dug.
	lattice := dungeon.Size{Levels: (c.Levels+1)/2 + 2, Rows: (c.Rows+1)/2 + 2, Cols: (c.Cols+1)/2 + 2}
	inside := dungeon.Size{Levels: lattice.Levels - 2, Rows: lattice.Rows - 2, Cols: lattice.Cols - 2}
	solid := make([]uint8, lattice.Cells())
	for p := range geometry.Cells(inside) {
		solid[lattice.Index(p.Add(at(1, 1, 1)))] = 1
	}
	var strides [6]int
	for i, move := range geometry.Moves {
		strides[i] = lattice.Index(move)
	}

	first := d.cell(inside)
	junction, start := lattice.Index(first.Add(at(1, 1, 1))), first.Add(first)
	here, deepest, depth := start, start, 0
	solid[junction] = 0
	for trail := []uint8(nil); ; {
		var choices [7]uint8
		count := 0
		for i, stride := range strides {
			choices[count] = uint8(i)
			count += int(solid[junction+stride])
		}
		if count == 0 && len(trail) == 0 {
			return c.dungeon(start, deepest)
		}
		if count == 0 {
			back := trail[len(trail)-1] ^ 1
			trail, junction = trail[:len(trail)-1], junction+strides[back]
			here = here.Add(geometry.Moves[back]).Add(geometry.Moves[back])
			continue
		}
		way := choices[d.below(count)]
		trail, junction = append(trail, way), junction+strides[way]
		solid[junction] = 0
		for range 2 {
			here = here.Add(geometry.Moves[way])
			c.set(here, true)
		}
		if len(trail) > depth {
			deepest, depth = here, len(trail)
		}
	}
}

func (d *draw) loops() *dungeon.Dungeon {
	maze := d.maze()
	share := d.between(percent(1), percent(8))
	if d.size.Cells() < 500 {
		share *= 4
	}
	return d.scatter(maze.Grid(), share).Dungeon(maze.Start(), maze.Exit())
}

// rooms chains flat rooms together, and now and then leaves a link out.
func (d *draw) rooms() *dungeon.Dungeon {
	c := d.mirrored()
	start := d.cell(c.Size)
	door, count := start, d.between(2, 2+c.LongestSide())
	for range count {
		corner := at(door.Level, min(door.Row+d.below(c.Rows/3+2), c.Rows-1), min(door.Col+d.below(c.Cols/3+2), c.Cols-1))
		c.box(door, corner, true)
		door = d.cell(c.Size)
		if !d.oneIn(4 * count) {
			c.corridor(corner, at(corner.Level, door.Row, corner.Col), at(corner.Level, door.Row, door.Col), door)
		}
	}
	if door == start {
		door = d.otherCell(c.Size, start)
	}
	return c.dungeon(start, door)
}

func (d *draw) serpentine() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 1, Rows: 1, Cols: 2})
	var here dungeon.Point
	dig := func(to dungeon.Point) bool {
		if !c.Contains(to) {
			return false
		}
		c.box(here, to, true)
		here = to
		return true
	}
	for rowStep := 2; ; {
		dig(at(here.Level, here.Row, c.Cols-1-here.Col))
		if dig(here.Add(at(0, rowStep, 0))) {
			continue
		}
		if rowStep = -rowStep; !dig(here.Add(at(2, 0, 0))) {
			break
		}
	}
	if here == (dungeon.Point{}) {
		return d.empty()
	}
	return c.dungeon(dungeon.Point{}, here)
}

// sixWays winds one corridor along six edges of a box.
func (d *draw) sixWays() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 3, Rows: 2, Cols: 3})
	if c == nil {
		return d.serpentine()
	}
	l, r, w := d.between(2, c.Levels-1), d.between(1, c.Rows-1), d.between(2, c.Cols-1)
	start, exit := at(0, 0, 1), at(1, 0, 0)
	c.corridor(start, at(0, 0, w), at(0, r, w), at(l, r, w), at(l, r, 0), at(l, 0, 0), exit)
	return c.dungeon(start, exit)
}
