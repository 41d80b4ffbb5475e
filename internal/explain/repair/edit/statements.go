package edit

// The slips of a statement too many, or in the wrong place.

import (
	"fmt"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

func surplusStatement(p *proposer, s *syntax.Statement) {
	const mostLines = 5
	switch {
	case p.endsEarly(s):
		both := span(s.From, s.To+1) // the edit reaches into the next statement, which becomes the body
		p.add(mistake.SurplusStatement, lookalike, s.Parent.From, "remove the `;` that ends the "+quote(p.At(s.Parent.From))+" early", p.replace(both, p.Source(both)[1:]))
	case s.Kind == syntax.Simple && p.isShort(s, 1):
		p.add(mistake.SurplusStatement, uncommon-slightly, s.From, "remove "+quote(p.code(s)), p.remove(s))
	case p.isShort(s, mostLines):
		p.add(mistake.SurplusStatement, rare+slightly, s.From, "remove "+p.opening(s), p.remove(s))
	}
}

// endsEarly is true of the semicolon in "if (found); return;".
func (p *proposer) endsEarly(s *syntax.Statement) bool {
	return s.Kind == syntax.Empty && !inBlock(s) && p.Root.Has(s.To) && !p.Is(s.To, "} else")
}

// opening quotes a statement, or only the header of one that has a body.
func (p *proposer) opening(s *syntax.Statement) string {
	if len(s.Children) == 0 {
		return quote(p.code(s))
	}
	return quote(p.Source(span(s.From, s.Children[0].From))) + " with its body"
}

// misplacedStatement moves a statement past its neighbours, or into or out of a block.
func misplacedStatement(p *proposer, s *syntax.Statement) {
	const mostLines, farthest = 3, 12
	if !p.isShort(s, mostLines) {
		return
	}
	code := when(s.Kind == syntax.Simple, p.code(s), p.Source(s.Span))
	blanks, _ := p.Indentation(s.From)
	for _, at := range around(p.places, s.From, func(at place) int { return at.beside.From }) {
		line := p.Tokens[when(at.after, at.beside.To-1, at.beside.From)].Line
		lines := distance(line, p.Tokens[s.From].Line)
		if lines > farthest || !p.canMove(s, at) {
			continue
		}
		cost := remote + 2*float64(lines)/farthest
		if at.beside == s.Parent.Parent || at.after && at.beside.To == s.From { // one level of nesting off
			cost = remote - slightly
		}
		there, _ := p.Indentation(at.beside.From)
		change := fmt.Sprintf("move %s %s line %d", p.opening(s), when(at.after, "after", "before"), line)
		p.add(mistake.MisplacedStatement, cost, s.Parent.From, change, p.remove(s), p.insert(at, strings.ReplaceAll(code, "\n"+blanks, "\n"+there)))
	}
}

func (p *proposer) canMove(s *syntax.Statement, at place) bool {
	switch {
	case s.Has(at.beside.From), !at.after && at.beside == sibling(s, 1): // it is there already
		return false
	case at.beside.Within(syntax.Function) != s.Within(syntax.Function):
		return false
	case p.isJump(s) && !at.after: // the next statement would never run
		return false
	case p.Is(s.From, "break continue") && !inLoop(at.beside):
		return false
	}
	return p.canSee(at.token(), p.code(s)) && !p.wrecksABound(at, p.code(s))
}

// sharedCounter turns "n++; push(n)", which counts every neighbour, into "push(n+1)".
func sharedCounter(p *proposer, s *syntax.Statement) {
	const longest = 5 // tokens, as in c.n += 1
	if s.Kind != syntax.Simple || s.Head.Len() > longest || !p.Mentions(s.Head, "++ +=") {
		return
	}
	first := when(p.Is(s.From, "++"), s.From+1, s.From)
	if p.VariableAt(first) == nil {
		return
	}
	counter, edits := p.Source(span(first, p.afterUse(first))), []Edit{p.remove(s)}
	for _, i := range around(p.uses[p.At(first)], s.To, func(i int) int { return i }) {
		use := span(i, p.afterUse(i))
		if span(s.To, s.Parent.To).Has(i) && !p.IsMember(i) && p.Source(use) == counter {
			edits = append(edits, p.replace(use, counter+p.spaced("+")+"1"))
		}
	}
	if len(edits) > 1 {
		change := "remove " + quote(p.code(s)) + ", and use " + quote(edits[1].Text) + " after it"
		p.add(p.undoneByNotStepping(first), uncommon-slightly, s.From, change, edits...)
	}
}

// stepInArgument mends the same slip within one expression: push(++n).
func stepInArgument(p *proposer, i int) {
	step := when(p.Is(i-1, "++"), span(i-1, i+1), span(i, i+2))
	if p.VariableAt(i) == nil || !p.Mentions(step, "++") || !p.Tokens[i].Statement.Head.Has(step.From-1) {
		return
	}
	if p.Is(step.From-1, ", ( = {") && p.Is(step.To, ", ) } ;") {
		p.change(p.undoneByNotStepping(i), uncommon-slightly, step, p.At(i)+p.spaced("+")+"1")
	}
}

func (p *proposer) undoneByNotStepping(at int) mistake.ID {
	return when(p.coordinates[p.Source(span(at, p.afterUse(at)))], mistake.WrongOperator, mistake.CountsCells)
}
