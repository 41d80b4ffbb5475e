// Package locate finds in the source a mistake that the probes have found in its behaviour.
// It goes by tokens and brackets alone, so that it also serves the languages that have no repair.
package locate

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// A Source is a solution's text, read as tokens.
type Source struct{ *syntax.File }

// Read takes the language as a record names it.
func Read(text, language string) Source {
	known := syntax.Language(language)
	if language == "Python 2" {
		known = syntax.Python
	} else if !slices.Contains(syntax.Languages, known) {
		known = syntax.Java // the others share its comments, strings and braces
	}
	return Source{syntax.Parse(text, known)}
}

// A Function is a named piece of code.
type Function struct {
	Name  string
	Lines []int

	whole, body syntax.Span
}

// functions finds "name(...) {" and "name = (...) => {", with whatever types stand between.
func (s Source) functions() (all []Function) {
	const longestResultType = 12
	for name := range s.Tokens {
		open := name + 1
		if s.Is(open, "= :=") {
			open = s.Find(syntax.Span{From: open, To: min(name+5, len(s.Tokens))}, "(")
		}
		if !s.IsName(name) || s.IsMember(name) || s.At(open) != "(" || s.Is(name, notFunctions) {
			continue
		}
		after := s.Skip(open)
		brace := s.Find(syntax.Span{From: after, To: min(after+longestResultType, len(s.Tokens))}, "{ ; ) } && || and or")
		if s.At(brace) != "{" || s.Language == syntax.Python && !s.Is(name-1, "def") {
			continue
		}
		f := Function{Name: s.At(name), whole: syntax.Span{From: name, To: s.Skip(brace)}, body: s.Inside(brace)}
		for line := s.Tokens[name].Line; line <= s.Tokens[f.whole.To-1].Line; line++ {
			f.Lines = append(f.Lines, line)
		}
		all = append(all, f)
	}
	return all
}

const (
	loopWords    = "for while foreach forEach loop repeat rep REP FOR"
	notFunctions = loopWords + " when catch using function"
)

// loopAt returns the header and the body of the loop that starts at a token, if one does.
func (s Source) loopAt(keyword int) syntax.Span {
	if !s.Is(keyword, loopWords) {
		return syntax.Span{}
	}
	ends := "{" // a header without brackets may hold semicolons
	if s.At(keyword+1) == "(" || s.Language == syntax.Python {
		ends = "{ ; ) ]"
	}
	end := s.Find(syntax.Span{From: keyword + 1, To: len(s.Tokens)}, ends)
	return syntax.Span{From: keyword, To: max(keyword, s.Skip(end))}
}

// loopDepths returns how many loops lie around each token.
func (s Source) loopDepths() []int {
	changes := make([]int, len(s.Tokens)+2)
	for i := range s.Tokens {
		loop := s.loopAt(i)
		changes[loop.From]++
		changes[loop.To]--
	}
	for i := 1; i < len(changes); i++ {
		changes[i] += changes[i-1]
	}
	return changes
}

// isUsed reports whether anything outside a function names it.
func (s Source) isUsed(f Function) bool {
	return s.Mentions(syntax.Span{To: f.whole.From}, f.Name) || s.Mentions(syntax.Span{From: f.whole.To, To: len(s.Tokens)}, f.Name)
}
