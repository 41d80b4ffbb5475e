package edit

import (
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// stepsIn returns the tokens of the numbers in a variable's value that could be steps.
func (p *proposer) stepsIn(v *syntax.Variable) (numbers []int) {
	for i := v.Value.From; i < v.Value.To; i++ {
		if value, _, found := p.integerAt(i); found && -2 <= value && value <= 2 {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// longestMoveTable returns the most steps that one table holds.
func (p *proposer) longestMoveTable() (most int) {
	for v, isTable := range p.moveTables {
		if isTable {
			most = max(most, len(p.stepsIn(v)))
		}
	}
	return most
}

// wrongMoveTable mends the one move that keeps a table, or a list for each axis, from holding them all.
// A table may have only the moves within a level.
func wrongMoveTable(p *proposer, _ *syntax.Statement) {
	for axes := 2; axes <= p.axes; axes++ {
		moveCount := 2 * axes
		var lists [][]int
		for _, v := range p.variables {
			switch numbers := p.stepsIn(v); len(numbers) {
			case axes * moveCount:
				p.completeMoves(axes, func(move, axis int) int { return numbers[axes*move+axis] })
				p.completeMoves(axes, func(move, axis int) int { return numbers[moveCount*axis+move] })
			case moveCount:
				if lists = append(lists, numbers); len(lists) >= axes {
					p.completeMoves(axes, func(move, axis int) int { return lists[len(lists)-axes+axis][move] })
				}
			}
		}
	}
}

func (p *proposer) completeMoves(axes int, tokenOf func(move, axis int) int) {
	moves := make([][3]int, 2*axes)
	copies := map[[3]int]int{}
	for move := range moves {
		for axis := range axes {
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
		for axis, step := range missing[0][:axes] {
			if _, at, _ := p.integerAt(tokenOf(move, axis)); step != steps[axis] {
				edits = append(edits, p.replace(at, strconv.Itoa(step)))
			}
		}
		change := p.spellOut(edits) + " in the " + humanize.Ordinal(move+1) + " move"
		p.addEvident(mistake.Moves, tokenOf(move, 0), change, edits...)
	}
}
