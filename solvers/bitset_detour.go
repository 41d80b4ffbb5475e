package solvers

// The detour form of the bitset search is Hadlock's algorithm, a word at a time. A move
// either nears the goal or takes a step away that must be made up, so a route takes
//
//	the distance through no rock + 2 × its steps away
//
// minutes. Round n reaches the cells that need n steps away. Within a round the order
// does not matter, so it fills a row at once and dives for the goal. In open space that
// visits a few words where a frontier would cross them all. Among thick rock it gains
// nothing, and gives up.

import (
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// A bitsetSpot is some cells of one word, with the word's place.
type bitsetSpot struct {
	cells            uint64
	level, row, word int16
}

type bitsetDetour struct {
	size    dungeon.Size
	goal    dungeon.Point
	unseen  []uint64     // laid out as the dungeon's bits
	waiting []bitsetSpot // a stack; some of its cells may be rock, or seen
	reached []bitsetSpot // in this round
}

// A bitsetBudget says when the detour form gives up. It is counted in cells.
type bitsetBudget struct {
	leastOpen int // in the dungeon, for the form to be tried at all
	price     int // of a visit: the cells that a frontier would reach in the same time
	credit    int // to start with; a visit earns the cells that it reaches, less its price, which it pays again to step away
}

// solve searches from E to S, since a walk from S has already shown that S is not shut in.
// It gives up when its credit is spent, or a round has outgrown the grid.
func (s *bitsetDetour) solve(d *dungeon.Dungeon, budget bitsetBudget) (answer dungeon.Answer, solved bool) {
	if bitsetEstimateCells(d.Bits()) < budget.leastOpen {
		return 0, false
	}
	from := d.Exit()
	s.size, s.goal = d.Size(), d.Start()
	s.unseen = append(s.unseen[:0], d.Bits()...)
	s.waiting = append(s.waiting[:0], bitsetSpotOf(from))
	goal := bitsetSpotOf(s.goal)
	for minutes := from.Distance(s.goal); len(s.waiting) > 0; minutes += 2 {
		for s.reached = s.reached[:0]; len(s.waiting) > 0; {
			if budget.credit <= 0 || len(s.reached) > len(s.unseen) {
				return 0, false
			}
			if cells := s.visit(); cells > 0 {
				budget.credit += cells - budget.price
			}
			if *s.word(goal)&goal.cells == 0 {
				return dungeon.Answer(minutes), true
			}
		}
		if budget.credit -= budget.price * len(s.reached); budget.credit <= 0 {
			return 0, false
		}
		s.stepAway()
	}
	return dungeon.Trapped, true
}

// bitsetEstimateCells counts a sample of the words, by a stride that divides few sides.
func bitsetEstimateCells(words []uint64) (cells int) {
	const stride = 13
	for i := 0; i < len(words); i += stride {
		cells += stride * bits.OnesCount64(words[i])
	}
	return cells
}

func bitsetSpotOf(p dungeon.Point) bitsetSpot {
	return bitsetSpot{1 << (p.Col & 63), int16(p.Level), int16(p.Row), int16(p.Col >> 6)}
}

func (s *bitsetDetour) word(at bitsetSpot) *uint64 {
	return &s.unseen[(int(at.level)*s.size.Rows+int(at.row))*((s.size.Cols+63)>>6)+int(at.word)]
}

// push puts on the stack those cells of a spot that are still unseen.
func (s *bitsetDetour) push(at bitsetSpot) {
	if at.cells &= *s.word(at); at.cells != 0 {
		s.waiting = append(s.waiting, at)
	}
}

// visit takes the top of the stack, fills its row toward the goal, and pushes the words nearer the goal.
// It returns the number of cells that it reached.
func (s *bitsetDetour) visit() int {
	at := s.waiting[len(s.waiting)-1]
	s.waiting = s.waiting[:len(s.waiting)-1]
	unseen := s.word(at)
	if at.cells &= *unseen; at.cells == 0 {
		return 0
	}
	column := s.goal.Col - 64*int(at.word)
	before := uint64(1)<<max(column, 0) - 1
	after := ^uint64(0) << max(column+1, 0)
	at.cells = bitsetFillUp(at.cells, *unseen&^after) | bitsetFillDown(at.cells, *unseen&^before)
	*unseen ^= at.cells
	s.reached = append(s.reached, at)

	// The axis with more to go is pushed last, and so tried first. That keeps the dive off
	// the goal's own level and row, where it would have fewer ways on.
	levels, rows := int16(s.goal.Level)-at.level, int16(s.goal.Row)-at.row
	first := bitsetSpot{at.cells, at.level + max(-1, min(levels, 1)), at.row, at.word}
	second := bitsetSpot{at.cells, at.level, at.row + max(-1, min(rows, 1)), at.word}
	if max(levels, -levels) < max(rows, -rows) {
		first, second = second, first
	}
	s.push(second)
	s.push(first)
	if column < 0 {
		s.push(bitsetSpot{at.cells << 63, at.level, at.row, at.word - 1})
	} else if column > 63 {
		s.push(bitsetSpot{at.cells >> 63, at.level, at.row, at.word + 1})
	}
	return bits.OnesCount64(at.cells)
}

// stepAway pushes all that lies next to the round's cells. No move toward the goal is left.
func (s *bitsetDetour) stepAway() {
	words := dungeon.Size{Levels: s.size.Levels, Rows: s.size.Rows, Cols: s.size.RowWords()}
	for _, at := range s.reached {
		for _, next := range [bitsetFanOut]bitsetSpot{
			{at.cells, at.level - 1, at.row, at.word}, {at.cells, at.level + 1, at.row, at.word},
			{at.cells, at.level, at.row - 1, at.word}, {at.cells, at.level, at.row + 1, at.word},
			{at.cells << 63, at.level, at.row, at.word - 1}, {at.cells >> 63, at.level, at.row, at.word + 1},
			{at.cells<<1 | at.cells>>1, at.level, at.row, at.word},
		} {
			if words.Contains(dungeon.Point{Level: int(next.level), Row: int(next.row), Col: int(next.word)}) {
				s.push(next)
			}
		}
	}
}

// bitsetFillUp extends each cell to the top of its run of open bits. A carry runs just so far.
func bitsetFillUp(cells, open uint64) uint64 {
	cells &= open
	return (open+cells^open)&open | cells
}

// bitsetFillDown extends each cell to the bottom of its run, by steps that double.
func bitsetFillDown(cells, open uint64) uint64 {
	cells &= open
	cells, open = cells|cells>>1&open, open&(open>>1)
	cells, open = cells|cells>>2&open, open&(open>>2)
	cells, open = cells|cells>>4&open, open&(open>>4)
	cells, open = cells|cells>>8&open, open&(open>>8)
	cells, open = cells|cells>>16&open, open&(open>>16)
	return cells | cells>>32&open
}
