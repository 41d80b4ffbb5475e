package edit

// The operators for what the program prints.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

const printers = "print printf puts cout println Println Printf Print Fprintf Fprintln Fprint write"

var (
	// Each pattern is a piece of an answer as people misspell it, up to what ends the literal.
	escapedWords = regexp.MustCompile(`(?i)^ *e[sx]\w{2,8} *(?:in)? *`)
	minutesWords = regexp.MustCompile(`(?i) *\bmin[a-z]* ?(?:\(\w?\))?[ .!]*(\\n)?$`)
	trappedWords = regexp.MustCompile(`(?i)^ *(?:t\w{1,2}p\w{1,4}|stuck[a-z ]*|impossible)[ .!]*(\\n)?$`)
	// An interpolated number, as in f"{minutes}".
	interpolation = regexp.MustCompile(`\{([^{}]+?)( ?[+-] ?1)?\}`)
)

// spellings returns the ways to write a literal rightly, the closest first, or nil if it is no part of an answer.
func spellings(text string) []string {
	if match := trappedWords.FindStringSubmatch(text); match != nil {
		return withNewlines("Trapped!", match[1] != "")
	}
	escaped, minutes := escapedWords.FindString(text), minutesWords.FindStringSubmatch(text)
	if escaped != "" {
		text = "Escaped in " + text[len(escaped):]
	}
	if minutes != nil && strings.HasSuffix(text, minutes[0]) {
		return withNewlines(strings.TrimSuffix(text, minutes[0])+" minute(s).", minutes[1] != "")
	} else if escaped != "" {
		return []string{text}
	}
	return nil
}

func withNewlines(text string, hasOne bool) []string {
	if hasOne {
		return []string{text + `\n`, text}
	}
	return []string{text, text + `\n`}
}

// wrongOutput tries every combination of right spellings, since whether a literal
// needs its own newline or blank depends on how it is printed.
func wrongOutput(p *proposer) {
	combinations, first, base := [][]Edit{nil}, -1, 0.85 // with right words, only a newline can be wrong
	p.editable(func(i int) {
		token := p.Tokens[i]
		if token.Kind != syntax.Quoted || len(token.Text) < 3 || len(combinations) > 100 {
			return
		}
		mark, text := token.Text[:1], token.Text[1:len(token.Text)-1]
		options := spellings(text)
		if len(options) == 0 {
			return
		}
		if !slices.Contains(options, text) && strings.TrimSpace(options[0]) != text {
			base = 0.4
		}
		if p.Is(i-1, ",") || p.Is(i+1, ",") && p.Mentions(token.Statement.Head, "print Println Fprintln") { // these put blanks between values
			options = withNew(options, strings.TrimSpace(options[0]))
		}
		if first < 0 {
			first = i
		}
		var longer [][]Edit
		for _, edits := range combinations {
			for _, option := range options {
				longer = append(longer, append(edits[:len(edits):len(edits)], p.replace(one(i), mark+option+mark)))
			}
		}
		combinations = longer
		if p.Is(i-1, "f") {
			for _, shift := range []string{"", p.spaced("+") + "1", p.spaced("-") + "1"} {
				p.change(2.2, one(i), interpolation.ReplaceAllString(token.Text, "{${1}"+shift+"}"))
			}
		}
	})
	for _, edits := range combinations {
		cost := base
		for _, e := range edits {
			cost += float64(max(len(e.Text)-(e.End-e.Start), e.End-e.Start-len(e.Text))) / 100
		}
		p.add(cost, max(first, 0), "print the answer in the statement's words", edits...)
	}
}

// debuggingOutput removes the statements that print something other than an answer.
func debuggingOutput(p *proposer) {
	var all []Edit
	for s := range until(p.ctx, p.Statements) {
		if s.Kind != syntax.Simple || !p.Runs(s) || !p.Mentions(s.Head, printers) || p.Mentions(s.Head, "stderr err Stderr tie") {
			continue
		}
		isAnswer := false
		for _, token := range p.Tokens[s.From:s.To] {
			isAnswer = isAnswer || token.Kind == syntax.Quoted && spellings(strings.Trim(token.Text, `"'`)) != nil
		}
		if isAnswer {
			continue
		}
		p.add(0.7, s.From, "remove "+quote(p.code(s)), p.remove(s))
		if all = append(all, p.remove(s)); len(all) > 1 {
			p.add(0.8, s.From, "remove the debugging output", append([]Edit{}, all...)...)
			p.add(0.9, s.From, "remove the debugging output", append([]Edit{}, all[max(0, len(all)-2):]...)...)
		}
	}
}
