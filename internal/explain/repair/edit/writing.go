package edit

// Edits are written in the file's own language and layout.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

func (p *proposer) replace(s syntax.Span, text string) Edit {
	start, end := p.Bytes(s)
	return Edit{Start: start, End: end, Text: text}
}

// cut deletes from the start of one token to the start of another.
func (p *proposer) cut(from, to int) Edit {
	return Edit{Start: p.Tokens[from].Start, End: p.Tokens[min(to, len(p.Tokens)-1)].Start}
}

// remove deletes a statement, leaving an empty one where the language needs it.
func (p *proposer) remove(s *syntax.Statement) Edit {
	switch {
	case p.Language == syntax.Python && len(s.Parent.Children) == 1:
		return p.replace(s.Span, "pass")
	case !inBlock(s):
		return p.replace(s.Span, "{}")
	}
	return p.replace(s.Span, "")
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
	blanks, startsLine := p.Indentation(s.From)
	if startsLine {
		separator = p.newline + blanks
	}
	switch {
	case s.Kind == syntax.Block: // an empty one
		return p.replace(s.Span, "{ "+code+" }")
	case !inBlock(s) && at.after:
		return p.replace(s.Span, "{ "+p.Source(s.Span)+" "+code+" }")
	case !inBlock(s):
		return p.replace(s.Span, "{ "+code+" "+p.Source(s.Span)+" }")
	case !at.after:
		return Edit{start, start, code + separator, NewStatement}
	}
	rest, _, _ := strings.Cut(p.Text[end:], "\n")
	if startsLine && strings.HasPrefix(strings.TrimSpace(rest), p.word("//", "#")) { // a comment stays on its line
		end += len(strings.TrimRight(rest, "\r"))
	}
	return Edit{end, end, separator + code, NewStatement}
}

// include returns the edit that adds a C or C++ header, unless the file has one of its names.
func (p *proposer) include(names ...string) []Edit {
	return cached(p.includes, names[0], func() []Edit {
		at := strings.Index(p.Text, "#include")
		isIncluded := func(name string) bool { return strings.Contains(p.Text, "<"+name+">") }
		if at < 0 || isIncluded("bits/stdc++.h") || slices.ContainsFunc(names, isIncluded) {
			return nil
		}
		return []Edit{{at, at, "#include <" + names[0] + ">" + p.newline, Include}}
	})
}

// code returns a statement without its semicolon, after some edits within it.
func (p *proposer) code(s *syntax.Statement, edits ...Edit) string {
	start, end := p.Bytes(s.Span)
	code := p.Text[start:end]
	for _, e := range slices.Backward(edits) {
		code = code[:e.Start-start] + e.Text + code[e.End-start:]
	}
	return strings.TrimSuffix(code, ";")
}

// spaced writes a binary operator with or without blanks, as the file mostly does.
func (p *proposer) spaced(operator string) string {
	isWord := operator == "and" || operator == "or"
	return when(p.tight && !isWord, operator, " "+operator+" ")
}

func (p *proposer) assign(target, value string) string { return target + p.spaced("=") + value }

// word chooses between the spellings of C and of Python.
func (p *proposer) word(inC, inPython string) string {
	return when(p.Language == syntax.Python, inPython, inC)
}
