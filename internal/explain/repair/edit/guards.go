package edit

// The slips of reading a cell with no test of its bounds.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// unguardedCell gives a test of a cell the bounds that the if before or after it has.
func unguardedCell(p *proposer, s *syntax.Statement) {
	if s.Kind != syntax.If || p.Mentions(s.Condition, relations) || len(p.tuplesIn(s.Condition, p.axes)) == 0 {
		return
	}
	for _, other := range []*syntax.Statement{sibling(s, -1), sibling(s, 1)} {
		if other == nil || p.rejects(other) != p.rejects(s) {
			continue
		}
		var bounds []string
		for _, test := range p.Operands(other.Condition) {
			if p.isBound(test) {
				bounds = append(bounds, p.Source(test))
			}
		}
		if len(bounds) >= p.axes {
			p.joinTests(mistake.LateBounds, lookalike, s, bounds)
		}
	}
}

// unguardedMoves gives its one bound to each move of a block, where the moves are written out and none has any.
func unguardedMoves(p *proposer, block *syntax.Statement) {
	if block.Kind != syntax.Block || len(p.sides) < p.axes {
		return
	}
	for _, order := range orders[p.axes] {
		for _, origin := range origins {
			var edits []Edit
			for _, s := range block.Children {
				axis, coordinate := p.movedAxis(s)
				if axis < 0 {
					continue
				}
				bound := coordinate + p.spaced(origin.within) + p.sides[order[axis]].Name
				if strings.HasSuffix(strings.TrimRight(coordinate, " 1"), "-") {
					bound = coordinate + p.spaced(">=") + origin.first
				}
				edits = append(edits, p.replace(s.Condition, bound+p.spaced(p.word("&&", "and"))+p.asOperand(s.Condition)))
			}
			if len(edits) == 2*p.axes && p.canSee(block.From, p.sides[0].Name) {
				p.add(mistake.Bounds, lookalike, block.From, "test the bound of each move before its cell", edits...)
			}
		}
	}
}

// movedAxis returns the index that has 1 added or taken away, in the cell that an if tests with no bound. Otherwise axis is -1.
func (p *proposer) movedAxis(s *syntax.Statement) (axis int, coordinate string) {
	cells := p.cellsIn(s.Condition)
	if s.Kind != syntax.If || len(cells) == 0 || p.Mentions(s.Condition, relations) {
		return -1, ""
	}
	for axis, part := range cells[0].parts {
		if tight := strings.ReplaceAll(part, " ", ""); strings.HasSuffix(tight, "+1") || strings.HasSuffix(tight, "-1") {
			return axis, part
		}
	}
	return -1, ""
}

var orders = map[int][][]int{2: {{0, 1}, {1, 0}}, 3: {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}}

// origins are the first index of a grid, and the comparison that keeps an index within a side.
var origins = []struct{ first, within string }{{"0", "<"}, {"1", "<="}}

// boundsFor pairs each coordinate with each side, for indices from 0 and from 1.
func (p *proposer) boundsFor(cell tuple, at int) (groups [][]test) {
	const mostSides = 4
	var sides []string
	for _, side := range p.sides {
		if len(sides) < mostSides && p.Lookup(side.Name, at) != nil && !slices.Contains(cell.parts, side.Name) {
			sides = withNew(sides, side.Name)
		}
	}
	if len(sides) == 1 { // of a square or a cube
		sides = slices.Repeat(sides, p.axes)
	}
	for _, origin := range origins {
		var lower []test
		for _, part := range cell.parts {
			least := test{part, ">=", origin.first}
			lower, groups = append(lower, least), append(groups, []test{least})
			for _, side := range sides {
				groups = append(groups, []test{{part, origin.within, side}}, []test{least, {part, origin.within, side}})
			}
		}
		groups = append(groups, lower)
		for _, order := range when(len(sides) < p.axes, nil, orders[p.axes]) {
			var upper []test
			for axis, side := range order {
				upper = append(upper, test{cell.parts[axis], origin.within, sides[side]})
			}
			groups = append(groups, upper, slices.Concat(lower, upper))
		}
	}
	return groups
}
