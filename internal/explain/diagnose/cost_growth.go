package diagnose

// These probes explain a cost that grows too fast. They compare shapes with equally many cells:
//
//	                 queue   minutes   routes
//	corridor         1       many      1
//	tree             long    few       1
//	open cube        long    few       many

import (
	"math"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const revisitsCause = "cells are searched many times"

// staircase runs diagonally across one level. If forked, there are two ways round each of its steps.
func staircase(steps int, forked bool) *dungeon.Dungeon {
	cells := []dungeon.Point{{}}
	for i := range steps {
		if forked {
			cells = append(cells, point(0, i+1, i))
		}
		cells = append(cells, point(0, i, i+1), point(0, i+1, i+1))
	}
	return carve(geometry.SizeOf([3]int{1, steps + 1, steps + 1}), cells...)
}

// probeExponential needs no timing: no polynomial search notices 88 cells, and no exponential one gets through them.
func (c *costLab) probeExponential() []result.Note {
	const forks = dungeon.JudgeSide - 1
	if !c.hangs(staircase(forks, true)) || !c.isInstant(staircase(forks, false)) || !c.isInstant(staircase(4, true)) {
		return nil
	}
	return guess(found("revisits", revisitsCause,
		"its cost grows exponentially, with the number of routes: a corridor that forks and rejoins %d times (%d cells) is too much for it, "+
			"but the same corridor without forks, or with 4, takes no time", forks, 3*forks+1),
		"cells are marked when they leave the queue instead of when they enter it, or a depth-first search unmarks them")
}

// wideTree is the widest dungeon less every cell that would close a loop, with E on the last cell.
func wideTree(side int) *dungeon.Dungeon {
	d := shapes.Widest(geometry.Cube(side), 0)
	cells, kept := []dungeon.Point{d.Start()}, map[dungeon.Point]bool{d.Start(): true}
	for head := 0; head < len(cells); head++ {
		for _, move := range geometry.Moves {
			next := cells[head].Add(move)
			if d.Open(next) && !kept[next] && len(where(geometry.Moves[:], func(m dungeon.Point) bool { return kept[next.Add(m)] })) == 1 {
				cells, kept[next] = append(cells, next), true
			}
		}
	}
	return carve(d.Size(), cells...)
}

// A comparison is the cost of a corridor and a tree of equally many cells, in cubes of one side.
type comparison struct {
	side, cells    int
	corridor, tree verdict.Reading
}

func (c *costLab) probeGrowth() []result.Note {
	enough := max(0.015, 5*c.meter.Noise())
	var now, small comparison // small is the largest in which the corridor finished, short of the judge's cube
	for _, side := range []int{7, 10, 14, 20, dungeon.JudgeSide} {
		tree := wideTree(side)
		now = comparison{side: side, cells: min(geometry.CountOpen(tree), longestCorridor(side)+1)}
		now.corridor, now.tree = c.measure(15*enough, corridor(side, now.cells-1)), c.measure(15*enough, tree)
		if now.corridor.Stopped == verdict.RE || now.tree.Stopped == verdict.RE {
			return nil
		}
		if side < dungeon.JudgeSide && !now.corridor.Slow() {
			small = now
		}
		if max(now.corridor.Load, now.tree.Load) >= enough {
			break
		}
	}
	reading := c.measure(15*enough, rockBox(geometry.Cube(now.side))).Load
	now.corridor.Load, now.tree.Load = max(now.corridor.Load-reading, 0), max(now.tree.Load-reading, 0)

	if now.tree.Load >= 0.01 && now.tree.Load > 4*(now.corridor.Load+c.meter.Noise()) {
		return guess(found("queue-cost", "each step costs as much as the queue is long",
			"a step costs more the longer the queue is: a branching tree of %s cells takes %s of its limit, but a corridor of as many, in which the queue holds one cell, %s",
			comma(now.cells), share(now.tree), share(now.corridor)),
			"the queue is sorted, searched, copied or shifted at each step")
	}
	if notes := c.probeRescans(small); notes != nil {
		return notes
	}
	if notes := c.probeQuadratic(now, reading); notes != nil {
		return notes
	}
	return c.probeRevisits(now, reading)
}

func share(r verdict.Reading) string {
	if r.Slow() {
		return "over " + percent(r.Load)
	}
	return percent(r.Load)
}

// probeRescans puts the same corridor in a larger box of rock, which adds nothing to search.
func (c *costLab) probeRescans(small comparison) []result.Note {
	if small.side == 0 {
		return nil
	}
	box := geometry.Cube(dungeon.JudgeSide)
	reading := c.measure(1, rockBox(box)).Load
	expected := 2*(reading+small.corridor.Load) + 3*c.meter.Noise() + 0.005
	padded := c.measure(2*expected, geometry.Pad(corridor(small.side, small.cells-1), box, dungeon.Point{}))
	if padded.Load < expected {
		return nil
	}
	when := "minute"
	if c.measure(padded.Load, geometry.Pad(wideTree(small.side), box, dungeon.Point{})).Load-reading > (padded.Load-reading)/2 {
		when = "step"
	}
	return guess(found("rescans", "it goes over the whole grid again and again",
		"each %s costs as much as the grid is large: a corridor of %s cells takes %s of its limit in a cube of side %d, and %s with rock around it up to %d",
		when, comma(small.cells), share(small.corridor), small.side, share(padded), dungeon.JudgeSide),
		"the whole grid is scanned or copied at each "+when+", where a queue would hold just the next cells")
}

// probeQuadratic shortens the corridor to a third, which divides a linear cost by 3 and a quadratic one by 9.
func (c *costLab) probeQuadratic(whole comparison, reading float64) []result.Note {
	if whole.corridor.Load < 0.01 {
		return nil
	}
	third := c.measure(whole.corridor.Load+reading, corridor(whole.side, whole.cells/3))
	if third.Load = max(third.Load-reading, 0); whole.corridor.Load < 4.5*(third.Load+c.meter.Noise()/2) {
		return nil
	}
	const id, cause = "quadratic", "each step costs more than the last"
	const observed = "a corridor of %s cells takes %s of its limit, a third of it %s, and a tree of as many cells with short routes %s"
	figures := []any{comma(whole.cells), share(whole.corridor), share(third), share(whole.tree)}
	if whole.tree.Load < whole.corridor.Load/4 {
		return guess(found(id, cause, "a step costs more the further it is from S: "+observed, figures...),
			"the route so far is copied or searched at each step, or all the marks are at each minute")
	}
	return guess(found(id, cause, "a step costs more the more cells it has visited: "+observed, figures...),
		"visited cells are kept in a list, which is searched for every neighbour; use a set or an array")
}

// probeRevisits sets open cubes, with their many routes, against the shapes that have one.
func (c *costLab) probeRevisits(single comparison, reading float64) []result.Note {
	control := max(single.corridor.Load, single.tree.Load)
	for _, side := range []int{int(math.Cbrt(float64(single.cells))), single.side} {
		size := geometry.Cube(side)
		// Even a quadratic cost would stay below this.
		expected := reading + max(0.02, 8*(control+c.meter.Noise())*max(1, float64(size.Cells())/float64(single.cells)))
		if expected > 0.6 {
			return nil
		}
		if cube := c.measure(expected, geometry.Hollow(size).Dungeon(dungeon.Point{}, geometry.FarCorner(size))); cube.Load >= expected {
			return guess(found("revisits", revisitsCause,
				"it goes over cells again and again: an open cube of %s cells, with many routes, takes %s of its limit, but a corridor or a tree of %s, with one route, %s",
				comma(size.Cells()), share(cube), comma(single.cells), percent(control)),
				"a depth-first search that starts again wherever it finds a shorter way; search breadth first")
		}
	}
	return nil
}
