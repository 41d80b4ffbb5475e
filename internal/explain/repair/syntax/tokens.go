// Package syntax reads a solution into tokens, statements and variables.
//
// It knows as much of C, C++, Java, Go and Python as repair needs, and accepts any
// text. A wrong reading costs only candidates that fail to compile.
package syntax

import (
	"slices"
	"strings"
	"text/scanner"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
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

// keywords are the words that cannot name a variable or a type, beside those that all five languages share.
var keywords = map[Language]string{
	C:      "while do switch case default goto sizeof typedef true false",
	CPP:    "while do switch case default goto sizeof typedef true false new delete throw using and or not operator this",
	Java:   "while do switch case default new throw import package assert true false null this",
	Go:     "switch case default goto import package func go defer range true false nil",
	Python: "while elif in is and or not import from def lambda pass global nonlocal assert yield del True False None",
}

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

	reserved bool // a keyword, or the f of f"..."
}

// Go's scanner would end a number at the quote of 1'000, and read on into Python's 0for and 1else.
var number = lazy.Regexp(`^(?:0[xXbB](?:'?\w)+|\.?\d(?:['_.]?\d)*\.?(?:[eE][+-]?\d+)?(?:[uUlLfFdD]+\b)?)`)

type lexer struct {
	scanner.Scanner
	text      string
	language  Language
	operators []string // those of more than one character, longest first
}

// lex returns the tokens of the code, and those of each #define.
func lex(text string, language Language) (code []Token, macros [][]Token) {
	l := &lexer{text: text, language: language, operators: strings.Fields("<<= >>= ... << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> :: :=")}
	l.Init(strings.NewReader(text))
	l.Mode &^= scanner.ScanInts | scanner.ScanFloats
	l.Error = func(*scanner.Scanner, string) {} // it complains of what is not Go, and goes on
	if language == Python {
		l.operators = strings.Fields("<<= >>= //= **= ... << >> <= >= == != += -= *= /= %= &= |= ^= -> := // **")
		l.Mode &^= scanner.ScanComments | scanner.SkipComments
	}
	for token, more := l.next(); more; token, more = l.next() {
		if token.Text != "#" {
			code = append(code, token)
			continue
		}
		end := l.endOfLine(token.End)
		if body, isMacro := strings.CutPrefix(strings.TrimLeft(text[token.End:end], " \t"), "define"); isMacro && language.IsC() {
			macro, _ := lex(strings.ReplaceAll(body, "#", " "), language) // here # starts no directive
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
	switch digits := number().FindString(rest[:min(len(rest), 80)]); {
	case class == scanner.EOF:
		return token, false
	case digits != "":
		token.Kind = Number
		l.skipTo(token.Start + len(digits))
	case class == scanner.Ident:
		isPrefix := l.language == Python && strings.ContainsRune(`"'`, l.Peek())
		token.Kind = Name
		token.reserved = isPrefix || isOneOf(l.TokenText(), "if else for break continue return") || isOneOf(l.TokenText(), keywords[l.language])
	case class == scanner.String, class == scanner.Char, class == scanner.RawString:
		token.Kind = Quoted
		if strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`) {
			body, _, _ := strings.Cut(rest[3:], rest[:3])
			l.skipTo(token.Start + len(body) + 6)
		}
	default:
		if i := slices.IndexFunc(l.operators, func(long string) bool { return strings.HasPrefix(rest, long) }); i >= 0 {
			l.skipTo(token.Start + len(l.operators[i]))
		}
	}
	token.End = l.Pos().Offset
	token.Text = l.text[token.Start:token.End]
	return token, true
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

func endsLine(tokens []Token, i int) bool {
	return i+1 == len(tokens) || tokens[i+1].Line > tokens[i].Line+strings.Count(tokens[i].Text, "\n")
}

// withSemicolons adds those that Go puts at the ends of lines.
func withSemicolons(tokens []Token) (all []Token) {
	for i, token := range tokens {
		all = append(all, token)
		if endsLine(tokens, i) && (token.Kind != Punctuation || isOneOf(token.Text, ") ] } ++ --")) {
			all = append(all, implied(";", token))
		}
	}
	return all
}

const pythonHeaders = "if elif else for while def class try except finally with"

// withBraces gives Python the braces and semicolons of Go, so that one parser reads both.
func withBraces(text string, tokens []Token) (all []Token) {
	var open []int // the indentation of each header whose block is open
	closeBlocks := func(indentation int) {
		for ; len(open) > 0 && open[len(open)-1] >= indentation; open = open[:len(open)-1] {
			all = append(all, implied("}", all[len(all)-1]), implied(";", all[len(all)-1]))
		}
	}
	depth, startsLine, inHeader := 0, true, false
	for i, token := range tokens {
		if startsLine {
			blanks := text[strings.LastIndexByte(text[:token.Start], '\n')+1 : token.Start]
			indentation := len(strings.ReplaceAll(blanks, "\t", "        "))
			closeBlocks(indentation)
			if inHeader = isOneOf(token.Text, pythonHeaders); inHeader {
				open = append(open, indentation)
			}
		}
		startsLine = false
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
		if startsLine = depth == 0 && endsLine(tokens, i); startsLine && !isOneOf(token.Text, "{ ;") {
			all = append(all, implied(";", token))
		}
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
		case isOneOf(text, "( [ {"):
			open = append(open, i)
		case isOneOf(text, ") ] }") && len(open) > 0:
			opener := open[len(open)-1]
			tokens[i].Partner, tokens[opener].Partner, open = opener, i, open[:len(open)-1]
		}
	}
}
