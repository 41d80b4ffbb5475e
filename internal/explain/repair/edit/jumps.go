package edit

// The slips of a break, a continue or a return that is wrong or missing.

import (
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

func wrongJump(p *proposer, s *syntax.Statement) {
	if s.Kind != syntax.Simple || !p.Is(s.From, "break continue return") || !inLoop(s) {
		return
	}
	returns := p.Is(s.From, "return")
	if !returns && p.returnsNothing(s) {
		p.change(mistake.WrongJump, rare-slightly, s.Head, "return")
	}
	p.change(mistake.WrongJump, when(returns, rare-slightly, plain), s.Head, "break")
	p.change(mistake.WrongJump, when(returns, rare-slightly, plain), s.Head, "continue")
}

// inLoop reports whether a loop of its own function holds a statement.
func inLoop(s *syntax.Statement) bool {
	loop := s.Within(syntax.Loop)
	return loop != nil && loop.Within(syntax.Function) == s.Within(syntax.Function)
}

func (p *proposer) returnsNothing(s *syntax.Statement) bool {
	function := s.Within(syntax.Function)
	switch {
	case function == nil:
		return false
	case p.Language == syntax.Go:
		return p.Is(function.Head.To-1, ")")
	}
	isClosure := function.Parent.Kind != syntax.Type // which need not say
	return p.Language == syntax.Python || isClosure || p.Mentions(span(function.From, p.Find(function.Head, "(")), "void")
}

func missingJump(p *proposer, at place) {
	if !at.after {
		return
	}
	s, function := at.beside, at.beside.Within(syntax.Function)
	var jumps []string
	if inLoop(s) {
		jumps = append(jumps, "break", "continue")
	}
	if p.returnsNothing(s) {
		jumps = append(jumps, "return")
	}
	for _, other := range p.copyableNear(s) {
		if p.Is(other.From, "return") && other.Within(syntax.Function) == function {
			jumps = withNew(jumps, p.code(other))
		}
	}
	if function != nil && p.Mentions(function.Head, "bool boolean int") {
		jumps = withNew(jumps, "return 0", "return 1", "return -1", "return true", "return false")
	}
	for _, jump := range jumps {
		p.addStatement(when(jump == "continue", mistake.MissingStatement, p.undoneByStopping(at)), at.costAtEndOfBranch(uncommon+slightly), at, jump)
	}
}

// undoneByStopping returns the mistake of going on past a place.
func (p *proposer) undoneByStopping(at place) mistake.ID {
	switch branch := at.branch(); {
	case branch == nil, p.inReadingLoop(branch):
	case p.answers[at.beside] != nil:
		return mistake.ExtraAnswer
	case p.testsFor(branch, p.letters.Exit) && p.Operands(branch.Condition)[0] == branch.Condition:
		isArrival := p.Mentions(branch.Condition, "==") && branch.Children[0].Has(at.beside.From)
		return when(isArrival, mistake.PastExit, mistake.MissingStatement)
	}
	return mistake.MissingStatement
}
