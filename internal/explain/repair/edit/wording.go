package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// wrongWording puts all the answers right at once. It first changes only their literals, with
// the line ends as they are and as they should be, and then writes whole statements afresh.
func wrongWording(p *proposer, _ *syntax.Statement) {
	guesses := p.guessAnswers()
	var words, lines []Edit
	afresh := map[bool][]Edit{} // by whether the first or the last numbers are the answer's
	anchor := -1
	for _, s := range p.statements {
		if p.answers[s] == nil && guesses[s] == nil {
			continue
		}
		guessed := p.rewrite(s, guesses[s], true)
		ended := append(p.reword(s, true), guessed...)
		words, lines, anchor = slices.Concat(words, p.reword(s, false), guessed), append(lines, ended...), s.From
		for _, first := range []bool{true, false} {
			whole := p.rewrite(s, p.answers[s], first)
			afresh[first] = append(afresh[first], when(len(whole) > 0 && len(p.answers[s]) > 1, whole, ended)...)
		}
		p.addWording(plain, anchor, ended)
	}
	if anchor < 0 {
		return
	}
	cost := when(len(guesses) == 0 && p.changesWords(words), evident, telltale)
	if len(guesses) == 0 { // a guess ends its line, and the others should then do so too
		p.addWording(cost, anchor, words)
	}
	p.addWording(cost+tieBreak, anchor, lines)
	p.addWording(telltale+slightly, anchor, afresh[true])
	p.addWording(telltale+2*slightly, anchor, afresh[false])
}

func (p *proposer) addWording(cost float64, anchor int, edits []Edit) {
	var changes []string
	for _, e := range p.effective(edits) {
		changes = append(changes, tellRewording(p.Text[e.Start:e.End], e.Text))
	}
	change := strings.Join(changes, ", and ")
	if len(changes) > 1 && len(withNew(nil, changes...)) == 1 {
		change = fmt.Sprintf("%s in %d places", changes[0], len(changes))
	}
	p.add(when(p.changesWords(edits), mistake.Wording, mistake.Whitespace), cost, anchor, change, edits...)
}

var (
	oneLiteral  = lazy.Regexp(`^("[^"]*"|'[^']*')$`)
	wordOrOther = lazy.Regexp(`[\pL\d][\pL\d()]*|\\?(?s:.)`)
)

// tellRewording names only the words that differ between two literals.
func tellRewording(old, right string) string {
	if oneLiteral().MatchString(old) && oneLiteral().MatchString(right) {
		a, b := wordOrOther().FindAllString(old, -1), wordOrOther().FindAllString(right, -1)
		for min(len(a), len(b)) > 0 && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for min(len(a), len(b)) > 0 && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		old, right = strings.Join(a, ""), strings.Join(b, "")
	}
	name := cmp.Or(map[string]string{" ": "space", `\n`: "line end", ".": "full stop"}[old+right], quote(old+right))
	switch {
	case old == "":
		return "add the missing " + name
	case right == "":
		return "remove the extra " + name
	}
	return "change " + quote(old) + " to " + quote(right)
}

var whitespace = lazy.Regexp(` |\\[nrt]|%n`)

func withoutBlanks(literal string) string { return whitespace().ReplaceAllString(literal, "") }

func (p *proposer) changesWords(edits []Edit) bool {
	return slices.ContainsFunc(edits, func(e Edit) bool { return withoutBlanks(e.Text) != withoutBlanks(p.Text[e.Start:e.End]) })
}

// reword spells the literals of a statement rightly. If endLine is set, the line is also ended exactly once.
func (p *proposer) reword(s *syntax.Statement, endLine bool) (edits []Edit) {
	for i := s.Head.From; i < s.Head.To; i++ {
		found, first := p.answerIn(i)
		text, ending := p.literal(i)
		runs, numbers := placeholder().Split(text, -1), append(placeholder().FindAllString(text, -1), "")
		if found == nil || first < 0 || first+len(runs) > len(found) || p.Tokens[i].Statement != s {
			continue
		}
		text = ""
		for n, run := range runs {
			printedApart := run == "" && (n == 0 || ending == "" && n == len(runs)-1)
			text += when(printedApart, "", found[first+n]) + numbers[n]
		}
		if p.printsBlank(i, -1) {
			text = strings.TrimLeft(text, " ")
		}
		if p.printsBlank(i, 1) {
			text = strings.TrimRight(text, " ")
		}
		if endLine && strings.HasSuffix(text, strings.TrimSpace(found[len(found)-1])) {
			ending = when(p.endsLineAfter(i), "", when(ending == "%n", ending, `\n`))
		}
		edits = append(edits, p.replace(one(i), p.At(i)[:1]+text+ending+p.At(i)[:1]))
	}
	return edits
}

// printsBlank reports whether a blank is printed anyway on one side of a literal.
func (p *proposer) printsBlank(i, side int) bool {
	partsValues := p.Is(p.printer(p.Tokens[i].Statement), p.word("Println Fprintln", "print"))
	return partsValues && p.Is(i+side, ",") || p.letterAt(i+2*side) == " "
}

// endsLineAfter reports whether the rest of a literal's statement ends the line.
func (p *proposer) endsLineAfter(i int) bool {
	s := p.Tokens[i].Statement
	return p.addsNewline(s) || p.Mentions(span(i, s.To), `endl "\n" '\n'`)
}

// rewrite writes a statement's text afresh for an answer, with the first or the last of its numbers.
func (p *proposer) rewrite(s *syntax.Statement, a answer, first bool) []Edit {
	text := p.textOf(s)
	if a == nil || text.Len() == 0 {
		return nil
	}
	numbers, printer := p.numbersIn(text, ", <<"), p.printer(s)
	if len(numbers) < len(a)-1 || printer < 0 && p.Language != syntax.Java && p.Language != syntax.Python {
		return nil
	}
	if len(numbers) == len(a)-1 && p.spells(text, a) && len(p.effective(p.reword(s, true))) == 0 {
		return nil // it could only be restyled
	}
	return p.printing(s, a, when(first, numbers[:len(a)-1], numbers[len(numbers)+1-len(a):]))
}

// missingNumber prints each visible number where the answers start with one, such as the case's, that they lack.
func missingNumber(p *proposer, v *syntax.Variable) {
	if v.Rank > 0 || v.Constant || !p.isNumeric(v) {
		return
	}
	for _, number := range []string{v.Name, v.Name + p.spaced("+") + "1"} {
		var edits []Edit
		for _, s := range p.lackingANumber {
			numbers, a := p.numbersIn(p.textOf(s.Statement), ", <<"), s.answer
			if p.Lookup(v.Name, s.From) == v {
				edits = append(edits, p.printing(s.Statement, a, append([]string{number}, numbers[:len(a)-2]...))...)
			}
		}
		if len(edits) > 0 {
			p.addWording(when(number == v.Name, plain, lookalike), p.lackingANumber[0].From, edits)
		}
	}
}

// printing makes a statement print an answer with some numbers.
func (p *proposer) printing(s *syntax.Statement, a answer, numbers []string) []Edit {
	text, printer := p.textOf(s), p.printer(s)
	ending := when(printer >= 0 || strings.Contains(p.Source(text), `\n`), `\n`, "")
	if p.Language.IsC() && !p.Is(printer, "cout") || p.Language == syntax.Go {
		return []Edit{p.asPrintf(s, a, numbers)}
	}
	ending = when(p.addsNewline(s), "", ending)
	texts := slices.Clone(a)
	texts[len(a)-1] += ending
	return []Edit{p.replace(text, p.joined(texts, numbers))}
}

// joined writes texts with numbers between them: as a chain of << or +, or as an f-string.
func (p *proposer) joined(texts, numbers []string) string {
	var parts []string
	formatted := texts[0]
	for n, text := range texts {
		if n > 0 {
			number := numbers[n-1]
			formatted += "{" + number + "}" + text
			parts = append(parts, when(strings.ContainsAny(number, "+-?") && p.Language == syntax.Java, "("+number+")", number))
		}
		if text != "" {
			parts = append(parts, `"`+text+`"`)
		}
	}
	if p.Language == syntax.Python && len(parts) > 1 {
		return `f"` + formatted + `"`
	}
	return strings.Join(parts, p.spaced(when(p.Language == syntax.Java, "+", "<<")))
}

// spells reports whether the literals of a text have an answer's words, and no others.
func (p *proposer) spells(text syntax.Span, a answer) bool {
	var all string
	for i := text.From; i < text.To; i++ {
		literal, _ := p.literal(i)
		all += placeholder().ReplaceAllString(literal, "")
	}
	return withoutBlanks(strings.Join(a, "")) == withoutBlanks(all)
}

var integerVerb = lazy.Regexp(`%[lI64]*[diu]`)

func (p *proposer) asPrintf(s *syntax.Statement, a answer, numbers []string) Edit {
	printer, text := p.printer(s), p.textOf(s)
	name := when(p.Language == syntax.Go, when(p.At(printer)[0] == 'F', "Fprintf", "Printf"), "printf")
	format := `"` + strings.Join(a, cmp.Or(integerVerb().FindString(p.Source(text)), "%d")) + `\n"`
	opening := p.Text[p.Tokens[printer].End:p.Tokens[text.From].Start] // with Go's writer
	return p.replace(span(printer, s.Head.To), name+opening+strings.Join(append([]string{format}, numbers...), ", ")+")")
}
