package edit

// The slips of a break, a continue or a return that is wrong or missing.

import (
	"slices"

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
	p.change(when(p.endsAllDungeons(s), mistake.StopsEarly, mistake.WrongJump), when(returns, rare-slightly, plain), s.Head, "continue")
}

// endsAllDungeons reports whether a statement leaves the loop over the dungeons.
func (p *proposer) endsAllDungeons(s *syntax.Statement) bool {
	return p.Is(s.From, "break return exit") && inLoop(s) && s.Within(syntax.Loop) == p.dungeonLoop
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
	return p.Language == syntax.Python || isClosure || p.returns(function, "void")
}

// returns reports whether there is a function, and its signature gives it one of the types.
func (p *proposer) returns(function *syntax.Statement, types string) bool {
	return function != nil && p.Find(function.Head, types) >= 0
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
	switch {
	case p.returns(function, "bool boolean"):
		jumps = withNew(jumps, "return true", "return false")
	case p.returns(function, "int long"):
		jumps = withNew(jumps, "return 0", "return 1", "return -1")
	}
	for _, jump := range jumps {
		p.addStatement(when(jump == "continue", mistake.MissingStatement, p.undoneByStopping(at)), p.costAtEndOfBranch(at, uncommon+slightly), at, jump)
	}
}

// missingBreak ends a case of a switch that runs on into the next.
func missingBreak(p *proposer, s *syntax.Statement) {
	fallsThrough := p.Language != syntax.Go && p.Language != syntax.Python && inBlock(s) && p.Is(s.To, "case default")
	if fallsThrough && !p.isJump(s) && p.Runs(s) && !p.Is(s.From, "case default") {
		p.addStatement(mistake.MissingStatement, telltale, place{s, true}, "break")
	}
}

// undoneByStopping returns the mistake of going on past a place.
func (p *proposer) undoneByStopping(at place) mistake.ID {
	switch branch := p.branchAt(at); {
	case branch == nil, p.inReadingLoop(branch):
	case p.answers[at.beside] != nil:
		return mistake.ExtraAnswer
	case p.isArrival(branch) && branch.Children[0].Has(at.beside.From):
		return mistake.PastExit
	}
	return mistake.MissingStatement
}

// isArrival reports whether an if tests for the exit: by its letter, or by setting the answer where something is equal.
func (p *proposer) isArrival(s *syntax.Statement) bool {
	if s.Kind != syntax.If || !p.Mentions(s.Condition, "==") || p.Find(s.Condition, "|| or") >= 0 || p.inReadingLoop(s) {
		return false
	}
	setsAnswer := func(s *syntax.Statement) bool { return p.Is(s.From+1, "=") && p.isDistance(s.From) }
	return p.testsFor(s, p.posed.Letters.Exit) || slices.ContainsFunc(body(s), setsAnswer)
}

// laterArrivals sets the answer at the exit only while it has its first value.
func laterArrivals(p *proposer, s *syntax.Statement) {
	if !p.isArrival(s) || !inLoop(s) {
		return
	}
	for _, store := range body(s) {
		v := p.VariableAt(store.From)
		if v == nil || !p.Is(store.From+1, "=") {
			continue
		}
		for _, value := range withNew(slices.Clone(p.values[v.Name]), p.Source(v.Value)) {
			if value != "" && value != p.Source(span(store.From+2, store.Head.To)) {
				p.addTests(mistake.PastExit, uncommon+2*slightly, s, test{v.Name, "==", value})
			}
		}
	}
}

// depthWhenTrapped returns a constant after a search whose loop returns at the exit.
func depthWhenTrapped(p *proposer, s *syntax.Statement) {
	if !p.Is(s.From, "return") || s.Head.Len() < 2 || p.constantAt(s.From+1) != "" {
		return
	}
	if loop := sibling(s, -1); loop != nil && loop.Kind == syntax.Loop && p.Mentions(loop.Span, "return") {
		for _, code := range p.trappedReturns(s.From) {
			p.change(mistake.TrappedAnswer, forgotten, s.Head, code)
		}
	}
}

// missingReturn ends a function that owes a value.
func missingReturn(p *proposer, s *syntax.Statement) {
	if s.Kind != syntax.Function || len(body(s)) == 0 || p.functionName(s) == "main" {
		return
	}
	last := body(s)[len(body(s))-1]
	owesValue := p.Language.IsC() && !p.returnsNothing(last) && p.Find(s.Head, "(") > s.From+1 // a constructor has no type
	if p.Is(last.From, "return") || !owesValue && (p.Language != syntax.Python || !p.Mentions(s.Span, "return")) {
		return
	}
	for _, code := range when(p.returns(s, "bool"), []string{"return false", "return true"}, p.trappedReturns(s.To-1)) {
		p.addStatement(mistake.MissingStatement, when(owesValue, telltale, forgotten), place{last, true}, code)
	}
}

// trappedReturns are the ways in which a search can say that it found no route.
func (p *proposer) trappedReturns(at int) []string {
	codes := []string{"return -1", "return 0"}
	for _, name := range p.constants(at) {
		codes = append(codes, "return "+name)
	}
	return codes
}
