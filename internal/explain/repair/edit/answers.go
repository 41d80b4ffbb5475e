package edit

// How to tell the statements that print, and the literals that are a part of an answer.

import (
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// An answer is a line of output, as the texts before, between and after its numbers.
type answer []string

func wordingOf(posed *problem.Problem) (answers []answer) {
	for _, template := range []problem.Template{posed.Escaped, posed.Trapped} {
		texts := answer{""}
		for _, piece := range template {
			if texts[len(texts)-1] += piece.Text; piece.Name != "" {
				texts = append(texts, "")
			}
		}
		if len(template) > 0 {
			answers = append(answers, texts)
		}
	}
	return answers
}

var (
	// placeholder matches what stands for a number in a literal, or the number in "1 minute".
	placeholder = lazy.Regexp(`%[\dlI]*[diusv]|\{[^{}]*\}|\b\d+`)
	lineEnd     = lazy.Regexp(`(?:\\r|\\n|%n)+$`)
	notLetters  = lazy.Regexp(`\PL`)
)

// likeness is the share of pairs of neighbouring letters that two texts have in common: Dice's coefficient.
func likeness(a, b string) float64 {
	a, b = strings.ToLower(notLetters().ReplaceAllString(a, "")), strings.ToLower(notLetters().ReplaceAllString(b, ""))
	shared := 0
	for i := 2; i <= len(b); i++ {
		if strings.Contains(a, b[i-2:i]) {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b)-2, 1))
}

// literal returns the text of the string at a token, less the line ends that close it.
func (k *facts) literal(i int) (text, ending string) {
	if k.Tokens[i].Kind != syntax.Quoted || len(k.At(i)) < 2 {
		return "", ""
	}
	text = k.At(i)[1 : len(k.At(i))-1]
	ending = lineEnd().FindString(text)
	return strings.TrimSuffix(text, ending), ending
}

// answerIn returns the answer that a literal resembles, and the index in it of the literal's first text.
func (k *facts) answerIn(i int) (found answer, first int) {
	best := 0.6
	text, _ := k.literal(i)
	if text == "" {
		return nil, 0
	}
	for n, run := range placeholder().Split(text, -1) {
		for _, a := range k.wording {
			for index, words := range a {
				if score := likeness(run, words); score > best {
					best, found, first = score, a, index-n
				}
			}
		}
	}
	return found, first
}

var printers = map[syntax.Language]string{
	syntax.C: "printf puts putchar", syntax.CPP: "printf puts putchar cout", syntax.Python: "print write",
	syntax.Java: "print println printf format write", syntax.Go: "Print Println Printf Fprint Fprintln Fprintf",
}

const beforeText = "<< = += := return ("

// printer returns the token by which a statement writes to standard output, or -1.
func (k *facts) printer(s *syntax.Statement) int {
	at := k.Find(s.Head, printers[k.Language]+" "+beforeText)
	switch {
	case s.Kind != syntax.Simple, !k.Is(at, printers[k.Language]), !k.Is(at+1, "( <<"):
		return -1
	case k.Mentions(s.Head, "stderr err Stderr"):
		return -1
	}
	return at
}

// addsNewline reports whether a statement's printer ends the line by itself.
func (k *facts) addsNewline(s *syntax.Statement) bool {
	if k.Language == syntax.Python {
		return k.Is(k.printer(s), "print") && !strings.Contains(strings.ReplaceAll(k.Source(s.Head), " ", ""), ",end=")
	}
	return k.Is(k.printer(s), "puts println Println Fprintln")
}

// textOf returns what a statement prints, returns, stores or appends.
func (k *facts) textOf(s *syntax.Statement) syntax.Span {
	at := k.Find(s.Head, beforeText)
	switch {
	case at < 0:
		return syntax.Span{}
	case k.Is(at-1, "Fprint Fprintln Fprintf"):
		return span(k.Split(k.Inside(at), ",")[0].To+1, s.Head.To-1)
	}
	return span(at+1, when(k.Is(at, "("), s.Head.To-1, s.Head.To))
}

// numbersIn returns the expressions whose values are put into a text, however it is joined or formatted.
func (k *facts) numbersIn(text syntax.Span, joints string) (numbers []string) {
	for _, part := range k.Split(text, joints) {
		hasLiteral := slices.ContainsFunc(k.Tokens[part.From:part.From+part.Len()], func(t syntax.Token) bool { return t.Kind == syntax.Quoted })
		switch {
		case part.Len() == 0, k.Mentions(part, "endl"), k.Find(part, "=") >= 0:
		case !hasLiteral:
			numbers = append(numbers, k.Source(part))
		case k.Find(part, "? if") >= 0: // it chooses a plural
		case k.Find(part, "+ %") >= 0:
			numbers = append(numbers, k.numbersIn(part, "+ %")...)
		default:
			numbers = append(numbers, k.numbersInCalls(part)...)
		}
	}
	return numbers
}

func (k *facts) numbersInCalls(text syntax.Span) (numbers []string) {
	for i := text.From; i < text.To; i = k.Skip(i) {
		if k.Is(i, "(") {
			numbers = append(numbers, k.numbersIn(k.Inside(i), ",")...)
		}
		for _, match := range when(k.Is(i-1, "f"), placeholder().FindAllString(k.At(i), -1), nil) {
			if match[0] == '{' && !strings.ContainsAny(match, `'"`) {
				numbers = append(numbers, strings.Trim(match, "{}"))
			}
		}
	}
	return numbers
}

// findBareAnswers knows an answer that has no words by its shape, if only one print has that.
func (k *facts) findBareAnswers() {
	for _, a := range k.wording {
		if prints := k.printsLike(a); len(prints) == 1 && notLetters().ReplaceAllString(strings.Join(a, ""), "") == "" {
			k.answers[prints[0]] = a
		}
	}
}

// A printOf is a statement that prints an answer, or means to.
type printOf struct {
	*syntax.Statement
	answer answer
}

// findShortAnswers notes, for each answer with a number before the distance, the last print that has one number too few.
func (k *facts) findShortAnswers() {
	isWhole := func(s *syntax.Statement) bool { return k.printer(s) >= 0 && k.hasShapeOf(s, k.wording[0]) }
	if len(k.wording[0]) != 3 || slices.ContainsFunc(k.statements, isWhole) {
		return
	}
	for _, a := range k.wording {
		for _, s := range slices.Backward(when(len(a) > 1, k.statements, nil)) {
			if k.printer(s) >= 0 && k.hasShapeOf(s, a[1:]) && (k.answers[s] == nil || slices.Equal(k.answers[s], a)) {
				k.lackingANumber = append(k.lackingANumber, printOf{s, a})
				break
			}
		}
	}
}

// printsLike returns the prints that have the shape of an answer, and the words of none.
func (k *facts) printsLike(a answer) []*syntax.Statement {
	return slices.DeleteFunc(slices.Clone(k.statements), func(s *syntax.Statement) bool {
		return k.answers[s] != nil || k.printer(s) < 0 || !k.hasShapeOf(s, a)
	})
}

// guessAnswers returns, for each answer whose words are nowhere, the last print of the same shape.
func (k *facts) guessAnswers() map[*syntax.Statement]answer {
	guesses := map[*syntax.Statement]answer{}
	for _, a := range k.wording {
		if prints := k.printsLike(a); len(prints) > 0 && !k.hasWordsOf(a) {
			guesses[prints[len(prints)-1]] = a
		}
	}
	return guesses
}

// hasWordsOf reports whether any literal resembles an answer.
func (k *facts) hasWordsOf(a answer) bool {
	return slices.ContainsFunc(k.tokens, func(i int) bool {
		found, _ := k.answerIn(i)
		return slices.Equal(found, a)
	})
}

var visibleText = lazy.Regexp(`[^\\]\b[\pL\d]`)

// hasShapeOf reports whether a print has as many numbers as an answer, and more than a line end.
func (k *facts) hasShapeOf(s *syntax.Statement, a answer) bool {
	text := k.textOf(s)
	numbers := slices.DeleteFunc(k.numbersIn(text, ", <<"), func(number string) bool { return number == "-1" || number == "0" })
	return len(numbers) == len(a)-1 && visibleText().MatchString(" "+strings.ReplaceAll(k.Source(text), "endl", ""))
}
