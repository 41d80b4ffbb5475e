package generate

import (
	"cmp"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// This file brings a shape to a problem whose ends are the first and the last cell.

// laneRoom is the margin around a shape in which a lane can pass without touching it.
const laneRoom = 2

func (s *stream) toCorners(d *dungeon.Dungeon, family string, hasLanes bool) *dungeon.Dungeon {
	answer := solvers.Bitset(d)
	if family == "round-answer" {
		// A program that counts cells meets its round number one move sooner.
		if exact := s.withAnswer(int(answer) - s.Surplus()); exact != nil {
			return exact
		}
	}
	if d = facingCorners(d); hasLanes {
		return withLane(withLane(d, false), true)
	}
	moved := geometry.WithEnds(d, dungeon.Point{}, geometry.FarCorner(d.Size()))
	switch {
	case answer != dungeon.Trapped:
		return s.Connect(moved)
	case !s.Reachable && solvers.Bitset(moved) != dungeon.Trapped:
		return withExitWalledIn(moved)
	}
	return moved
}

func withExitWalledIn(d *dungeon.Dungeon) *dungeon.Dungeon {
	for _, move := range geometry.Moves {
		if beside := d.Exit().Add(move); d.Open(beside) {
			d = geometry.WithCell(d, beside, false)
		}
	}
	return d
}

// facingCorners mirrors d so that its ends are as near to their corners as can be.
func facingCorners(d *dungeon.Dungeon) *dungeon.Dungeon {
	size := d.Size()
	gap := func(mirror geometry.Symmetry) int {
		return mirror.Point(size, d.Start()).Distance(dungeon.Point{}) + mirror.Point(size, d.Exit()).Distance(geometry.FarCorner(size))
	}
	best := geometry.Symmetry(0)
	for mirror := range geometry.Symmetry(geometry.Mirrors) {
		if gap(mirror) < gap(best) {
			best = mirror
		}
	}
	return best.Apply(d)
}

// withLane moves the start, or else the exit, to its corner along a new lane. The lane is walled off
// from what it passes, and takes the way that cuts off the fewest cells, so the search stays as it was.
func withLane(d *dungeon.Dungeon, ofExit bool) *dungeon.Dungeon {
	size, end, corner := d.Size(), d.Start(), dungeon.Point{}
	if ofExit {
		end, corner = d.Exit(), geometry.FarCorner(size)
	}
	worth := worthOfCells(d)
	touched := func(cell dungeon.Point) (cells []dungeon.Point) {
		for _, near := range append(geometry.Moves[:], dungeon.Point{}) {
			if near = cell.Add(near); cell != end && near != end && d.Open(near) {
				cells = append(cells, near)
			}
		}
		return cells
	}
	lane := geometry.Cheapest(size, end, corner, func(cell dungeon.Point) (cost int) {
		for _, near := range touched(cell) {
			cost += worth[size.Index(near)]
		}
		return cost
	})

	grid := d.Grid()
	for _, cell := range lane {
		for _, near := range touched(cell) {
			grid.Set(near, worth[size.Index(near)] >= size.Cells()) // the route stays, even if the lane must cross it
		}
	}
	for _, cell := range lane {
		grid.Set(cell, true)
	}
	if ofExit {
		return grid.Dungeon(d.Start(), corner)
	}
	return grid.Dungeon(corner, d.Exit())
}

// worthOfCells counts for each cell those that a search from the start reaches through it. The route is worth more than all.
func worthOfCells(d *dungeon.Dungeon) []int {
	size, proof := d.Size(), oracle.Certify(d)
	depth := func(cell dungeon.Point) int { return int(proof.Labels[size.Index(cell)]) }
	worth := make([]int, size.Cells())
	for _, cell := range slices.SortedStableFunc(geometry.OpenCells(d), func(a, b dungeon.Point) int { return cmp.Compare(depth(b), depth(a)) }) {
		worth[size.Index(cell)]++
		for _, move := range geometry.Moves {
			if before := cell.Add(move); d.Open(before) && depth(cell) > 0 && depth(before) == depth(cell)-1 {
				worth[size.Index(before)] += worth[size.Index(cell)]
				break
			}
		}
	}
	for _, cell := range proof.Path {
		worth[size.Index(cell)] = size.Cells()
	}
	return worth
}

// withAnswer returns one corridor of so many moves between the corners, in as large a size as has one, or nil.
func (s *stream) withAnswer(moves int) *dungeon.Dungeon {
	for sides := s.most; ; {
		if size := geometry.SizeOf(sides); s.CheckSize(size) == nil && s.hasRoom(size) {
			if d := folded(size, moves); d != nil {
				return d
			}
		}
		// Shorten the side that has most to spare.
		axis := 0
		for other := range sides {
			if sides[other]-s.least[other] >= sides[axis]-s.least[axis] {
				axis = other
			}
		}
		if sides[axis]--; sides[axis] < s.least[axis] {
			return nil
		}
	}
}

// folded goes down the first column, with a loop to the east every four rows, then along the last row and up.
func folded(size dungeon.Size, moves int) *dungeon.Dungeon {
	last := geometry.FarCorner(size)
	spare := moves - last.Distance(dungeon.Point{})
	if spare < 0 || spare%2 != 0 || spare > last.Row/4*2*last.Col {
		return nil
	}
	grid, here := dungeon.NewGrid(size), dungeon.Point{}
	dig := func(move dungeon.Point, count int) {
		for range count {
			here = here.Add(move)
			grid.Set(here, true)
		}
	}
	for ; spare > 0; dig(dungeon.Point{Row: 1}, 2) {
		width := min(spare/2, last.Col)
		dig(dungeon.Point{Col: 1}, width)
		dig(dungeon.Point{Row: 1}, 2)
		dig(dungeon.Point{Col: -1}, width)
		spare -= 2 * width
	}
	dig(dungeon.Point{Row: 1}, last.Row-here.Row)
	dig(dungeon.Point{Col: 1}, last.Col)
	dig(dungeon.Point{Level: 1}, last.Level)
	return grid.Dungeon(dungeon.Point{}, last)
}
