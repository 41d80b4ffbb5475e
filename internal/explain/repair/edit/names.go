package edit

// The operators for a variable or a field that was typed for another.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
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

// nameCost is low where a name looks like the one at the token, and is used nearby.
func (p *proposer) nameCost(i int, other string) float64 {
	name, distance := p.At(i), 12
	for _, line := range p.lines[other] {
		distance = min(distance, max(line-p.Tokens[i].Line, p.Tokens[i].Line-line))
	}
	cost, areSides := 1.3+float64(distance)/24, slices.Contains(p.sides, name) && slices.Contains(p.sides, other)
	switch {
	case areSides:
		cost = 1.3
	case differInOneLetter(name, other) && (len(name) > 1 || max(name[0], other[0])-min(name[0], other[0]) <= 2):
	case differInOneLetter(name, other):
		cost += 0.25
	case strings.Contains(name, other), strings.Contains(other, name), name[0] == other[0] || name[len(name)-1] == other[len(other)-1]:
		cost += 1.1
	default:
		cost += 2
	}
	// A name that is typed for another tends to stand twice where the other is missing.
	if head := p.Tokens[i].Statement.Head; head.Has(i) && !p.Mentions(head, other) && (p.Mentions(span(head.From, i), name) || p.Mentions(span(i+1, head.To), name)) {
		cost -= 0.25
	}
	return cost
}

// standIns returns the names that could take the place of a token.
func (p *proposer) standIns(i int) (names []string) {
	if p.IsMember(i) && slices.Contains(p.fields, p.At(i)) {
		return p.fieldsBeside(p.At(i))
	}
	v := p.VariableAt(i)
	if v == nil {
		return nil
	}
	for _, other := range p.Visible(i) {
		// Where types are not written, the slip itself may be what raised a variable's rank.
		if areAlike(p.File, v, other) || other != v && v.Type == "" && differInOneLetter(v.Name, other.Name) && other.Rank <= v.Rank && p.Language == syntax.Python {
			if p.Language != syntax.Python && (other.Constant && (p.Is(i+1, "= += -= ++ --") || p.Is(i-1, "++ -- >> &")) || other.Value.Has(i)) {
				continue
			}
			names = append(names, other.Name)
		}
	}
	return names
}

// fieldsBeside returns the other fields of the type that has this one, or all if that is not known.
func (p *proposer) fieldsBeside(name string) (fields []string) {
	for v := range until(p.ctx, p.Variables) {
		for _, other := range p.Variables {
			if v.Name == name && isField(p.File, v) && isField(p.File, other) && other.Scope == v.Scope && areAlike(p.File, v, other) {
				fields = withNew(fields, other.Name)
			}
		}
	}
	if p.Language == syntax.Go || p.Language == syntax.Python {
		return slices.DeleteFunc(slices.Clone(p.fields), func(field string) bool { return field == name })
	}
	return fields
}

func wrongName(p *proposer) {
	p.editable(func(i int) {
		v, s := p.VariableAt(i), p.Tokens[i].Statement
		names := p.standIns(i)
		switch {
		case v != nil && i == v.Token && p.Language != syntax.Python:
			names = p.outerNamesUsedIn(v)
		case v != nil && v.Constant && v.Rank == 0 && s.Kind == syntax.Declaration, !p.Runs(s) && s.Kind != syntax.Function:
			return
		}
		for _, name := range names {
			p.change(p.nameCost(i, name), one(i), name)
		}
	})
}

// outerNamesUsedIn returns what a declaration may have been meant to hide.
func (p *proposer) outerNamesUsedIn(v *syntax.Variable) (names []string) {
	if p.Lookup(v.Name, v.Scope.From-1) == nil && p.Mentions(span(v.Token+1, v.Scope.To), v.Name) || p.Language == syntax.Java {
		return nil // the uses of its name would have nothing to mean
	}
	for _, other := range p.Visible(v.Token) {
		if differInOneLetter(v.Name, other.Name) && other.Scope.To > v.Scope.To && p.Mentions(v.Scope, other.Name) && areAlike(p.File, v, other) {
			names = append(names, other.Name)
		}
	}
	return names
}

// swappedNames exchanges two names in a statement: everywhere in it, or in one pair of neighbours.
func swappedNames(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		var uses []int
		for i := s.Head.From; i < s.Head.To && s.Kind != syntax.Type; i++ {
			if v := p.VariableAt(i); v != nil && v.Rank == 0 && (i != v.Token || v.Parameter || p.Language == syntax.Python) || v == nil && len(p.standIns(i)) > 0 {
				uses = append(uses, i)
			}
		}
		for n, i := range uses {
			for _, j := range uses[n+1 : min(n+6, len(uses))] {
				a, b := p.At(i), p.At(j)
				if !slices.Contains(p.standIns(i), b) || p.nameCost(i, b) > 2.3 {
					continue
				}
				cost, change := 2.5, fmt.Sprintf("swap %s and %s", quote(a), quote(b))
				if slices.Contains(p.sides, a) && slices.Contains(p.sides, b) {
					cost = 1.8
				}
				var all []Edit
				for _, k := range uses {
					if other, found := map[string]string{a: b, b: a}[p.At(k)]; found && p.IsMember(k) == p.IsMember(i) {
						all = append(all, p.replace(one(k), other))
					}
				}
				p.add(cost, i, change, all...)
				p.add(cost+0.4, i, change, p.replace(one(i), b), p.replace(one(j), a))
			}
		}
	}
}
