package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// missingMark stores a mark or a distance in a cell, where a cell is queued or tested.
func missingMark(p *proposer, at place) {
	s, cost, undoes := at.beside, forgotten+elsewhere, mistake.MissingStatement
	switch {
	case p.pushes(s):
		cost, undoes = forgotten, mistake.Marks
	case p.branchAt(at) != nil, at.after && s.Within(syntax.If) != nil, (at.after || p.isJump(s)) && p.inReadingLoop(s):
		cost = rare + somewhat
	}
	search := s.Within(syntax.Function)
	if loop := s.Within(syntax.Loop); loop != nil {
		search = cmp.Or(loop.Within(syntax.Loop), search, loop)
	}
	for _, v := range p.visible(at.token()) {
		undoes := when(undoes == mistake.Marks && p.marksOnLeaving(at, v), mistake.LateMark, undoes)
		if p.isSet(v) {
			p.markInSet(undoes, cost, at, v)
		}
		if v.Rank == 0 || v.Constant || p.isMoveTable(v) {
			continue
		}
		near := p.tuplesIn(cmp.Or(s.Parent.Parent, s).Span, v.Rank)
		far := slices.DeleteFunc(p.tuplesIn(cmp.Or(search, s).Span, v.Rank), func(t tuple) bool { return slices.ContainsFunc(near, t.equals) })
		for n, cell := range slices.Concat(near, far) {
			p.markCell(undoes, when(n < len(near), cost, cost+lessLikely), at, v, cell, slices.Concat(near, far))
		}
	}
}

func (p *proposer) markCell(undoes mistake.ID, cost float64, at place, v *syntax.Variable, cell tuple, others []tuple) {
	target := v.Name + cell.subscripts()
	if p.holdsLetters(v) && !p.searched[v.Name] { // to wall a cell up is not this program's way
		cost += lessLikely
	}
	for _, value := range p.valuesFor(v) {
		unmarks := slices.Contains([]string{"false", "False", "-1", "'" + p.posed.Letters.Open + "'"}, value)
		p.addStatement(when(unmarks, mistake.MissingStatement, undoes), cost, at, p.assign(target, value))
	}
	if !p.isNumeric(v) || containsAny(v.Type, "char", "bool") {
		return
	}
	for _, from := range others {
		if !from.equals(cell) {
			p.addStatement(undoes, cost+slightly, at, p.assign(target, v.Name+from.subscripts()+p.spaced("+")+"1"))
		}
	}
}

func (p *proposer) isBesideAPush(s *syntax.Statement) bool {
	return slices.ContainsFunc([]int{-2, -1, 1, 2}, func(offset int) bool { return sibling(s, offset) != nil && p.pushes(sibling(s, offset)) })
}

// marksOnLeaving reports whether the search marks a cell as it leaves the queue, in the loop around a place.
func (p *proposer) marksOnLeaving(at place, marks *syntax.Variable) bool {
	for _, use := range around(p.uses[marks.Name], at.beside.From, func(i int) int { return i }) {
		s := p.Tokens[use].Statement
		isMark := s.From == use && (p.isWritten(use) || p.Is(use+2, "add append insert"))
		if !isMark || s.Parent == at.beside.Parent || !s.Parent.Has(at.beside.From) {
			continue
		}
		if loop := s.Parent.Parent; loop != nil && loop.Kind == syntax.Loop && p.Mentions(span(loop.From, use), popMethods) {
			return true
		}
	}
	return false
}

// isSet is true of a collection of cells in which they are looked up, even if it is a list.
func (p *proposer) isSet(v *syntax.Variable) bool {
	return v.Rank == 0 && p.lookedUp[v.Name] || p.Is(v.Value.From, "set") && v.Value.Len() > 0 || containsAny(v.Type, "set<", "Set<")
}

// markInSet adds what is queued at a place, or a part of it, to a set.
func (p *proposer) markInSet(undoes mistake.ID, cost float64, at place, set *syntax.Variable) {
	block := at.beside.Parent.Span
	method := when(p.Language == syntax.CPP, ".insert(", when(p.Is(set.Value.From, "["), ".append(", ".add("))
	mark := func(cost float64, item string) { p.addStatement(undoes, cost, at, set.Name+method+item+")") }
	for _, i := range around(p.tokens, at.beside.From, func(i int) int { return i }) {
		switch v := p.VariableAt(i); {
		case !block.Has(i):
		case p.Is(i, "(") && p.Is(i-1, pushMethods):
			mark(cost, p.Source(p.Inside(i)))
		case v != nil && v != set && v.Rank == 0 && p.Language == syntax.Python:
			mark(cost+lessLikely, v.Name)
		}
	}
	for _, cell := range p.tuplesIn(block, p.axes) {
		mark(cost, p.word("{", "(")+strings.Join(cell.parts, ", ")+p.word("}", ")"))
	}
}
