package edit

// The sides of the grid, and the tests that keep a coordinate within them.

import (
	"slices"
	"strconv"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A bound is a comparison of a coordinate with a side, or with the first index.
type bound struct {
	coordinate, limit syntax.Span
	operator          int
	upper             bool
}

const relations = "< <= > >="

// operands returns what an operator compares.
func (k *facts) operands(operator int) (left, right syntax.Span) {
	const looser = relations + " == != && || and or ! not = , ; ? : return if else"
	s := k.Tokens[operator].Statement
	head := when(s.Head.Has(operator), s.Head, s.Span) // a macro has no head
	left, right = span(operator, operator), span(operator+1, operator+1)
	for left.From > head.From && !k.Is(left.From-1, looser+" ( [ {") {
		left.From = min(left.From-1, k.Tokens[left.From-1].Partner)
	}
	for right.To < head.To && !k.Is(right.To, looser+" ) ] }") {
		right.To = k.Skip(right.To)
	}
	return left, right
}

// scalarIn returns the variable of n, n + 1 or n - 1, if it could be a side.
func (k *facts) scalarIn(s syntax.Span) *syntax.Variable {
	v := k.VariableAt(s.From)
	switch {
	case v == nil, v.Rank > 0, v.Constant, k.stepped[v.Name], !k.isNumeric(v):
		return nil
	case s.Len() == 1, s.Len() == 3 && k.Is(s.From+1, "+ -") && k.Is(s.From+2, "1 2"):
		return v
	}
	return nil
}

func (k *facts) isSide(v *syntax.Variable) bool { return slices.Contains(k.sides, v) }

// limitAt returns the limit of a loop, if the token introduces one.
func (k *facts) limitAt(i int) syntax.Span {
	switch s := k.Tokens[i].Statement; {
	case k.Is(i, "range") && k.Language == syntax.Python, s.Kind == syntax.Loop && i == s.From && k.IsName(i): // or rep(i, n)
		arguments := k.Split(k.Inside(i+1), ",")
		return arguments[min(len(arguments)-1, when(k.Is(i, "range"), 1, 2))]
	case k.Is(i, "range") && k.Is(s.From+2, ":=") && k.coordinates[k.At(s.From+1)]:
		return span(i+1, s.Head.To)
	case k.Is(i, "< <=") && s.Kind == syntax.Loop && !k.Is(s.From, "while do"):
		_, limit := k.operands(i)
		return limit
	}
	return syntax.Span{}
}

func (k *facts) findBounds() {
	var comparisons []bound // each both ways round
	for _, i := range k.tokens {
		if v := k.scalarIn(k.limitAt(i)); v != nil {
			k.sides = withNew(k.sides, v)
		}
		if k.Is(i, relations) && !k.Tokens[i].InType && k.Tokens[i].Statement.Kind != syntax.Loop {
			left, right := k.operands(i)
			comparisons = append(comparisons, bound{left, right, i, true}, bound{right, left, i, true})
		}
	}
	k.findSidesReadTogether()
	// A side shows that what it is compared with is a coordinate, and the other way round.
	for _, b := range comparisons {
		limit, coordinate := k.scalarIn(b.limit), k.Source(b.coordinate)
		if limit != nil && k.coordinates[coordinate] && !k.coordinates[limit.Name] {
			k.sides = withNew(k.sides, limit)
		}
		if k.isSide(limit) && k.VariableAt(b.coordinate.From) != nil && !k.isSide(k.scalarIn(b.coordinate)) {
			k.coordinates[coordinate] = true
		}
	}
	admitsSide, admitsZero := false, false
	for _, b := range comparisons {
		first, err := strconv.Atoi(k.Source(b.limit))
		isLower := err == nil && -1 <= first && first <= 1
		if b.upper = k.isSide(k.scalarIn(b.limit)); !k.coordinates[k.Source(b.coordinate)] || !b.upper && !isLower {
			continue
		}
		for i := min(b.coordinate.From, b.limit.From); i < max(b.coordinate.To, b.limit.To); i++ {
			k.bounds[i] = &b
		}
		cut := first + b.cut(k.At(b.operator))
		admitsSide = admitsSide || b.upper && b.limit.Len() == 1 && cut == 1
		admitsZero = admitsZero || isLower && cut == 0
	}
	k.hasLooseBound = admitsSide && admitsZero
}

// findSidesReadTogether adds the sides that no loop counts to. A side is no coordinate, though it may be a corner's.
func (k *facts) findSidesReadTogether() {
	for _, s := range k.statements {
		var read []*syntax.Variable
		for i := s.Head.From; i < s.Head.To && k.reading[s] && len(read) < k.axes; i++ {
			if v := k.scalarIn(one(i)); v != nil && k.takesValue(i) && s.Kind != syntax.Loop {
				read = append(read, v)
			}
		}
		if slices.ContainsFunc(read, k.isSide) {
			k.sides = withNew(k.sides, read...)
			for _, side := range read {
				delete(k.coordinates, side.Name)
			}
		}
	}
}

// isBound looks at the middle of a test, since it may be in parentheses.
func (k *facts) isBound(test syntax.Span) bool { return k.bounds[test.From+test.Len()/2] != nil }

// joinsBounds is true of a connective between two bounds.
func (k *facts) joinsBounds(i int) bool {
	return k.Is(i, "&& || and or") && k.bounds[i-1] != nil && k.bounds[i+1] != nil
}

// cut is 0 if an operator parts the coordinates just below the limit, as x < n and x >= n do, and 1 if just above.
func (b *bound) cut(operator string) int {
	above := operator == "<=" || operator == ">"
	return when(above == (b.coordinate.From < b.operator), 1, 0)
}

// undoneBy returns the mistake that is undone by moving the cut up or down.
func (b *bound) undoneBy(rise int) mistake.ID {
	return when((rise > 0) == b.upper, mistake.TightBounds, mistake.Bounds)
}

// undoneByAdding returns the mistake that is undone by adding to the value at a token.
func (k *facts) undoneByAdding(at, amount int) mistake.ID {
	switch b := k.bounds[at]; {
	case k.aboutMoves[at]:
		return mistake.Moves
	case b != nil:
		return b.undoneBy(when(b.coordinate.Has(at) != k.Is(at-1, "-"), -amount, amount))
	case k.setsOtherNumber(at):
		return mistake.OtherNumber
	case k.Is(at-1, "+ -") && k.printsDistance(at), k.isDistance(at):
		return mistake.Count
	}
	return mistake.WrongValue
}
