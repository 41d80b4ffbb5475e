package main

// The corridor search anneals a set of paths that do not touch, not a single path: a
// single path can only change at its ends, while a set can be cut and rejoined anywhere.
// Each path is penalised, and the penalty grows until one is left.
//
// From solid rock this freezes at about 44% open. So a large box starts from a lattice
// of staircases that is half open, and the annealing only has to tie the strands
// together near the faces. Straight columns are as dense, but cannot turn until their
// neighbours have ended, and stay in dozens of pieces.

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// A corridorPlan is the schedule of one annealing run.
type corridorPlan struct {
	seed      uint64
	sweeps    int
	odds      schedule // in 1,000, of accepting the loss of half a cell
	penalty   schedule // for each path, in half cells
	followEnd int      // moves tried at each end of a path in a sweep
	start     func(dungeon.Point) bool
}

func staircases(p dungeon.Point) bool { return (p.Level+2*p.Row+3*p.Col)%4 < 2 }

func solidRock(dungeon.Point) bool { return false }

// paths is a set of open cells in which none has three open neighbours and there is no cycle.
type paths struct {
	inside, open [paddedCells]bool
	degree       [paddedCells]int8 // open neighbours
	cells, edges int
	flipped      []int // by the move being tried
	rng          rng
}

func (p *paths) count() int { return p.cells - p.edges }

func (p *paths) toggle(cell int) {
	change := 1
	if p.open[cell] {
		change = -1
	}
	p.open[cell] = !p.open[cell]
	p.cells += change
	p.edges += change * int(p.degree[cell])
	for _, step := range &steps {
		p.degree[cell+step] += int8(change)
	}
}

func (p *paths) flip(cell int) {
	p.toggle(cell)
	p.flipped = append(p.flipped, cell)
}

// trim closes random neighbours of cell, never spared, until it has only two.
func (p *paths) trim(cell, spared int) {
	for p.degree[cell] > 2 {
		if next := cell + steps[p.rng.below(6)]; p.open[next] && next != spared {
			p.flip(next)
		}
	}
}

// try closes the end of a path, or opens a cell and closes whatever is in its way.
func (p *paths) try(cell, odds, penalty int) {
	before := 2*p.cells - penalty*p.count()
	p.flipped = p.flipped[:0]
	p.flip(cell)
	if p.open[cell] {
		p.trim(cell, cell)
		for _, step := range &steps {
			if p.open[cell+step] {
				p.trim(cell+step, cell)
			}
		}
	}
	if !p.rng.accepts(before-(2*p.cells-penalty*p.count()), odds) || p.closedCycle(cell) {
		for _, flipped := range p.flipped {
			p.toggle(flipped)
		}
	}
}

func (p *paths) isEnd(cell int) bool { return p.open[cell] && p.degree[cell] == 1 }

// followEnd tries moves around the end of a path and follows it as it wanders. Paths join
// only when two ends meet, and sweeps alone move the last few ends too slowly.
func (p *paths) followEnd(end, tries, odds, penalty int) {
	for range tries {
		cell := end + steps[p.rng.below(6)]
		if p.open[cell] {
			cell = end
		}
		if !p.inside[cell] {
			continue
		}
		p.try(cell, odds, penalty)
		if end = p.endNearMove(end); end == 0 {
			return
		}
	}
}

// endNearMove returns end if it still is one, else an end that the last move made, or 0.
func (p *paths) endNearMove(end int) int {
	if p.isEnd(end) {
		return end
	}
	for _, cell := range p.flipped {
		if p.isEnd(cell) {
			return cell
		}
		for _, step := range &steps {
			if p.isEnd(cell + step) {
				return cell + step
			}
		}
	}
	return 0
}

// closedCycle reports whether the move that flipped cell made a cycle.
func (p *paths) closedCycle(cell int) bool {
	if !p.open[cell] || p.degree[cell] != 2 || p.turnedCorner(cell) {
		return false
	}
	for from, at := cell, p.onward(cell, cell); at != 0; from, at = at, p.onward(from, at) {
		if at == cell {
			return true
		}
	}
	return false
}

// turnedCorner spots the commonest move, in which cell replaces the opposite corner of
// a square. It cannot make a cycle, so the long walk is spared.
func (p *paths) turnedCorner(cell int) bool {
	one := p.onward(cell, cell)
	other := p.onward(one, cell)
	return len(p.flipped) == 2 && p.flipped[1] == one+other-cell
}

// onward returns an open neighbour of at other than from, or 0 at the end of a path.
func (p *paths) onward(from, at int) int {
	for _, step := range &steps {
		if p.open[at+step] && at+step != from {
			return at + step
		}
	}
	return 0
}

// annealCorridor replaces best with any longer single path that the run meets.
func annealCorridor(size dungeon.Size, plan corridorPlan, best *paths) {
	p := &paths{rng: newRNG(plan.seed)}
	cells := cellsOf(size)
	for index, cell := range cells {
		p.inside[cell] = true
		if plan.start(size.Point(index)) {
			p.toggle(cell)
		}
	}
	for sweep := range plan.sweeps {
		odds, penalty := plan.odds.at(sweep, plan.sweeps), plan.penalty.at(sweep, plan.sweeps)
		for _, cell := range cells {
			// Moves in the middle of a path or of the lattice nearly always fail.
			if p.degree[cell] > 3 || p.open[cell] && p.degree[cell] == 2 {
				continue
			}
			p.try(cell, odds, penalty)
			if p.isEnd(cell) {
				p.followEnd(cell, plan.followEnd, odds, penalty)
			}
			if p.cells > best.cells && p.count() == 1 {
				*best = *p
			}
		}
	}
}

func (p *paths) isOpen(at dungeon.Point) bool { return p.open[cellAt(at)] }

// end returns the first cell, in reading order, at which a path stops.
func (p *paths) end(size dungeon.Size) dungeon.Point {
	for _, cell := range cellsOf(size) {
		if p.isEnd(cell) {
			return pointAt(cell)
		}
	}
	panic("the search left no single path in " + size.String())
}
