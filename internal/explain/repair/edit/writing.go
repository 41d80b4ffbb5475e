package edit

// Edits are written in the file's own language and layout.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// style is how the file is mostly laid out.
type style struct {
	newline, indent string
	tight           bool // operators have no blanks around them
	braceOnOwnLine  bool
}

func (k *facts) findStyle() {
	k.style = style{newline: k.Newline()}
	spaced := slices.DeleteFunc(slices.Clone(k.uses["="]), func(i int) bool { return !strings.HasPrefix(k.Text[k.Tokens[i].End:], " ") })
	k.tight = 2*len(spaced) < len(k.uses["="])
	for _, s := range slices.Backward(k.statements) {
		if s.Kind != syntax.Block || len(s.Children) == 0 || k.indent != "" {
			continue
		}
		outer, _ := k.Indentation(s.Parent.From)
		inner, _ := k.Indentation(s.Children[0].From)
		k.indent = strings.TrimPrefix(inner, outer)
		_, k.braceOnOwnLine = k.Indentation(s.From)
	}
	k.indent = cmp.Or(k.indent, "    ")
}

func (p *proposer) replace(s syntax.Span, text string) Edit {
	start, end := p.Bytes(s)
	return Edit{Start: start, End: end, Text: text}
}

// cut deletes from the start of one token to the start of another.
func (p *proposer) cut(from, to int) Edit {
	start := p.Tokens[from].Start
	return Edit{Start: start, End: max(start, p.Tokens[min(to, len(p.Tokens)-1)].Start)} // a macro's tokens come last
}

// cutBack deletes a span with the blanks before it.
func (p *proposer) cutBack(s syntax.Span) Edit {
	start, end := p.Bytes(s)
	return Edit{Start: len(strings.TrimRight(p.Text[:start], " \t")), End: end}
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
	if !inBlock(s) && s.Kind == syntax.Loop { // too long to share a line with new braces
		outer, _ := p.Indentation(s.Parent.From)
		return Edit{Start: p.Tokens[s.From-1].End, End: end, Text: p.laidOut(p.compound("", p.lines(s, false), code), outer)}
	}
	switch code = p.laidOut(code, blanks); {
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

// lines returns a statement less its indentation, and if asked, with the comments and blank lines up to the next.
// The edits that lie in it are made.
func (p *proposer) lines(s *syntax.Statement, upToNext bool, edits ...Edit) string {
	start, end := p.Bytes(s.Span)
	if upToNext {
		end = p.Tokens[sibling(s, 1).From].Start
	}
	text := p.Text[start:end]
	for _, e := range edits {
		if start <= e.Start && e.End <= end {
			text = Apply(text, []Edit{{Start: e.Start - start, End: e.End - start, Text: e.Text}})
		}
	}
	blanks, _ := p.Indentation(s.From)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n"+blanks, "\n")
	return strings.TrimSuffix(strings.TrimRight(text, " \t"), "\n")
}

var lineStart = lazy.Regexp(`\n([^\n])`)

func indented(code, blanks string) string {
	if !strings.Contains(code, "\n") {
		return code
	}
	return lineStart().ReplaceAllString(code, "\n"+blanks+"$1")
}

// laidOut indents the lines of code after the first, and gives them the file's line ends.
func (p *proposer) laidOut(code, blanks string) string {
	return strings.ReplaceAll(indented(code, blanks), "\n", p.newline)
}

// rewriteLines puts code in place of the statements from first to last.
func (p *proposer) rewriteLines(first, last *syntax.Statement, code string) Edit {
	blanks, _ := p.Indentation(first.From)
	return p.replace(span(first.From, last.To), p.laidOut(code, blanks))
}

// compound writes a header with a block of statements.
func (p *proposer) compound(header string, statements ...string) string {
	block := indented("\n"+strings.Join(statements, "\n"), p.indent)
	return header + p.word(when(p.braceOnOwnLine, "\n{", " {")+block+"\n}", ":"+block)
}

func (p *proposer) breakIf(condition string) string {
	if p.Language == syntax.Go || p.Language == syntax.Python {
		return p.compound("if "+condition, "break")
	}
	return "if (" + condition + ") break;"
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
