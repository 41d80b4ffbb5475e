package diagnose

// These probes explain a cost that grows too fast. They compare shapes with equally many cells:
//
//	                 queue   minutes   routes
//	corridor         1       many      1
//	tree             long    few       1
//	open cube        long    few       many
//
// A busy machine can stretch a CPU time by half, so each test has a margin of two on either side.

import (
	"fmt"
	"math"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// staircase runs diagonally across one level. If forked, there are two ways round each of its steps.
func (s space) staircase(steps int, forked bool) *dungeon.Dungeon {
	cells := []dungeon.Point{{}}
	for i := range steps {
		if forked {
			cells = append(cells, point(0, i+1, i))
		}
		cells = append(cells, point(0, i, i+1), point(0, i+1, i+1))
	}
	return s.padded(carve(geometry.SizeOf([3]int{1, steps + 1, steps + 1}), cells...))
}

// probeExponential needs no timing: no polynomial search notices 88 cells, and no exponential one gets through them.
func (c *costLab) probeExponential() Findings {
	const forks = dungeon.JudgeSide - 1
	if !c.hangs(c.staircase(forks, true)) || !c.isInstant(c.staircase(forks, false)) || !c.isInstant(c.staircase(4, true)) {
		return nil
	}
	return found("revisits", mistake.LateMark,
		"its cost grows exponentially, with the number of routes: a corridor that forks and rejoins %d times (%d cells) is too much for it, "+
			"but the same corridor without forks, or with 4, takes no time", forks, 3*forks+1).or(mistake.Marks)
}

// wideTree is the widest dungeon less every cell that would close a loop, with no way out if the problem allows that.
func (l *lab) wideTree(size dungeon.Size) *dungeon.Dungeon {
	d := shapes.Widest(size, 0)
	if l.problem.Corners {
		d = l.generate(1, gen.Options{Size: size, Families: []string{"widest"}})[0]
	}
	cells, kept := []dungeon.Point{d.Start()}, map[dungeon.Point]bool{d.Start(): true}
	for head := 0; head < len(cells); head++ {
		for _, move := range geometry.Moves {
			next := cells[head].Add(move)
			if d.Open(next) && !kept[next] && len(where(geometry.Moves[:], func(m dungeon.Point) bool { return kept[next.Add(m)] })) == 1 {
				cells, kept[next] = append(cells, next), true
			}
		}
	}
	if l.problem.Reachable {
		return l.padded(carve(d.Size(), append(cells, oracle.Certify(d).Path...)...))
	}
	return l.padded(sealed(carve(d.Size(), cells...), cells[len(cells)-1]))
}

// A comparison is the cost of a corridor and a tree of equally many cells, in one size.
type comparison struct {
	size           dungeon.Size
	cells          int
	corridor, tree float64 // beyond reading
	reading        float64
}

// cost measures as many copies of a file as it took dungeons to pass the limit. A crash spoils the comparison.
func (c *costLab) cost(share float64, file ...*dungeon.Dungeon) float64 {
	r := c.measure(share, slices.Repeat(file, min(len(c.test.Dungeons), plan.FullSizeDungeons))...)
	c.broken = c.broken || r.Stopped == verdict.RE
	return r.Load
}

// leastCost repeats a measurement that is small enough for noise to matter, which only ever adds to it.
func (c *costLab) leastCost(share float64, file ...*dungeon.Dungeon) float64 {
	least := c.cost(share, file...)
	for tries := 1; tries < 3 && least > c.meter.Noise()/2 && least < 6*c.meter.Noise(); tries++ {
		least = min(least, c.cost(share, file...))
	}
	return least
}

// ratio divides two costs, without trusting the smaller one below the noise.
func (c *costLab) ratio(larger, smaller float64) int {
	return int(larger / (max(smaller, 0) + c.meter.Noise()/2))
}

// probeGrowth compares the shapes in ever larger cubes. If the first comparison that can be
// measured shows nothing, noise may have hidden it, so the next size gets a turn.
func (c *costLab) probeGrowth() Findings {
	enough, turns := max(0.03, 12*c.meter.Noise()), 2
	// The widest dungeon of side 30 has so many loops that its tree is narrow.
	sides := []int{10, 14, 19, 24, 28}
	for i, side := range sides {
		size := c.likeCube(side)
		tree := c.wideTree(size)
		at := comparison{size: size, cells: min(geometry.CountOpen(tree), c.longestCorridor(size))}
		at.corridor, at.tree = c.cost(8*enough, c.corridor(size, at.cells)), c.cost(8*enough, tree)
		if max(at.corridor, at.tree) < enough && i < len(sides)-1 {
			continue
		}
		turns--
		if findings := c.explainComparison(at, 8*enough); findings != nil || turns == 0 || max(at.corridor, at.tree) > 4*enough {
			return findings
		}
	}
	return nil
}

func (c *costLab) explainComparison(at comparison, share float64) Findings {
	at.reading = c.leastCost(share, c.fitted(rockBox(at.size)))
	at.corridor, at.tree = at.corridor-at.reading, at.tree-at.reading
	for _, p := range []func(comparison) Findings{c.probeQueueCost, c.probeRescans, c.probeQuadratic, c.probeRevisits} {
		if findings := p(at); findings != nil {
			if file := c.test.Dungeons; len(file) > 1 && all(file, file[0].Equal) {
				findings[0].Text += fmt.Sprintf(". The input is one costly dungeon, %d times over", len(file))
			}
			return findings
		}
	}
	return nil
}

func (c *costLab) probeQueueCost(at comparison) Findings {
	times := c.ratio(at.tree, max(at.corridor, at.reading/2))
	if times < 4 || at.tree < 0.01 {
		return nil
	}
	return found("queue-cost", mistake.SlowQueue,
		"a step costs more the longer the queue is: a branching tree of %s cells costs it at least %d times as much as a corridor of as many, in which the queue holds one cell",
		comma(at.cells), times)
}

// probeRescans puts one corridor in a box of ten times the volume, which adds nothing to search.
func (c *costLab) probeRescans(at comparison) Findings {
	const most = 0.2
	box, side := c.largest(), min(at.size.Cols*3/4, 14)
	if c.problem.Flat() {
		side = min(box.Rows, box.Cols) / 3
	}
	if side < leastSide/2 || c.problem.Corners || c.problem.Border {
		return nil
	}
	small := c.corridor(c.cube(side), c.longestCorridor(c.cube(side)))
	tight, reading := c.cost(most, small), c.cost(most, rockBox(box))
	if tight >= most || reading >= most {
		return nil
	}
	threshold, padded := 2.2*(tight+reading)+6*c.meter.Noise(), math.Inf(1)
	for range 2 { // one run could be stretched
		if padded = min(padded, c.cost(1.5*threshold, geometry.Pad(small, box, dungeon.Point{}))); padded < threshold {
			return nil
		}
	}
	when := "step"
	if at.tree < at.corridor/3 {
		when = "minute"
	}
	return found("rescans", mistake.Rescans,
		"each %s costs as much as the grid is large: a corridor of %s cells costs it at least %d times as much in a cube of side %d as in one of %d, though only rock is added",
		when, comma(geometry.CountOpen(small)), max(2, c.ratio(padded-reading, tight)), box.LongestSide(), side)
}

// probeQuadratic shortens the corridor to a sixth, which divides a linear cost by 6 and a quadratic one by 36.
func (c *costLab) probeQuadratic(at comparison) Findings {
	if at.corridor < max(0.01, 6*c.meter.Noise()) {
		return nil
	}
	copies := 6 // one sixth alone costs little more than the noise
	if c.oneCase() {
		copies = 1
	}
	costOfCopies := func(d *dungeon.Dungeon) float64 {
		return c.leastCost(at.corridor+float64(copies)*at.reading, slices.Repeat([]*dungeon.Dungeon{d}, copies)...)
	}
	sixths, reading := costOfCopies(c.corridor(at.size, at.cells/6)), costOfCopies(c.fitted(rockBox(at.size)))
	if c.ratio(float64(copies)*at.corridor, max(sixths-reading, reading/2)) <= 12 {
		return nil
	}
	const id = "quadratic"
	observed := fmt.Sprintf("a corridor of %s cells costs it over 12 times as much as a sixth of it", comma(at.cells))
	if at.tree < at.corridor/4 {
		return found(id, mistake.SlowStep, "a step costs more the further it is from S: %s, while a tree of as many cells, with short routes, is cheap", observed)
	}
	return found(id, mistake.MarksInList, "a step costs more the more cells it has visited: %s, and a tree of as many cells is slow too", observed).or(mistake.SlowStep)
}

// probeRevisits sets open cubes, with their many routes, against the shapes that have one.
func (c *costLab) probeRevisits(at comparison) Findings {
	control := max(at.corridor, at.tree, 0)
	for _, size := range []dungeon.Size{c.likeCube(int(math.Cbrt(float64(at.cells)))), at.size} {
		// Even a quadratic cost would stay below this.
		threshold := at.reading + max(0.02, 8*(control+c.meter.Noise())*max(1, float64(size.Cells())/float64(at.cells)))
		if threshold > 0.6 {
			return nil
		}
		if cube := c.cost(threshold, c.padded(geometry.Hollow(size).Dungeon(dungeon.Point{}, geometry.FarCorner(size)))); cube >= threshold {
			return found("revisits", mistake.LateMark,
				"it goes over cells again and again: an open cube of %s cells, with many routes, costs it at least %d times as much as a corridor or a tree of %s, with one",
				comma(size.Cells()), c.ratio(cube-at.reading, control), comma(at.cells)).or(mistake.Marks, mistake.SearchOrder).
				seeing("it searches the same cells again and again", "enter each cell only once, the nearest first")
		}
	}
	return nil
}
