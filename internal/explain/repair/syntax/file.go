package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// A File is a parsed source.
type File struct {
	Language Language
	Text     string
	// Tokens are those of the code, then those of each #define.
	Tokens []Token
	Root   *Statement
	// Statements are all of them, each before its children.
	Statements []*Statement
	Variables  []*Variable
}

// A Span is the tokens from From up to, but not including, To.
type Span struct{ From, To int }

// Len returns the number of tokens.
func (s Span) Len() int { return max(s.To-s.From, 0) }

// Has reports whether the token is in the span.
func (s Span) Has(token int) bool { return s.From <= token && token < s.To }

// Parse reads a source, which need not be valid.
func Parse(text string, language Language) *File {
	code, macros := lex(text, language)
	switch language {
	case Go:
		code = withSemicolons(code)
	case Python:
		code = withBraces(text, code)
	}
	matchBrackets(code, 0)
	f := &File{Language: language, Text: text, Tokens: code}
	f.Root = f.newStatement(Type, nil, 0)
	f.parseChildren(f.Root, Span{0, len(code)})
	f.Root.To = len(code)
	for _, macro := range macros {
		s := f.newStatement(Macro, f.Root, len(f.Tokens))
		f.Tokens = append(f.Tokens, macro...)
		s.To = len(f.Tokens)
		matchBrackets(f.Tokens, s.From)
	}
	f.Statements = slices.DeleteFunc(f.Statements, func(s *Statement) bool { return s.Len() == 0 })
	f.linkTokens()
	f.findVariables()
	return f
}

// linkTokens gives each token its innermost statement. Children go first, and their parents step over them.
func (f *File) linkTokens() {
	linkedUpTo := make([]int, len(f.Tokens))
	for _, s := range slices.Backward(f.Statements) {
		for i := s.From; i < s.To; i = max(i+1, linkedUpTo[i]) {
			f.Tokens[i].Statement = cmp.Or(f.Tokens[i].Statement, s)
		}
		linkedUpTo[s.From] = s.To
	}
}

// At returns the text of a token, or "" beyond either end.
func (f *File) At(token int) string {
	if token < 0 || token >= len(f.Tokens) {
		return ""
	}
	return f.Tokens[token].Text
}

// Is reports whether a token is one of the space-separated words.
func (f *File) Is(token int, words string) bool { return isOneOf(f.At(token), words) }

func isOneOf(text, words string) bool {
	if !strings.Contains(words, text) { // the usual case, and much the quickest
		return false
	}
	for word := range strings.SplitSeq(words, " ") {
		if word == text {
			return true
		}
	}
	return false
}

// IsName reports whether a token is a name that is not reserved.
func (f *File) IsName(token int) bool {
	return f.At(token) != "" && f.Tokens[token].Kind == Name && !f.Tokens[token].reserved
}

// Bytes returns where a span that is not empty lies in the text. One that runs from the code into an earlier macro has no bytes.
func (f *File) Bytes(s Span) (start, end int) {
	return f.Tokens[s.From].Start, max(f.Tokens[s.From].Start, f.Tokens[s.To-1].End)
}

// Source returns a span as it was written.
func (f *File) Source(s Span) string {
	if s.Len() == 0 {
		return ""
	}
	start, end := f.Bytes(s)
	return f.Text[start:end]
}

// Find returns the first of the words in a span that is outside its brackets, or -1.
func (f *File) Find(s Span, words string) int {
	for i := s.From; i < s.To; i = f.Skip(i) {
		if f.Is(i, words) && !f.Tokens[i].InType {
			return i
		}
	}
	return -1
}

// Mentions reports whether one of the words is anywhere in a span.
func (f *File) Mentions(s Span, words string) bool {
	for i := s.From; i < s.To; i++ {
		if f.Is(i, words) {
			return true
		}
	}
	return false
}

// Split cuts a span at each separator that is outside its brackets.
func (f *File) Split(s Span, separators string) (parts []Span) {
	for at := f.Find(s, separators); at >= 0; at = f.Find(s, separators) {
		parts, s.From = append(parts, Span{s.From, at}), at+1
	}
	return append(parts, s)
}

// Skip returns the token after this one, or after the bracket that closes it.
func (f *File) Skip(token int) int {
	if f.At(token) == "" {
		return token + 1
	}
	return max(token, f.Tokens[token].Partner) + 1
}

// Inside returns what lies between an opening bracket and its partner.
func (f *File) Inside(opener int) Span { return Span{opener + 1, f.Skip(opener) - 1} }

// Subscripts returns the indices that follow a name, as in grid[z][y][x], and the token after them.
func (f *File) Subscripts(name int) (indices []Span, next int) {
	for next = name + 1; f.At(next) == "[" && f.Inside(next).Len() > 0; next = f.Skip(next) {
		indices = append(indices, f.Inside(next))
	}
	return indices, next
}

// Operands returns the parts of a condition at its loosest logical operator, or
// only the condition if there is none or something binds more loosely still.
func (f *File) Operands(condition Span) []Span {
	if f.Find(condition, "= ? , if lambda") >= 0 {
		return []Span{condition}
	}
	if parts := f.Split(condition, "|| or"); len(parts) > 1 {
		return parts
	}
	return f.Split(condition, "&& and")
}

// Indentation returns the blanks before a token, and whether it is the first on its line.
func (f *File) Indentation(token int) (blanks string, first bool) {
	start := f.Tokens[token].Start
	before := f.Text[strings.LastIndexByte(f.Text[:start], '\n')+1 : start]
	rest := strings.TrimLeft(before, " \t")
	return before[:len(before)-len(rest)], rest == ""
}

// Newline returns the file's line end.
func (f *File) Newline() string {
	if strings.Contains(f.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
