package edit

// The slips of a test that a condition lacks, or should not have.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// condition returns the test of an if or a loop, or a test that is returned.
func (p *proposer) condition(s *syntax.Statement) syntax.Span {
	if p.Is(s.From, "return") && p.Mentions(s.Head, "&& || and or") {
		return span(s.From+1, s.Head.To)
	}
	return s.Condition
}

// surplusTest drops or negates one test of a condition, or puts it last, behind the bounds.
func surplusTest(p *proposer, s *syntax.Statement) {
	whole := p.condition(s)
	tests := p.Operands(whole)
	if len(tests) > mostNeighbours || slices.ContainsFunc(tests, func(test syntax.Span) bool { return test.Len() == 0 }) {
		return
	}
	for i, test := range tests {
		code := p.Source(test)
		if p.IsName(test.From) && p.Find(test, relations+" == != ! not && || and or = in >>") < 0 {
			p.change(mistake.WrongTest, uncommon, test, p.word("!", "not ")+code)
		}
		if i == len(tests)-1 {
			if i > 0 {
				p.add(mistake.WrongTest, rare, test.From, "remove the test "+quote(code), p.cutBack(span(test.From-1, test.To)))
			}
			break
		}
		rest := span(tests[i+1].From, whole.To)
		p.add(mistake.WrongTest, rare, test.From, "remove the test "+quote(code), p.cut(test.From, rest.From))
		if p.Mentions(test, "[") && !p.isBound(test) {
			undoes := when(p.Mentions(rest, relations), mistake.LateBounds, mistake.WrongTest)
			p.add(undoes, uncommon+slightly, test.From, "test "+quote(code)+" last", p.replace(span(test.From, whole.To), p.Source(rest)+p.spaced(p.At(test.To))+code))
		}
	}
}

// A test is a comparison that lets a move through.
type test struct{ left, operator, right string }

// missingTest adds a bound, all the bounds of one end, or a test of rock or marks.
func missingTest(p *proposer, s *syntax.Statement) {
	whole := p.condition(s)
	if whole.Len() == 0 || s.Kind == syntax.Loop {
		return
	}
	boundsCost := when(p.Mentions(whole, relations), uncommon, uncommon+lessLikely)
	for _, cell := range p.tuplesIn(when(s.Kind == syntax.If, s.Parent, p.Root).Span, p.axes) {
		if !p.isAbout(s, cell) {
			continue
		}
		for _, tests := range p.boundsFor(cell, whole.From) {
			isWhole := len(tests) == 2*p.axes // a part may pass, and still read outside the grid
			p.addTests(mistake.Bounds, boundsCost+when(isWhole, 0, slightly*float64(len(tests))), s, tests...)
		}
		for _, v := range p.visible(whole.From) {
			if v.Rank != len(cell.parts) {
				continue
			}
			undoes := when(p.isGrid(v), mistake.MissingTest, mistake.Marks)
			for _, value := range p.valuesFor(v) {
				isRock := p.isGrid(v) && strings.Trim(value, `'"`) == p.posed.Letters.Rock
				p.addTests(when(isRock, mistake.RockTest, undoes), rare+slightly, s, test{v.Name + cell.subscripts(), "!=", value})
				p.addTests(undoes, rare+2*slightly, s, test{v.Name + cell.subscripts(), "==", value})
			}
		}
	}
}

// asOperand returns a condition in a form that can follow "and".
func (p *proposer) asOperand(condition syntax.Span) string {
	return when(p.Find(condition, "|| or") >= 0, "("+p.Source(condition)+")", p.Source(condition))
}

// isAbout reports whether a condition names a coordinate of a cell that the search may move to.
func (p *proposer) isAbout(s *syntax.Statement, cell tuple) bool {
	whole := p.condition(s)
	isCounter := func(part string) bool {
		v := p.Lookup(part, s.From)
		return v != nil && p.Tokens[v.Token].Statement.Kind == syntax.Loop
	}
	isNamed := func(part string) bool {
		return p.Mentions(whole, part) || strings.ContainsAny(part, ".[+-") && strings.Contains(p.Source(whole), part)
	}
	if !slices.ContainsFunc(cell.parts, isNamed) || !p.canSee(s.From, cell.subscripts()) {
		return false
	}
	// Counters stay within the grid, unless they come from the queue.
	return !slices.ContainsFunc(cell.parts, isCounter) || p.Mentions(s.Span, pushMethods+" "+popMethods+" continue")
}

// rejects reports whether a condition is true of the moves that are not made.
func (p *proposer) rejects(s *syntax.Statement) bool {
	whole := p.condition(s)
	listsFaults := p.Find(whole, "|| or") >= 0 && p.Find(whole, "&& and") < 0 && !strings.Contains(p.Source(whole), "'"+p.posed.Letters.Exit+"'")
	if s.Kind != syntax.If || len(s.Children) == 0 {
		return listsFaults
	}
	first := s.Children[0].From
	if p.Is(first, "{") {
		first++
	}
	return p.Is(first, "continue") || listsFaults && p.Is(first, "return")
}

var opposites = map[string]string{">=": "<", "<": ">=", "<=": ">", "==": "!=", "!=": "=="}

// addTests adds tests to a condition that has none of them.
func (p *proposer) addTests(undoes mistake.ID, cost float64, s *syntax.Statement, tests ...test) {
	old, rejects := strings.ReplaceAll(p.Source(p.condition(s)), " ", ""), p.rejects(s)
	var parts []string
	for _, t := range tests {
		code := t.left + p.spaced(when(rejects, opposites[t.operator], t.operator)) + t.right
		if strings.Contains(old, strings.ReplaceAll(code, " ", "")) {
			return
		}
		parts = append(parts, code)
	}
	p.joinTests(undoes, cost, s, parts)
}

// joinTests puts bounds in front of a condition, and other tests behind it.
func (p *proposer) joinTests(undoes mistake.ID, cost float64, s *syntax.Statement, tests []string) {
	whole, rejects := p.condition(s), p.rejects(s)
	old, joint := p.Source(whole), p.spaced(when(rejects, p.word("||", "or"), p.word("&&", "and")))
	if strings.Contains(tests[0], " ") { // copied from a line that is not as tight as the file
		joint = " " + strings.TrimSpace(joint) + " "
	}
	if !rejects {
		old = p.asOperand(whole)
	}
	added, areBounds := strings.Join(tests, joint), undoes == mistake.Bounds || undoes == mistake.LateBounds
	p.add(undoes, cost, whole.From, "add the test "+quote(added), p.replace(whole, when(areBounds, added+joint+old, old+joint+added)))
}
