package edit

// The operators for a statement too many, or in the wrong place.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// isShort reports whether a statement is one that a small fix could remove, move or copy.
func (p *proposer) isShort(s *syntax.Statement, lines int) bool {
	inBlock := s.Parent != nil && (s.Parent.Kind == syntax.Block || s.Parent == p.Root)
	return p.Runs(s) && (s.Kind == syntax.Simple || (s.Kind == syntax.If || s.Kind == syntax.Loop) && inBlock) &&
		!p.Is(s.From, "import from global") && strings.Count(p.Source(s.Span), "\n") < lines
}

func surplusStatement(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		switch {
		case s.Kind == syntax.Empty && p.Language != syntax.Python && (s.Parent.Kind == syntax.If || s.Parent.Kind == syntax.Loop) && p.At(s.To) != "" && !p.Is(s.To, "} else"):
			// The edit reaches into the next statement, which becomes the body.
			both := span(s.From, s.To+1)
			p.add(1.3, s.Parent.From, "remove the semicolon that ends the "+quote(p.At(s.Parent.From))+" early", p.replace(both, p.Source(both)[1:]))
		case p.isShort(s, 1) && s.Kind == syntax.Simple:
			p.add(1.9, s.From, "remove "+quote(p.code(s)), p.remove(s))
		case p.isShort(s, 5):
			p.add(2.4, s.From, "remove the "+quote(p.At(s.From)), p.remove(s))
		}
	}
}

func follows(next, s *syntax.Statement) bool {
	return next.Parent == s.Parent && slices.Index(s.Parent.Children, next) == slices.Index(s.Parent.Children, s)+1
}

// misplacedStatement moves a statement past its neighbours, or into or out of a block.
func misplacedStatement(p *proposer) {
	places := p.places()
	for s := range until(p.ctx, p.Statements) {
		if !p.isShort(s, 3) {
			continue
		}
		code, blanks := p.code(s), ""
		if s.Kind != syntax.Simple {
			code = p.Source(s.Span)
			blanks, _ = p.Indentation(s.From)
		}
		for _, at := range places {
			line := p.Tokens[at.beside.From].Line
			if at.after {
				line = p.Tokens[at.beside.To-1].Line
			}
			distance := max(line-p.Tokens[s.From].Line, p.Tokens[s.From].Line-line)
			if distance > 12 || s.Has(at.beside.From) || !at.after && follows(at.beside, s) ||
				at.beside.Within(syntax.Function) != s.Within(syntax.Function) || !p.canSee(at.token(), code) ||
				p.isJump(s) && !at.after || p.Is(s.From, "break continue") && at.beside.Within(syntax.Loop) == nil {
				continue
			}
			cost := 2.7 + float64(distance)/6
			if at.beside == s.Parent.Parent || at.after && at.beside.To == s.From { // one level of nesting off
				cost = 2.6
			}
			there, _ := p.Indentation(at.beside.From)
			p.add(cost, s.Parent.From, "move "+quote(code), p.remove(s), p.insert(at, strings.ReplaceAll(code, "\n"+blanks, "\n"+there)))
		}
	}
}

// sharedCounter turns "n++; push(n)", which counts every neighbour, into "push(n+1)".
func sharedCounter(p *proposer) {
	for s := range until(p.ctx, p.Statements) {
		counter := slices.IndexFunc([]int{s.From, s.From + 1}, func(i int) bool { return p.VariableAt(i) != nil })
		if s.Kind != syntax.Simple || counter < 0 || s.Head.Len() > 5 || !p.Mentions(s.Head, "++ +=") {
			continue
		}
		path := span(s.From+counter, s.Head.To)
		if at := p.Find(path, "++ +="); at >= 0 {
			path.To = at
		}
		edits := []Edit{p.remove(s)}
		for i := s.To; i+path.Len() <= s.Parent.To; i++ {
			if use := span(i, i+path.Len()); p.Source(use) == p.Source(path) && !p.IsMember(i) {
				edits = append(edits, p.replace(use, p.Source(use)+p.spaced("+")+"1"))
			}
		}
		if len(edits) > 1 {
			p.add(1.9, s.From, "add 1 to "+quote(p.Source(path))+" without changing it", edits...)
		}
	}
	p.editable(func(i int) { // the same slip in one expression: push(++n)
		for _, step := range []syntax.Span{span(i-1, i+1), span(i, i+2)} {
			if p.VariableAt(i) != nil && p.Mentions(step, "++") && p.Is(step.From-1, ", ( = {") && p.Is(step.To, ", ) } ;") && p.Tokens[i].Statement.Head.Has(step.From-1) {
				p.change(1.9, step, p.At(i)+p.spaced("+")+"1")
			}
		}
	})
}
