package edit

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// debuggingOutput removes what prints something other than an answer: each piece, and all at once.
func debuggingOutput(p *proposer, root *syntax.Statement) {
	const cost = telltale - slightly
	only := map[*syntax.Statement]bool{} // the statements that do nothing but print
	for _, s := range slices.Backward(p.statements) {
		only[s] = s != root && p.onlyPrints(s, only)
	}
	var all []*syntax.Statement
	for _, s := range p.statements {
		if only[s] && s.Kind != syntax.Block && !only[holder(s)] {
			all = append(all, s)
		}
		if only[s] && s.Kind == syntax.Simple && only[holder(s)] {
			p.removeAll(mistake.DebugOutput, cost+somewhat, s)
		}
	}
	for _, s := range all {
		p.removeAll(mistake.DebugOutput, cost, s)
	}
	p.removeAll(mistake.DebugOutput, cost+tieBreak, all...)

	p.removeAll(mistake.DebugOutput, cost+somewhat, p.withPauses(all)...)

	// The likeliest fix spares those that may print an answer, or a part of one, without its words.
	guesses := p.guessAnswers()
	p.removeAll(mistake.DebugOutput, cost-tieBreak, slices.DeleteFunc(slices.Clone(all), func(s *syntax.Statement) bool {
		return p.printsAnswer(s, guesses) || p.printsAnswer(sibling(s, -1), p.answers)
	})...)
	for i := range when(len(all) <= mostOfAKind, all, nil) {
		p.removeAll(mistake.DebugOutput, cost+somewhat, slices.Delete(slices.Clone(all), i, i+1)...)
	}
}

// withPauses adds the reads beside debugging prints that only wait for a key.
func (p *proposer) withPauses(prints []*syntax.Statement) []*syntax.Statement {
	all := slices.Clone(prints)
	for _, s := range prints {
		for _, other := range []*syntax.Statement{sibling(s, -1), sibling(s, 1)} {
			if other == nil || other.Kind != syntax.Simple || !p.reading[other] || p.setsASide(other) {
				continue
			}
			if len(p.toGrid) > 0 && !p.toGrid[0].Has(other.From) {
				all = withNew(all, other)
			}
		}
	}
	return all
}

func (p *proposer) onlyPrints(s *syntax.Statement, only map[*syntax.Statement]bool) bool {
	switch s.Kind {
	case syntax.Simple:
		return p.Runs(s) && p.printer(s) >= 0 && p.answers[s] == nil
	case syntax.Block, syntax.If, syntax.Loop:
		doesMore := slices.ContainsFunc(s.Children, func(child *syntax.Statement) bool { return !only[child] })
		return len(s.Children) > 0 && !doesMore && !p.reading[s]
	}
	return false
}

// printsAnswer reports whether one of the answers is in a statement.
func (p *proposer) printsAnswer(s *syntax.Statement, answers map[*syntax.Statement]answer) bool {
	if s == nil || s.Kind == syntax.Loop {
		return false
	}
	return answers[s] != nil || slices.ContainsFunc(s.Children, func(child *syntax.Statement) bool { return p.printsAnswer(child, answers) })
}
