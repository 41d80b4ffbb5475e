// Package syntax reads a solution into tokens, statements and variables.
//
// It knows as much of C, C++, Java, Go and Python as repair needs, and accepts any
// text. A wrong reading costs only candidates that fail to compile.
package syntax

import (
	"slices"
	"strings"
	"text/scanner"
)

// A Language is one that can be repaired, under the name that results give it.
type Language string

// The languages.
const (
	C      Language = "C"
	CPP    Language = "C++"
	Java   Language = "Java"
	Go     Language = "Go"
	Python Language = "Python"
)

// Languages lists them all.
var Languages = []Language{C, CPP, Java, Go, Python}

// IsC reports whether the language is C or C++.
func (l Language) IsC() bool { return l == C || l == CPP }

// A TokenKind is a lexical class.
type TokenKind int

// The kinds of token.
const (
	Punctuation TokenKind = iota
	Name
	Number
	Quoted // a string or a character
)

// A Token is a piece of the source. The semicolons that Go implies, and the braces and
// semicolons that Python's layout implies, are tokens with Start == End.
type Token struct {
	Kind       TokenKind
	Text       string
	Start, End int // bytes
	Line       int
	Partner    int  // the index of the matching bracket, or its own
	InType     bool // part of a type, or a bracket of a template
	Statement  *Statement
}

var longOperators = strings.Fields(`<<= >>= //= **= ... << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> :: := // **`)

type lexer struct {
	scanner.Scanner
	text     string
	language Language
}

// lex returns the tokens of the code, and those of each #define.
func lex(text string, language Language) (code []Token, macros [][]Token) {
	l := &lexer{text: text, language: language}
	l.Init(strings.NewReader(text))
	l.Error = func(*scanner.Scanner, string) {} // it complains of what is not Go, and goes on
	if language == Python {
		l.Mode &^= scanner.ScanComments | scanner.SkipComments
	}
	for token, more := l.next(); more; token, more = l.next() {
		if token.Text != "#" {
			code = append(code, token)
			continue
		}
		end := l.endOfLine(token.End)
		if body, isMacro := strings.CutPrefix(strings.TrimLeft(text[token.End:end], " \t"), "define"); isMacro && language.IsC() {
			macro, _ := lex(body, Java) // the same tokens, with no directives
			for i := range macro {
				macro[i].Start, macro[i].End = macro[i].Start+end-len(body), macro[i].End+end-len(body)
				macro[i].Line += token.Line - 1
			}
			macros = append(macros, macro)
		}
		l.skipTo(end)
	}
	return code, macros
}

func (l *lexer) next() (Token, bool) {
	class := l.Scan()
	token := Token{Start: l.Offset, Line: l.Line}
	rest := l.text[token.Start:]
	switch class {
	case scanner.EOF:
		return token, false
	case scanner.Ident:
		token.Kind = Name
	case scanner.Int, scanner.Float:
		for token.Kind = Number; strings.ContainsRune("uUlLfF", l.Peek()); {
			l.Next()
		}
	case scanner.String, scanner.Char, scanner.RawString:
		token.Kind = Quoted
		if strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`) {
			body, _, _ := strings.Cut(rest[3:], rest[:3])
			l.skipTo(token.Start + len(body) + 6)
		}
	default:
		if i := slices.IndexFunc(longOperators, func(long string) bool { return strings.HasPrefix(rest, long) }); i >= 0 && l.hasOperator(longOperators[i]) {
			l.skipTo(token.Start + len(longOperators[i]))
		}
	}
	token.End = l.Pos().Offset
	token.Text = l.text[token.Start:token.End]
	return token, true
}

func (l *lexer) hasOperator(operator string) bool {
	switch operator {
	case "++", "--", "::":
		return l.language != Python
	case "**":
		return l.language == Python
	}
	return true
}

func (l *lexer) skipTo(offset int) {
	for l.Pos().Offset < offset && l.Next() != scanner.EOF { //nolint:revive // Next does the work
	}
}

// endOfLine follows the backslashes that continue a directive.
func (l *lexer) endOfLine(from int) int {
	for line := range strings.Lines(l.text[from:]) {
		bare := strings.TrimRight(line, "\r\n")
		if !l.language.IsC() || !strings.HasSuffix(bare, `\`) {
			return from + len(bare)
		}
		from += len(line)
	}
	return from
}

func implied(text string, after Token) Token {
	return Token{Text: text, Start: after.End, End: after.End, Line: after.Line}
}

// withSemicolons adds those that Go puts at the ends of lines.
func withSemicolons(tokens []Token) (all []Token) {
	for i, token := range tokens {
		all = append(all, token)
		lastOnLine := i+1 == len(tokens) || tokens[i+1].Line > token.Line+strings.Count(token.Text, "\n")
		if lastOnLine && (token.Kind != Punctuation || slices.Contains([]string{")", "]", "}", "++", "--"}, token.Text)) {
			all = append(all, implied(";", token))
		}
	}
	return all
}

var pythonHeaders = strings.Fields("if elif else for while def class try except finally with")

// withBraces gives Python the braces and semicolons of Go, so that one parser reads both.
func withBraces(text string, tokens []Token) (all []Token) {
	var open []int // the indentation of each header whose block is open
	closeBlocks := func(indentation int) {
		for ; len(open) > 0 && open[len(open)-1] >= indentation; open = open[:len(open)-1] {
			all = append(all, implied("}", all[len(all)-1]), implied(";", all[len(all)-1]))
		}
	}
	depth, inHeader := 0, false
	for i, token := range tokens {
		if i == 0 || depth == 0 && token.Line > tokens[i-1].Line+strings.Count(tokens[i-1].Text, "\n") && tokens[i-1].Text != `\` {
			if i > 0 && all[len(all)-1].Text != "{" && all[len(all)-1].Text != ";" {
				all = append(all, implied(";", tokens[i-1]))
			}
			indentation := len(strings.ReplaceAll(text[strings.LastIndexByte(text[:token.Start], '\n')+1:token.Start], "\t", "        "))
			closeBlocks(indentation)
			if inHeader = slices.Contains(pythonHeaders, token.Text); inHeader {
				open = append(open, indentation)
			}
		}
		switch token.Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case `\`:
			continue
		case ":":
			if inHeader && depth == 0 {
				token.Text, inHeader = "{", false
			}
		}
		all = append(all, token)
	}
	if len(all) > 0 {
		all = append(all, implied(";", all[len(all)-1]))
	}
	closeBlocks(0)
	return all
}

// matchBrackets pairs the brackets among the tokens from first on.
func matchBrackets(tokens []Token, first int) {
	var open []int
	for i := first; i < len(tokens); i++ {
		tokens[i].Partner = i
		switch text := tokens[i].Text; {
		case text == "(" || text == "[" || text == "{":
			open = append(open, i)
		case (text == ")" || text == "]" || text == "}") && len(open) > 0:
			opener := open[len(open)-1]
			tokens[i].Partner, tokens[opener].Partner, open = opener, i, open[:len(open)-1]
		}
	}
}
