package gen

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// The families that tempt a search which is not breadth-first onto a longer route.
// Where a lure does not fit, the dungeon is plain noise.

// ring opens the outline of a rectangle on one level, and returns its cells in order.
func (c *canvas) ring(level, height, width int) []dungeon.Point {
	var cells []dungeon.Point
	here := at(level, 0, 0)
	for i, step := range [4]dungeon.Point{{Col: 1}, {Row: 1}, {Col: -1}, {Row: -1}} {
		for range [2]int{width, height}[i%2] {
			c.set(here, true)
			cells, here = append(cells, here), here.Add(step)
		}
	}
	return cells
}

var smallestRing = dungeon.Size{Levels: 1, Rows: 3, Cols: 3}

// dfsLure puts E a few steps from S on a ring: a search that dives takes the long way
// for one of the two directions, and the symmetry varies which.
func (d *draw) dfsLure() *dungeon.Dungeon {
	c := d.orientedToFit(smallestRing)
	if c == nil {
		return d.empty()
	}
	ring := c.ring(d.below(c.Levels), c.Rows-1, c.Cols-1)
	first := d.below(len(ring))
	return c.dungeon(ring[first], ring[(first+d.between(2, 3))%len(ring)])
}

// meeting offers routes of n and n+2 minutes. Dead ends above the ring slow the
// two searches unevenly, so that they meet at different depths.
func (d *draw) meeting() *dungeon.Dungeon {
	c := d.orientedToFit(smallestRing)
	if c == nil {
		return d.noise()
	}
	height, width := d.between(2, c.Rows-1), c.Cols-1
	if (height+width+d.turn)%2 != 0 {
		if width > 2 {
			width--
		} else if height > 2 {
			height--
		}
	}
	ring := c.ring(0, height, width)
	for i := 0; i < len(ring)-1; i += d.between(2, 4) {
		c.box(ring[i], ring[i].Add(at(d.below(c.Levels), 0, 0)), true)
	}
	first := d.below(len(ring))
	return c.dungeon(ring[first], ring[(first+len(ring)/2-1)%len(ring)])
}

func (d *draw) greedyLure() *dungeon.Dungeon { return d.detour(dungeon.MaxSide) }

func (d *draw) aStarLure() *dungeon.Dungeon { return d.detour(1) }

// detour builds this plan. The upper route leaves S away from E and is shorter;
// the lower one heads for E and only then dips, by up to extraDepth rows more.
//
//	.......
//	.#####.
//	S....#E
//	####.#.
//	####.#.
//	####...
func (d *draw) detour(extraDepth int) *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 1, Rows: 6, Cols: 5})
	if c == nil {
		return d.noise()
	}
	level, right := d.below(c.Levels), c.Cols-1
	rise := d.between(2, (c.Rows-2)/2)
	// A dip deeper than this would look worse than the way back to the upper route.
	dip := min(rise+extraDepth, c.Rows-1-rise, rise+right-3)
	start, exit := at(level, rise, 0), at(level, rise, right)
	c.corridor(start, at(level, 0, 0), at(level, 0, right), exit)
	c.corridor(start, at(level, rise, right-2), at(level, rise+dip, right-2), at(level, rise+dip, right), exit)
	return c.dungeon(start, exit)
}
