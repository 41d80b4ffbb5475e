package bugs

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// search is breadth-first search, until a quirk makes it something else.
// It returns the minutes to E, or noRoute.
func (p *program) search() int {
	moves := p.moves
	if moves == nil {
		moves = reshape.Moves[:]
	}
	p.enqueue(p.start, int(p.minutes[p.index(p.start)]), fromStart)
	if p.meet != nil {
		p.enqueue(p.exit, 0, fromExit)
	}

	for pops := 0; p.queue.length() > 0; pops++ {
		here, minutes, side := p.queue.pop()
		if p.marking == markOnVisit && p.marks[p.index(here)] != unmarked {
			continue
		}
		if p.marking == markOnPop || p.marking == markOnVisit {
			p.marks[p.index(here)] = side
		}
		if p.countPops {
			minutes = pops
		}
		if here == p.exit && p.meet == nil && p.marking != markIfShorter {
			return minutes
		}

		for _, move := range moves {
			next, allowed := p.step(here, move)
			if allowed && p.meet != nil && p.marks[p.index(next)] == fromStart+fromExit-side {
				return p.meet(minutes)
			}
			if !allowed || !p.isNew(next, minutes+1) {
				continue
			}
			p.enqueue(next, minutes+1, side)
			if p.shareCounter {
				minutes++
			}
		}

		p.stepsLeft -= len(moves)
		if p.marking == markInList {
			p.stepsLeft -= len(moves) * p.queue.pushes / 2
		}
		switch {
		case p.stepsLeft < 0:
			return p.stop(verdict.TLE, "too many steps")
		case p.queue.length() > p.queueRoom:
			return p.stop(verdict.MLE, "too many cells queued")
		case p.queueSlots > 0 && p.queue.pushes > p.queueSlots:
			return p.stop(verdict.RE, "index out of range")
		case p.callDepth > 0 && minutes >= p.callDepth:
			return p.stop(verdict.RE, "recursion too deep")
		}
	}

	if p.marking == markIfShorter && p.marks[p.index(p.exit)] != unmarked {
		return int(p.minutes[p.index(p.exit)])
	}
	return noRoute
}

// step returns where a move leads, and whether the program takes it.
func (p *program) step(from, move dungeon.Point) (dungeon.Point, bool) {
	to, bounds := from.Add(move), p.size
	if p.wrap != nil {
		to = p.wrap(p.size, to)
	}
	if p.bounds != nil {
		bounds = p.bounds(p.size)
	}
	inArrays := p.space.Contains(to.Add(dungeon.Point{Level: 1, Row: 1, Col: 1}))
	if !inArrays || !p.trustBorder && !bounds.Contains(to) || min(to.Level, to.Row, to.Col) < p.firstIndex {
		return to, false
	}
	switch cell := p.cells[p.index(to)]; cell {
	case 0:
		return to, false
	case '#':
		return to, p.ladders && move.Level != 0
	default:
		return to, cell != 'E' || !p.exitBlocked
	}
}

func (p *program) isNew(at dungeon.Point, minutes int) bool {
	if p.infinity > 0 && minutes >= p.infinity {
		return false
	}
	cell := p.index(at)
	return p.marks[cell] == unmarked || p.marking == markIfShorter && minutes < int(p.minutes[cell])
}

func (p *program) enqueue(at dungeon.Point, minutes int, side mark) {
	if p.marking == markOnPush || p.marking == markIfShorter || p.marking == markInList {
		p.marks[p.index(at)] = side
	}
	p.minutes[p.index(at)] = int32(minutes)
	p.queue.push(at, minutes, side, p.exit)
}
