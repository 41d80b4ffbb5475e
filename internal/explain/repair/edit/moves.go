package edit

import (
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// wrongMoveTable mends the one move that keeps a table, or a list for each axis, from holding them all.
func wrongMoveTable(p *proposer, _ *syntax.Statement) {
	moveCount := 2 * p.axes
	var lists [][]int // the tokens of the numbers
	for _, v := range p.variables {
		var numbers []int
		for i := v.Value.From; i < v.Value.To; i++ {
			if value, _, found := p.integerAt(i); found && -2 <= value && value <= 2 {
				numbers = append(numbers, i)
			}
		}
		switch len(numbers) {
		case p.axes * moveCount:
			p.completeMoves(func(move, axis int) int { return numbers[p.axes*move+axis] })
			p.completeMoves(func(move, axis int) int { return numbers[moveCount*axis+move] })
		case moveCount:
			if lists = append(lists, numbers); len(lists) >= p.axes {
				p.completeMoves(func(move, axis int) int { return lists[len(lists)-p.axes+axis][move] })
			}
		}
	}
}

func (p *proposer) completeMoves(tokenOf func(move, axis int) int) {
	moves := make([][3]int, 2*p.axes)
	copies := map[[3]int]int{}
	for move := range moves {
		for axis := range p.axes {
			moves[move][axis], _, _ = p.integerAt(tokenOf(move, axis))
		}
		copies[moves[move]]++
	}
	right := [][3]int{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}[:len(moves)]
	missing := slices.DeleteFunc(slices.Clone(right), func(m [3]int) bool { return copies[m] > 0 })
	if len(missing) != 1 {
		return
	}
	for move, steps := range moves {
		if copies[steps] == 1 && slices.Contains(right, steps) {
			continue
		}
		var edits []Edit
		for axis, step := range missing[0][:p.axes] {
			if _, at, _ := p.integerAt(tokenOf(move, axis)); step != steps[axis] {
				edits = append(edits, p.replace(at, strconv.Itoa(step)))
			}
		}
		change := p.spellOut(edits) + " in the " + humanize.Ordinal(move+1) + " move"
		p.add(mistake.Moves, evident/2*float64(len(edits)), tokenOf(move, 0), change, edits...)
	}
}
