package edit

// The slips of typing one variable or field for another.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// differInOneLetter is true of nx and ny, and of any two names of one letter.
func differInOneLetter(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	differences := 0
	for i := range len(a) {
		if a[i] != b[i] {
			differences++
		}
	}
	return differences == 1
}

func distance(a, b int) int { return max(a-b, b-a) }

func (p *proposer) areSides(at int, other string) bool {
	return p.isSide(p.VariableAt(at)) && p.isSide(p.Lookup(other, at))
}

// nameCost is low where a name looks like the one at the token, and is used nearby.
func (p *proposer) nameCost(i int, other string) float64 {
	const farLines, repeated = 12, 0.25
	name, lines := p.At(i), farLines
	for _, use := range p.nearestUses(other, i) {
		lines = min(lines, distance(p.Tokens[use].Line, p.Tokens[i].Line))
	}
	cost := lookalike + float64(lines)/farLines/2
	switch {
	case p.areSides(i, other):
		cost = lookalike
	case differInOneLetter(name, other):
		if len(name) == 1 && distance(int(name[0]), int(other[0])) > 2 { // not neighbours, as i, j and k are
			cost += repeated
		}
	case strings.Contains(name, other), strings.Contains(other, name), name[0] == other[0], name[len(name)-1] == other[len(other)-1]:
		cost += plain + slightly
	default:
		cost += uncommon
	}
	return when(p.standsTwice(i, other), cost-repeated, cost)
}

// standsTwice reports whether a statement has the name at a token twice and lacks another, as when one was typed for the other.
func (p *proposer) standsTwice(i int, other string) bool {
	head := p.Tokens[i].Statement.Head
	uses := slices.Concat(p.nearestUses(p.At(i), i), p.nearestUses(p.At(i), i+1))
	isTwin := func(use int) bool { return use != i && head.Has(use) }
	return slices.ContainsFunc(uses, isTwin) && !slices.ContainsFunc(p.nearestUses(other, i), head.Has)
}

// standIns returns the names that could take the place of a token.
func (p *proposer) standIns(i int) (names []string) {
	if p.IsMember(i) {
		return p.fieldsBeside(p.At(i))
	}
	v := p.VariableAt(i)
	if v == nil {
		return nil
	}
	for _, other := range p.visible(i) {
		if p.couldStandIn(i, v, other) && !p.wrecksAsAName(i, other) {
			names = append(names, other.Name)
		}
	}
	return names
}

func (p *proposer) couldStandIn(i int, v, other *syntax.Variable) bool {
	switch {
	case p.Language == syntax.Python: // the slip itself may be what raised the variable's rank
		return p.areAlike(v, other) || other.Rank < v.Rank && differInOneLetter(v.Name, other.Name)
	case other.Constant && p.isWritten(i), other.Value.Has(i):
		return false
	}
	return p.areAlike(v, other)
}

// fieldsBeside returns the other fields of the types that have this one.
func (p *proposer) fieldsBeside(name string) []string {
	fields := p.fields[when(p.Language == syntax.Go || p.Language == syntax.Python, "", "."+name)]
	if !slices.Contains(fields, name) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == name })
}

// undoneByName returns the mistake of having the token where another name belongs.
func (p *proposer) undoneByName(i int, other string) mistake.ID {
	switch b := p.bounds[i]; {
	case p.areSides(i, other) && b != nil && b.limit.Has(i):
		return mistake.WrongSide
	case p.aboutMoves[i] && p.moveTables[p.Lookup(other, i)]:
		return mistake.Moves
	case p.Tokens[i].Statement.Kind == syntax.Loop: // a counter may be a coordinate in name only
	case p.isSide(p.VariableAt(i)) && b == nil: // and so may a side
	case p.IsMember(i) && p.coordinates[p.Source(span(max(i-2, 0), i))+other] && p.coordinates[p.Source(span(max(i-2, 0), i+1))]:
		return mistake.Coordinate
	case !p.IsMember(i) && p.coordinates[p.At(i)] && p.coordinates[other] && !p.aboutMoves[i]:
		return mistake.Coordinate
	}
	return mistake.WrongName
}

func wrongName(p *proposer, i int) {
	v, s := p.VariableAt(i), p.Tokens[i].Statement
	var names []string
	switch {
	case p.declares(i):
		names = p.outerNamesUsedIn(v)
	case v != nil && v.Constant && v.Rank == 0 && s.Kind == syntax.Declaration: // a size, which tooSmall sees to
	case p.Runs(s), s.Kind == syntax.Function:
		names = p.standIns(i)
	}
	for _, name := range names {
		p.change(p.undoneByName(i, name), p.nameCost(i, name), one(i), name)
		if differInOneLetter(p.At(i), name) && p.standsTwice(i, name) && !p.declares(i) {
			p.copiedName(i, name)
		}
	}
}

// declares reports whether a token is the name in a declaration. Python has none.
func (p *proposer) declares(i int) bool {
	v := p.VariableAt(i)
	return v != nil && v.Token == i && p.Language != syntax.Python
}

// copiedName also mends a likely slip in the next statement, where it was copied to.
func (p *proposer) copiedName(i int, name string) {
	next := sibling(p.Tokens[i].Statement, 1)
	for _, j := range around(p.uses[p.At(i)], i, func(j int) int { return j }) {
		if next != nil && next.Head.Has(j) && p.standsTwice(j, name) && !p.declares(j) {
			undoes := when(p.undoneByName(i, name) == p.undoneByName(j, name), p.undoneByName(i, name), mistake.WrongName)
			p.add(undoes, uncommon, i, "change "+quote(p.At(i))+" to "+quote(name)+" in 2 places", p.replace(one(i), name), p.replace(one(j), name))
		}
	}
}

// outerNamesUsedIn returns what a declaration may have been meant to hide.
func (p *proposer) outerNamesUsedIn(v *syntax.Variable) (names []string) {
	isUsed := func(name string) bool {
		return slices.ContainsFunc(p.nearestUses(name, v.Token+1), span(v.Token+1, v.Scope.To).Has)
	}
	if p.Language == syntax.Java || isUsed(v.Name) && p.Lookup(v.Name, v.Scope.From-1) == nil {
		return nil // Java hides no local, and the uses of the old name must still mean something
	}
	for _, other := range p.visible(v.Token) {
		isOuter := other.Scope.To > v.Scope.To && p.Lookup(other.Name, v.Scope.To-1) == other
		if isOuter && differInOneLetter(v.Name, other.Name) && isUsed(other.Name) && p.areAlike(v, other) {
			names = append(names, other.Name)
		}
	}
	return names
}

// swappable returns the tokens of a statement that name a number or a field.
func (p *proposer) swappable(s *syntax.Statement) (uses []int) {
	for i := s.Head.From; i < s.Head.To && len(uses) < mostNeighbours; i++ {
		switch v := p.VariableAt(i); {
		case s.Kind == syntax.Type, p.Tokens[i].Statement != s:
		case s.Kind == syntax.Function && (v == nil || v.Token != i): // only its parameters, and not a constructor's list
		case v == nil && len(p.standIns(i)) > 0:
			uses = append(uses, i)
		case v != nil && v.Rank == 0 && (i != v.Token || v.Parameter || p.Language == syntax.Python):
			uses = append(uses, i)
		}
	}
	return uses
}

// swappedNames exchanges two names in a statement: everywhere in it, or in one pair of neighbours.
func swappedNames(p *proposer, s *syntax.Statement) {
	const reach = 5
	uses := p.swappable(s)
	for n, i := range uses {
		standIns := p.standIns(i)
		for _, j := range uses[n+1 : min(n+1+reach, len(uses))] {
			a, b := p.At(i), p.At(j)
			if p.answers[s] != nil && (p.setsOtherNumber(i) || p.setsOtherNumber(j)) {
				p.add(mistake.OtherNumber, lookalike, i, "swap "+quote(a)+" and "+quote(b), p.replace(one(i), b), p.replace(one(j), a))
			}
			if !slices.Contains(standIns, b) || !slices.Contains(p.standIns(j), a) || p.nameCost(i, b) > rare {
				continue
			}
			undoes, cost := p.undoneByName(i, b), when(p.areSides(i, b), forgotten+slightly, rare+2*slightly)
			if p.areSides(i, b) && p.reading[s] && p.takesValue(i) {
				undoes = mistake.HeaderOrder
			}
			var everywhere []Edit
			for _, k := range uses {
				if p.Is(k, a+" "+b) && p.IsMember(k) == p.IsMember(i) {
					everywhere = append(everywhere, p.replace(one(k), when(p.Is(k, a), b, a)))
				}
			}
			change := "swap " + quote(a) + " and " + quote(b)
			p.add(undoes, cost, i, change, everywhere...)
			p.add(undoes, cost+somewhat+slightly, i, change, p.replace(one(i), b), p.replace(one(j), a))
		}
	}
}
