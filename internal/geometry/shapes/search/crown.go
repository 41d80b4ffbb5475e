package main

// The layer search anneals a tree. A cell's height is the number of minutes from it to
// the wide layer, so the leaves have height 0 and S is the highest. Only the trunk, of
// height 3 and up, is searched. The best crown for a trunk follows from it: every cell
// beside height 3 gets height 2, and so on down, unless it touches something higher.
// Counts of neighbours keep the crown up to date, so a move costs only the cells near it.

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

const (
	rock      = -1
	trunkFoot = 3
)

// A treePlan is the first trunk and the schedule of one annealing run.
type treePlan struct {
	seed   uint64
	sweeps int
	odds   schedule // in 1,000, of accepting the loss of a leaf
	root   dungeon.Point
	arms   []int // of the first trunk, an H-tree that forks along each axis at each length
	reach  int   // height at the tips of the first trunk
}

type tree struct {
	height [paddedCells]int8
	inside [paddedCells]bool
	// beside counts a cell's neighbours of height 1, 2, 3 and more, in four bits each.
	beside [paddedCells]uint16
	leaves int
	rng    rng
}

func countOne(height int8) uint16 {
	if height < 1 {
		return 0
	}
	return 1 << (4 * (min(height, trunkFoot+1) - 1))
}

// crownHeight returns the height that its neighbours give to a cell outside the trunk.
func (t *tree) crownHeight(cell int) int8 {
	switch beside := t.beside[cell]; {
	case beside == 0 || beside >= countOne(trunkFoot+1) || !t.inside[cell]:
		return rock
	case beside >= countOne(3):
		return 2
	case beside >= countOne(2):
		return 1
	}
	return 0
}

// set changes the height of a cell and regrows the crown around it.
func (t *tree) set(cell int, height int8) {
	old := t.height[cell]
	t.height[cell] = height
	if old == 0 {
		t.leaves--
	}
	if height == 0 {
		t.leaves++
	}
	change := countOne(height) - countOne(old)
	if change == 0 {
		return
	}
	for _, step := range &steps {
		t.beside[cell+step] += change
	}
	for _, step := range &steps {
		if next := cell + step; t.height[next] < trunkFoot {
			if grown := t.crownHeight(next); grown != t.height[next] {
				t.set(next, grown)
			}
		}
	}
}

// graftHeight returns the height at which cell can join the trunk without making a short
// cut, or rock.
func (t *tree) graftHeight(cell int) int8 {
	highest, lowest := int8(rock), int8(127)
	for _, step := range &steps {
		if height := t.height[cell+step]; height >= trunkFoot {
			highest, lowest = max(highest, height), min(lowest, height)
		}
	}
	if highest <= trunkFoot || lowest < highest-2 {
		return rock
	}
	return highest - 1
}

// isRemovable reports whether every trunk cell below this one has another parent.
func (t *tree) isRemovable(cell int) bool {
	height := t.height[cell]
	for _, down := range &steps {
		if height == trunkFoot || t.height[cell+down] != height-1 {
			continue
		}
		parents := 0
		for _, up := range &steps {
			if t.height[cell+down+up] == height {
				parents++
			}
		}
		if parents == 1 {
			return false
		}
	}
	return true
}

func (t *tree) prune(cell int) { t.set(cell, t.crownHeight(cell)) }

// try adds a cell to the trunk or takes it out.
func (t *tree) try(cell, odds int) {
	before := t.leaves
	if height := t.height[cell]; height >= trunkFoot {
		if t.isRemovable(cell) {
			if t.prune(cell); !t.rng.accepts(before-t.leaves, odds) {
				t.set(cell, height)
			}
		}
	} else if height := t.graftHeight(cell); height != rock {
		if t.set(cell, height); !t.rng.accepts(before-t.leaves, odds) {
			t.prune(cell)
		}
	}
}

// plant lays the forks of an H-tree from the given one on, below cell.
func (t *tree) plant(cell int, arms []int, fork int) {
	if fork == 3*len(arms) {
		return
	}
	for _, step := range steps[fork%3*2:][:2] {
		tip := cell
		for range arms[fork/3] {
			t.set(tip+step, t.height[tip]-1)
			tip += step
		}
		t.plant(tip, arms, fork+1)
	}
}

// annealTree returns the tree as the run leaves it.
func annealTree(size dungeon.Size, plan treePlan) *tree {
	t := &tree{rng: newRNG(plan.seed)}
	for cell := range t.height {
		t.height[cell] = rock
	}
	cells := cellsOf(size)
	for _, cell := range cells {
		t.inside[cell] = true
	}
	root, height := cellAt(plan.root), plan.reach
	for _, arm := range plan.arms {
		height += 3 * arm
	}
	t.set(root, int8(height))
	t.plant(root, plan.arms, 0)
	for sweep := range plan.sweeps {
		odds := plan.odds.at(sweep, plan.sweeps)
		for _, cell := range cells {
			// Skipping cells at random keeps the sweep from favouring a direction.
			if t.beside[cell] >= countOne(trunkFoot+1) && cell != root && t.rng.below(4) != 0 {
				t.try(cell, odds)
			}
		}
	}
	return t
}

func (t *tree) isOpen(p dungeon.Point) bool { return t.height[cellAt(p)] != rock }
