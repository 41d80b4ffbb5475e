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

// aStarFarLure exposes the least overestimate that the size can. The shorter route steps back
// into the corner farthest from E, and the other takes its two steps back as near to E as a route
// can, the last at three moves from it. A* with weight w takes the longer one if (w-1) times the
// distance between those places exceeds two minutes: in a cube of 30, for any w above 1+1/42.
// With more levels, S is on the last and the routes descend in the two lower corners.
//
//	E.....
//	#.###.
//	..###.
//	.####.
//	..###.
//	#.###.
//	..###.
//	.####.
//	....S.
func (d *draw) aStarFarLure() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 1, Rows: 9, Cols: 4})
	if c == nil {
		return d.noise()
	}
	far, exit := c.far(), dungeon.Point{}
	start := far.Add(at(0, 0, -1))
	c.corridor(start, far, at(0, far.Row, far.Col), at(0, 0, far.Col), exit)
	c.corridor(start, at(far.Level, far.Row, 0), at(0, far.Row, 0), at(0, 6, 0), at(0, 6, 1), at(0, 4, 1),
		at(0, 4, 0), at(0, 2, 0), at(0, 2, 1), at(0, 0, 1))
	return c.dungeon(start, exit)
}

// requeueLure is a chain of rings, each left through one cell. The longer way round heads for E, so
// A* queues that cell from there first, and must queue it again from the shorter way. The two ways
// tie just before the cell, the longer with less left to do, so all usual orders of ties are lured.
//
//	...#...##
//	S#...#...
//	.#.#.#.#.
//	...#...#E
func (d *draw) requeueLure() *dungeon.Dungeon {
	c := d.orientedToFit(dungeon.Size{Levels: 1, Rows: 4, Cols: 5})
	if c == nil {
		return d.noise()
	}
	level, col := d.below(c.Levels), 0
	for ; col+4 < c.Cols; col += 4 {
		c.corridor(at(level, 0, col), at(level, 3, col), at(level, 3, col+2), at(level, 0, col+2), at(level, 0, col))
		c.set(at(level, 1, col+3), true)
	}
	exit := at(level, c.Rows-1, col)
	c.corridor(at(level, 1, col), exit)
	return c.dungeon(at(level, 1, 0), exit)
}
