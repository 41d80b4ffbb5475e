package edit

// The slips of a statement too many, or in the wrong place.

import (
	"fmt"
	"slices"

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
		undoes := when(p.endsAllDungeons(s), mistake.StopsEarly, mistake.SurplusStatement)
		p.removeAll(undoes, when(p.Is(s.From, "getchar"), lookalike, uncommon-slightly), s)
	case p.isShort(s, mostLines):
		p.removeAll(mistake.SurplusStatement, rare+slightly, s)
	}
}

// secondSteps removes the branches that queue the neighbours of a cell which has only just been queued itself.
func secondSteps(p *proposer, s *syntax.Statement) {
	if s.Kind != syntax.If || !slices.ContainsFunc(body(s), p.pushes) {
		return
	}
	further := slices.DeleteFunc(slices.Clone(body(s)), func(inner *syntax.Statement) bool {
		return len(inner.Children) == 0 || !p.Mentions(inner.Span, pushMethods)
	})
	p.removeAll(mistake.SearchOrder, uncommon, further...)
}

func (p *proposer) removeAll(undoes mistake.ID, cost float64, all ...*syntax.Statement) {
	if len(all) == 0 {
		return
	}
	var edits []Edit
	removed := map[*syntax.Statement]int{}
	for _, s := range all {
		edits = append(edits, p.remove(s))
		if removed[s.Parent]++; p.Language == syntax.Python && removed[s.Parent] == len(s.Parent.Children) {
			edits[len(edits)-1].Text = "pass"
		}
	}
	change := "remove " + p.opening(all[0])
	switch {
	case len(all) == 2:
		change += ", and " + p.opening(all[1])
	case len(all) > 2:
		change += fmt.Sprintf(", and %d more like it", len(all)-1)
	}
	p.add(undoes, cost, all[0].From, change, edits...)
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
	code := p.lines(s, false)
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
		if p.popsBeforeReading(s, at) {
			cost = lookalike
		}
		change := fmt.Sprintf("move %s %s line %d", p.opening(s), when(at.after, "after", "before"), line)
		p.add(mistake.MisplacedStatement, cost, s.Parent.From, change, p.remove(s), p.insert(at, code))
	}
}

// exitTestAmongMoves takes a test of the current cell out of the loop over its neighbours, where it may run six times or never.
func exitTestAmongMoves(p *proposer, s *syntax.Statement) {
	const mostLines = 8
	if s.Kind != syntax.If || !p.isShort(s, mostLines) || !p.aboutMoves[holder(s).Head.From] || !p.Mentions(s.Condition, "==") {
		return
	}
	if at := (place{holder(s), false}); inBlock(at.beside) && p.canSee(at.token()-1, p.code(s)) && !p.usesWhatChanges(s, at.beside) {
		change := fmt.Sprintf("move %s before line %d", p.opening(s), p.Tokens[at.beside.From].Line)
		p.add(mistake.MisplacedStatement, lookalike, s.Parent.From, change, p.remove(s), p.insert(at, p.lines(s, false)))
	}
}

// usesWhatChanges reports whether the condition of s has a number that a loop sets.
func (p *proposer) usesWhatChanges(s, loop *syntax.Statement) bool {
	for i := s.Condition.From; i < s.Condition.To; i++ {
		isSet := func(use int) bool { return loop.Has(use) && p.takesValue(use) }
		if v := p.VariableAt(i); v != nil && v.Rank == 0 && slices.ContainsFunc(around(p.uses[v.Name], i, func(j int) int { return j }), isSet) {
			return true
		}
	}
	return false
}

// popsBeforeReading reports whether s is q.pop(), and a place is just after a later statement that reads q.front().
func (p *proposer) popsBeforeReading(s *syntax.Statement, at place) bool {
	reader := when(at.after, at.beside, sibling(at.beside, -1))
	isLater := reader != nil && reader.Parent == s.Parent && reader.From > s.From
	return isLater && p.Is(s.From+2, popMethods) && p.Mentions(reader.Span, "front top peek")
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
