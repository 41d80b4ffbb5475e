package edit

// The operators for a test that a condition lacks, or should not have.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// condition returns the test of an if or a loop, or a test that is returned.
func (p *proposer) condition(s *syntax.Statement) syntax.Span {
	if p.Is(s.From, "return") && p.Mentions(s.Head, "&& || and or") {
		return span(s.From+1, s.Head.To)
	}
	return s.Condition
}

// surplusTest drops or negates one test of a condition, or puts it last, behind the bounds.
func surplusTest(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		whole := p.condition(s)
		if whole.Len() == 0 {
			continue
		}
		tests := p.Operands(whole)
		for i, test := range tests {
			if test.Len() == 0 {
				break
			}
			if p.Find(test, "== != < > <= >= ! not && || and or = in >>") < 0 && p.IsName(test.From) {
				p.change(2, test, p.word("!", "not ")+p.Source(test))
			}
			if len(tests) == 1 || tests[len(tests)-1].Len() == 0 {
				continue
			}
			if i == len(tests)-1 {
				p.add(2.3, test.From, "remove the test "+quote(p.Source(test)), Edit{Start: p.Tokens[tests[i-1].To-1].End, End: p.Tokens[test.To-1].End})
				continue
			}
			without := Edit{Start: p.Tokens[test.From].Start, End: p.Tokens[tests[i+1].From].Start}
			p.add(2.3, test.From, "remove the test "+quote(p.Source(test)), without)
			if p.Mentions(test, "[") {
				rest := p.Source(span(tests[i+1].From, whole.To))
				p.add(2.1, test.From, "test "+quote(p.Source(test))+" last", p.replace(span(test.From, whole.To), rest+p.spaced(p.At(test.To))+p.Source(test)))
			}
		}
	}
}

// A test is a comparison that lets a move through.
type test struct{ left, operator, right string }

var opposites = map[string]string{">=": "<", "<": ">=", "<=": ">", "==": "!=", "!=": "=="}

// missingTest adds a bound, all the bounds of one end, or a test of rock or marks.
func missingTest(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		whole := p.condition(s)
		if whole.Len() == 0 || s.Kind == syntax.Loop {
			continue
		}
		for _, cell := range p.tuplesNear(s) {
			cost := 2.6
			if p.Mentions(whole, "< <= > >=") {
				cost = 2
			}
			for _, tests := range p.boundsFor(cell) {
				p.addTests(cost+float64(len(tests))/10, s, tests, true)
			}
			for _, v := range p.Visible(whole.From) {
				if v.Rank != len(cell.parts) {
					continue
				}
				for _, value := range p.valuesFor(v) {
					p.addTests(2.4, s, []test{{v.Name + cell.subscripts(), "!=", value}}, false)
					p.addTests(2.5, s, []test{{v.Name + cell.subscripts(), "==", value}}, false)
				}
			}
		}
	}
}

// tuplesNear returns the cells that a condition is about: those whose coordinates it names.
func (p *proposer) tuplesNear(s *syntax.Statement) []tuple {
	around := s.Parent.Span
	if p.Is(s.From, "return") {
		around = p.Root.Span
	}
	return slices.DeleteFunc(p.tuplesIn(around, 3), func(t tuple) bool {
		source := p.Source(p.condition(s))
		isCounter := func(part string) bool {
			v := p.Lookup(part, s.From)
			return v != nil && p.Tokens[v.Token].Statement.Kind == syntax.Loop && !p.Mentions(s.Span, queueMethods+" continue")
		}
		return !p.canSee(s.From, t.subscripts()) || slices.ContainsFunc(t.parts, isCounter) || slices.Contains(p.sides, t.parts[0]) ||
			!slices.ContainsFunc(t.parts, func(part string) bool {
				return slices.Contains(nameInCode.FindAllString(source, -1), part) || len(part) > 2 && strings.Contains(source, part)
			})
	})
}

// boundsFor pairs each coordinate with each side, for indices from 0 and from 1.
func (p *proposer) boundsFor(cell tuple) (groups [][]test) {
	sides := slices.DeleteFunc(slices.Clone(p.sides), func(side string) bool { return slices.Contains(cell.parts, side) })
	sides = sides[:min(len(sides), 4)]
	for _, base := range [][2]string{{"0", "<"}, {"1", "<="}} {
		var lower []test
		for _, part := range cell.parts {
			lower = append(lower, test{part, ">=", base[0]})
			groups = append(groups, lower[len(lower)-1:])
			for _, side := range sides {
				groups = append(groups, []test{{part, base[1], side}}, []test{{part, ">=", base[0]}, {part, base[1], side}})
			}
		}
		groups = append(groups, lower)
		for _, order := range orders {
			if len(sides) >= 3 {
				upper := []test{{cell.parts[0], base[1], sides[order[0]]}, {cell.parts[1], base[1], sides[order[1]]}, {cell.parts[2], base[1], sides[order[2]]}}
				groups = append(groups, upper, slices.Concat(lower, upper))
			}
		}
	}
	return groups
}

// addTests joins tests to a condition, turned round if the condition is one that rejects a move.
func (p *proposer) addTests(cost float64, s *syntax.Statement, tests []test, inFront bool) {
	whole, joint := p.condition(s), p.word("&&", "and")
	tight := func(code string) string { return strings.Join(strings.Fields(code), "") }
	rejects := p.Find(whole, "|| or") >= 0 && p.Find(whole, "&& and") < 0 && !p.Mentions(whole, "'E' \"E\"")
	if len(s.Children) > 0 {
		body := s.Children[0]
		if len(body.Children) > 0 {
			body = body.Children[0]
		}
		rejects = p.Is(body.From, "continue") || rejects && p.Is(body.From, "return")
	}
	old := p.Source(whole)
	if rejects {
		joint = p.word("||", "or")
	} else if p.Find(whole, "|| or") >= 0 {
		old = "(" + old + ")"
	}
	var parts []string
	for _, t := range tests {
		if rejects {
			t.operator = opposites[t.operator]
		}
		if code := t.left + p.spaced(t.operator) + t.right; !strings.Contains(tight(old), tight(code)) {
			parts = append(parts, code)
		}
	}
	added := strings.Join(parts, p.spaced(joint))
	if len(parts) < len(tests) || !p.canSee(whole.From, added) {
		return
	}
	text := old + p.spaced(joint) + added
	if inFront {
		text = added + p.spaced(joint) + old
	}
	p.add(cost, whole.From, "add the test "+quote(added), p.replace(whole, text))
}
