package edit

// The slips of the loop over the dungeons: there is none, it has the wrong end, or more code follows it.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// findGridReader finds the first statement that reads up to a side, and the loop over the dungeons around it.
func (k *facts) findGridReader() {
	first := slices.IndexFunc(k.tokens, func(i int) bool {
		return k.reading[k.Tokens[i].Statement] && k.isSide(k.scalarIn(k.limitAt(i))) && !k.countsDungeons(i)
	})
	if first < 0 {
		return
	}
	for s := k.Tokens[k.tokens[first]].Statement; s != nil && !slices.Contains(k.toGrid, s); s = k.caller(s) {
		if s.Kind == syntax.Loop && len(k.toGrid) > 0 {
			k.dungeonLoop = s
		}
		k.toGrid = append(k.toGrid, s)
	}
}

// countsDungeons is true at the limit of a loop in which the sides are read.
func (k *facts) countsDungeons(limit int) bool {
	s := k.Tokens[limit].Statement
	return s.Kind == syntax.Loop && slices.ContainsFunc(body(s), k.setsASide)
}

// caller returns the first statement that calls a function, and the parent of any other statement.
func (k *facts) caller(s *syntax.Statement) *syntax.Statement {
	for _, use := range k.uses[k.functionName(s)] {
		if call := k.Tokens[use].Statement; k.Runs(call) && !s.Has(use) {
			return call
		}
	}
	return s.Parent
}

func (k *facts) functionName(s *syntax.Statement) string {
	return when(s.Kind == syntax.Function, k.At(k.Find(s.Head, "(")-1), "")
}

func (k *facts) setsASide(s *syntax.Statement) bool {
	for i := s.Head.From; i < s.Head.To && len(s.Children) == 0; i++ {
		if k.isSide(k.VariableAt(i)) && k.takesValue(i) {
			return true
		}
	}
	return false
}

// headerBefore returns the last statement that reads the sides, among those before s in its block, or nil.
func (k *facts) headerBefore(s *syntax.Statement) *syntax.Statement {
	for s = sibling(s, -1); s != nil; s = sibling(s, -1) {
		if k.setsASide(s) || k.reading[s] && len(s.Children) == 0 {
			return s
		}
	}
	return nil
}

// firstSide returns the name of the side to which the grid's reader counts, or "" if it is not visible at a token.
func (p *proposer) firstSide(at int) string {
	for _, side := range p.sides {
		if p.Mentions(p.toGrid[0].Head, side.Name) && p.Lookup(side.Name, at) != nil {
			return side.Name
		}
	}
	return ""
}

// endTest returns the statement that leaves the loop at the terminator, or "" if it cannot be written at a token.
func (p *proposer) endTest(at int) string {
	if p.posed.Cases != problem.Terminator || p.firstSide(at) == "" {
		return ""
	}
	zero, _, _ := strings.Cut(p.posed.Terminator, " ")
	return p.breakIf(p.firstSide(at) + p.spaced("==") + zero)
}

func (p *proposer) forever() string {
	return map[syntax.Language]string{
		syntax.C: "while (1)", syntax.CPP: "while (true)", syntax.Java: "while (true)", syntax.Go: "for", syntax.Python: "while True",
	}[p.Language]
}

// oneDungeon puts a loop around s, from the reading of the sides to the end of its block.
func oneDungeon(p *proposer, s *syntax.Statement) {
	if p.dungeonLoop != nil || p.posed.OneCase() || !inBlock(s) || !p.Runs(s) {
		return
	}
	if s.Kind == syntax.If && p.Find(s.Span, "else") < 0 && p.Mentions(s.Condition, readers) && p.Language != syntax.Go {
		p.change(mistake.OneDungeon, telltale, one(s.From), "while")
	}
	header, test := p.headerBefore(s), p.endTest(s.From)
	if header == nil && s != p.toGrid[0] { // it calls what reads them
		header = s
	}
	if header == nil || test == "" {
		return
	}
	work := p.withoutEnding(s.Parent.Children)
	work = work[max(slices.IndexFunc(work, func(s *syntax.Statement) bool { return s == header || p.reading[s] && p.Runs(s) }), 0):]
	var lines []string
	for n, each := range work {
		lines = append(lines, p.lines(each, n < len(work)-1))
		if each == header {
			lines = append(lines, test)
		}
	}
	if len(work) > 0 {
		change := "repeat the work with " + quote(p.forever()) + ", and add " + quote(test)
		p.add(mistake.OneDungeon, telltale, header.From, change, p.rewriteLines(work[0], work[len(work)-1], p.compound(p.forever(), lines...)))
	}
}

// withoutEnding drops from a block's statements those that close the program.
func (p *proposer) withoutEnding(all []*syntax.Statement) []*syntax.Statement {
	for len(all) > 0 {
		last := all[len(all)-1]
		if last.Kind != syntax.Macro && !p.Is(last.From, "return") && !p.Mentions(last.Head, "close flush Flush") {
			break
		}
		all = all[:len(all)-1]
	}
	return all
}

// missingEndTest leaves the loop over the dungeons at the terminator, and no longer after a count that is read first.
func missingEndTest(p *proposer, s *syntax.Statement) {
	loop, test := p.dungeonLoop, p.endTest(s.From)
	if loop == nil || test == "" || !inBlock(s) || holder(s) != loop {
		return
	}
	at := place{s.Parent.Children[0], false}
	if header := p.headerBefore(s); header != nil {
		at = place{header, true}
	}
	testsSide := func(other *syntax.Statement) bool {
		return other.Kind == syntax.If && p.Mentions(other.Condition, p.firstSide(s.From))
	}
	if slices.ContainsFunc(s.Parent.Children, testsSide) { // that test is the one to mend or move
		return
	}
	p.addStatement(mistake.MissesEnd, forgotten, at, test)
	if count := p.headerBefore(loop); count != nil && !p.Mentions(loop.Head, "cin scanf "+p.firstSide(s.From)) && !p.Is(loop.From, "do") {
		head := span(loop.From, s.Parent.From)
		change := "remove " + quote(p.code(count)) + ", loop with " + quote(p.forever()) + ", and add " + quote(test)
		p.add(mistake.ExpectsCount, forgotten, count.From, change, p.remove(count), p.replace(head, p.forever()), p.insert(at, test))
	}
}

// leftoverCode removes what follows the loop over the dungeons, from each statement on.
func leftoverCode(p *proposer, s *syntax.Statement) {
	if s != p.dungeonLoop || !inBlock(s) {
		return
	}
	rest := p.withoutEnding(s.Parent.Children[slices.Index(s.Parent.Children, s)+1:])
	for n, first := range rest[:min(len(rest), mostOfAKind)] {
		edit := p.replace(span(first.From, rest[len(rest)-1].To), "")
		change := "remove " + p.opening(first) + when(n < len(rest)-1, ", and the lines after it", "")
		p.add(mistake.LeftoverCode, lookalike+tieBreak*float64(n), s.From, change, edit)
	}
}
