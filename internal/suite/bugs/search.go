package bugs

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// search is a breadth-first search, as changed by the quirks.
// It returns the minutes to E, or noRoute.
func (p *program) search() int {
	moves, bounds := p.moves, p.checkedBounds()
	if moves == nil {
		moves = geometry.Moves[:]
	}
	p.enqueue(p.start, int(p.minutes[p.index(p.start)]), fromStart)
	if p.meet != nil {
		p.enqueue(p.exit, 0, fromExit)
	}

	for pops := 0; p.queue.length > 0; pops++ {
		here, minutes, side := p.queue.pop()
		if p.marking == markOnVisit && p.marks[p.index(here)] != unmarked {
			continue
		}
		if p.marking == markOnPop || p.marking == markOnVisit {
			p.setMark(p.index(here), side)
		}
		if p.countPops {
			minutes = pops
		}
		if here == p.exit && p.meet == nil && p.marking != markIfShorter {
			return minutes
		}

		for _, move := range moves {
			next := here.Add(move)
			if p.wrap != nil {
				next = p.wrap(p.size, next)
			}
			cell := p.index(next)
			if !bounds.Contains(next) || !p.isPassable(cell, move) || p.firstIndex > 0 && p.leastIndex(next) < p.firstIndex {
				continue
			}
			if p.meet != nil && p.marks[cell] == fromStart+fromExit-side {
				return p.meet(minutes)
			}
			if !p.isNew(cell, minutes+1) {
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
		case p.queue.length > p.queue.room:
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

func (p *program) leastIndex(at dungeon.Point) int {
	if p.flat {
		return min(at.Row, at.Col)
	}
	return min(at.Level, at.Row, at.Col)
}

// checkedBounds returns the box that the bounds checks allow.
func (p *program) checkedBounds() dungeon.Size {
	switch {
	case p.trustBorder:
		return dungeon.Size{Levels: p.space.Levels - 1, Rows: p.space.Rows - 1, Cols: p.space.Cols - 1}
	case p.bounds != nil:
		// Wrong bounds may reach cells that were not read. They count as rock.
		wrong := p.bounds(p.size)
		if p.flat {
			wrong.Levels = 1
		}
		return dungeon.Size{Levels: min(wrong.Levels, p.size.Levels), Rows: min(wrong.Rows, p.size.Rows), Cols: min(wrong.Cols, p.size.Cols)}
	}
	return p.size
}

func (p *program) isPassable(cell int, move dungeon.Point) bool {
	switch text := p.cells[cell]; text {
	case 0:
		return false
	case '#':
		return p.climbsRock && move.Level != 0
	default:
		return text != 'E' || !p.exitBlocked
	}
}

func (p *program) isNew(cell, minutes int) bool {
	if p.infinity > 0 && minutes >= p.infinity {
		return false
	}
	return p.marks[cell] == unmarked || p.marking == markIfShorter && minutes < int(p.minutes[cell])
}

func (p *program) enqueue(at dungeon.Point, minutes int, side mark) {
	cell := p.index(at)
	if p.marking == markOnPush || p.marking == markIfShorter || p.marking == markInList {
		p.setMark(cell, side)
	}
	p.minutes[cell] = int32(minutes)
	p.queue.push(at, minutes, side)
}
