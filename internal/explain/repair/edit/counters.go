package edit

// The slips of a counter that counts cells, not moves.

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// counterIn returns the token of the variable that a statement such as n++ steps, or -1.
func (p *proposer) counterIn(s *syntax.Statement) int {
	const longest = 5 // tokens, as in c.n += 1
	first := when(p.Is(s.From, "++"), s.From+1, s.From)
	isStep := s.Kind == syntax.Simple && s.Head.Len() <= longest && p.Mentions(s.Head, "++ +=")
	return when(isStep && p.VariableAt(first) != nil, first, -1)
}

// sharedCounter turns "n++; push(n)", which counts every neighbour, into "push(n+1)".
func sharedCounter(p *proposer, s *syntax.Statement) {
	first := p.counterIn(s)
	if first < 0 {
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

// counterOfCells makes a search take all the cells of one distance, and only then step its counter.
func counterOfCells(p *proposer, s *syntax.Statement) {
	first := p.counterIn(s)
	if first < 0 || p.queues[p.At(first)] || p.afterUse(first) != first+1 {
		return
	}
	loop := s.Within(syntax.Loop)
	for loop != nil && p.eachWaiting(loop) == "" {
		loop = loop.Within(syntax.Loop)
	}
	const longest = 2000 // tokens, since each counter copies the loop
	if loop == nil || len(body(loop)) < 2 || loop.Len() > longest {
		return
	}
	if p.Language != syntax.Python && loop.Has(p.VariableAt(first).Token) { // it is each cell's own
		return
	}
	var lines []string
	work, step := body(loop), p.lines(s, false)
	for n, each := range work {
		if each != s {
			lines = append(lines, p.lines(each, n < len(work)-1, p.remove(s)))
		}
	}
	layer := p.compound(p.eachWaiting(loop), lines...)
	if flag := p.flagBeforeBreak(loop); flag != "" {
		layer += "\n" + p.breakIf(flag)
	}
	change := "take all the cells of one distance with " + quote(p.eachWaiting(loop)) + ", and run " + quote(p.code(s)) + " once for them"
	for _, code := range []string{layer + "\n" + step, step + "\n" + layer} {
		p.add(mistake.CountsCells, uncommon, s.From, change, p.rewriteLines(work[0], work[len(work)-1], code))
	}
}

// eachWaiting returns the header of a loop that runs once for each cell in the queue that a loop empties, or "".
func (p *proposer) eachWaiting(loop *syntax.Statement) string {
	var names []string
	for i := loop.Condition.From; i < loop.Condition.To; i++ {
		if p.queues[p.At(i)] {
			names = append(names, p.At(i))
		}
	}
	if len(names) == 0 {
		return ""
	}
	size := when(p.Language == syntax.Go || p.Language == syntax.Python, "len("+names[0]+")", names[0]+".size()")
	if len(names) == 2 && names[0] != names[1] { // head < tail
		size = names[1] + p.spaced("-") + names[0]
	}
	left := when(p.isVariable["n"], "remaining", "n")
	rest := "; " + left + p.spaced(">") + "0; " + left + "--"
	if p.Language == syntax.Go {
		return "for " + left + " := " + size + rest
	}
	return p.word("for (int "+p.assign(left, size)+rest+")", "for _ in range("+size+")")
}

// flagBeforeBreak returns the flag that is set where a break leaves a loop, or "".
func (p *proposer) flagBeforeBreak(loop *syntax.Statement) string {
	setsFlag := func(s *syntax.Statement) bool { return p.Is(s.From+1, "=") && p.Is(s.From+2, "true True 1") }
	for _, branch := range body(loop) {
		inside := body(branch)
		if flag := slices.IndexFunc(inside, setsFlag); flag >= 0 && p.Is(inside[len(inside)-1].From, "break") {
			return p.At(inside[flag].From)
		}
	}
	return ""
}
