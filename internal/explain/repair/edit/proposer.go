package edit

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A proposer collects the candidates of the operators, and writes edits in the file's own style.
type proposer struct {
	*syntax.File
	*facts
	ctx        context.Context
	clues      Clues
	discount   float64 // for the operator at work
	undoes     mistake.ID
	candidates []*Candidate
	byEdits    map[string]*Candidate
}

// add records a candidate that bears on a token, unless its edits overlap or change nothing.
func (p *proposer) add(cost float64, token int, change string, edits ...Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	edits = slices.DeleteFunc(edits, func(e Edit) bool { return p.Text[e.Start:e.End] == e.Text })
	for i := 1; i < len(edits); i++ {
		if edits[i].Start < edits[i-1].End {
			return
		}
	}
	if len(edits) == 0 {
		return
	}
	if cost -= p.discount; slices.Contains(p.clues.Lines, p.Tokens[token].Line) {
		cost -= 0.2
	}
	key := fmt.Sprint(edits)
	if known := p.byEdits[key]; known != nil {
		if cost < known.Cost {
			known.Cost, known.Change, known.Mistake = cost, change, p.undoes
		}
		return
	}
	p.byEdits[key] = &Candidate{edits, cost, change, p.undoes, p.Tokens[token].Statement}
	p.candidates = append(p.candidates, p.byEdits[key])
}

// change proposes other text for a span.
func (p *proposer) change(cost float64, s syntax.Span, text string) {
	p.add(cost, s.From, fmt.Sprintf("change %s to %s", quote(p.Source(s)), quote(text)), p.replace(s, text))
}

func quote(code string) string { return "`" + strings.Join(strings.Fields(code), " ") + "`" }

func one(token int) syntax.Span { return span(token, token+1) }

func span(from, to int) syntax.Span { return syntax.Span{From: from, To: to} }

func (p *proposer) replace(s syntax.Span, text string) Edit {
	start, end := p.Bytes(s)
	return Edit{Start: start, End: end, Text: text}
}

// remove deletes a statement, leaving an empty one where the language needs it.
func (p *proposer) remove(s *syntax.Statement) Edit {
	switch _, first := p.Indentation(s.From); {
	case p.Language == syntax.Python && (len(s.Parent.Children) == 1 || !first || p.At(s.To) == ";" && p.Source(one(s.To)) != ""):
		return p.replace(s.Span, "pass")
	case s.Parent.Kind != syntax.Block && s.Parent != p.Root:
		return p.replace(s.Span, "{}")
	}
	return p.replace(s.Span, "")
}

// A place is where a statement can go: beside another one, or instead of an empty one.
type place struct {
	beside *syntax.Statement
	after  bool
}

// places returns each gap between statements once.
func (p *proposer) places() (all []place) {
	for _, s := range p.Statements {
		if !p.Runs(s) || s.Kind == syntax.Block && len(s.Children) > 0 || p.Is(s.From, "import from global elif else except finally") {
			continue
		}
		inBlock := s.Parent.Kind == syntax.Block || s.Parent == p.Root
		isEmptyFunction := isHole(s) && (s.Parent.Kind == syntax.Function || inBlock && len(s.Parent.Children) == 1 && s.Parent != p.Root && s.Parent.Parent.Kind == syntax.Function)
		if !inBlock && len(s.Children) > 0 || isEmptyFunction {
			continue
		}
		all = append(all, place{s, false})
		if siblings := s.Parent.Children; !isHole(s) && !p.isJump(s) && (!inBlock || s == siblings[len(siblings)-1]) {
			all = append(all, place{s, true})
		}
	}
	return all
}

// isHole reports whether a statement stands where code is missing.
func isHole(s *syntax.Statement) bool {
	return s.Kind == syntax.Empty || s.Kind == syntax.Block && len(s.Children) == 0
}

func (p *proposer) isJump(s *syntax.Statement) bool {
	return p.Is(s.From, "break continue return goto")
}

// token returns one at which the same names are visible as at the place.
func (at place) token() int {
	if at.after && at.beside.Kind == syntax.Declaration {
		return at.beside.To - 1
	}
	if at.beside.Kind == syntax.Declaration || len(at.beside.Children) > 0 {
		return at.beside.From
	}
	return at.beside.To - 1
}

// insert writes a statement, given without its semicolon, at a place.
func (p *proposer) insert(at place, code string) Edit {
	s, separator := at.beside, " "
	if p.Language == syntax.Go || p.Language == syntax.Python {
		separator = "; "
	} else if !strings.HasSuffix(code, "}") && !strings.HasSuffix(code, ";") {
		code += ";"
	}
	start, end := p.Bytes(s.Span)
	blanks, first := p.Indentation(s.From)
	if first {
		separator = p.Newline() + blanks
	}
	switch inBlock := s.Parent.Kind == syntax.Block || s.Parent == p.Root; {
	case s.Kind == syntax.Empty:
		return p.replace(s.Span, code)
	case isHole(s):
		return p.replace(s.Span, "{ "+code+" }")
	case !inBlock && at.after:
		return p.replace(s.Span, "{ "+p.Source(s.Span)+" "+code+" }")
	case !inBlock:
		return p.replace(s.Span, "{ "+code+" "+p.Source(s.Span)+" }")
	case !at.after:
		return Edit{start, start, code + separator, NewStatement}
	}
	if rest, _, _ := strings.Cut(p.Text[end:], "\n"); first && (strings.HasPrefix(strings.TrimSpace(rest), "//") || p.Language == syntax.Python) {
		end += len(strings.TrimRight(rest, "\r")) // a comment stays on its line
	}
	return Edit{end, end, separator + code, NewStatement}
}

// addStatement proposes a new statement, if its names are visible at the place.
// An empty statement is a likely place for any.
func (p *proposer) addStatement(cost float64, at place, code string, more ...Edit) {
	if !p.canSee(at.token(), code) {
		return
	}
	anchor := at.beside.From
	if isHole(at.beside) {
		if cost > elsewhere+1.5 {
			cost -= elsewhere
		}
		cost /= 2
	} else if at.beside.Parent != p.Root {
		anchor = at.beside.Parent.From // a jump before the place may be why it is not reached
	}
	p.add(cost, anchor, "add "+quote(code), append(more, p.insert(at, code))...)
}

// code returns a statement without its semicolon.
func (p *proposer) code(s *syntax.Statement) string { return strings.TrimSuffix(p.Source(s.Span), ";") }

// spaced writes a binary operator with or without blanks, as the file mostly does.
func (p *proposer) spaced(operator string) string {
	if p.tight && operator != "and" && operator != "or" {
		return operator
	}
	return " " + operator + " "
}

// word chooses between the spellings of C and of Python.
func (p *proposer) word(inC, inPython string) string {
	if p.Language == syntax.Python {
		return inPython
	}
	return inC
}

// editable calls use for each token that an operator may change: not an import, a type or a definition.
func (p *proposer) editable(use func(token int)) {
	for i, token := range p.Tokens {
		if p.ctx.Err() != nil {
			return
		}
		s := token.Statement
		if !token.InType && token.Start < token.End && s.Kind != syntax.Type && !p.Is(s.From, "import from package using typedef type") &&
			(s.Kind != syntax.Function || p.Language == syntax.Python) {
			use(i)
		}
	}
}

// until yields the items while the context lasts.
func until[T any](ctx context.Context, items []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range items {
			if ctx.Err() != nil || !yield(item) {
				return
			}
		}
	}
}
