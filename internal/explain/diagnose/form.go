package diagnose

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// An Output is a program's standard output, taken apart into what it says and how it says it.
type Output struct {
	Answers []dungeon.Answer
	// Flaws has the first line for each way in which the form is wrong.
	Flaws []Flaw
}

// A Flaw is a line in the wrong form, whether or not its answer is right.
type Flaw struct {
	Mistake mistake.ID // Wording, OtherNumber, Whitespace or DebugOutput
	Trapped bool       // the line is the one for no way out
	// Want is the program's own answer in the right form. It is nil for text that should not be there at all.
	Want, Got []byte
	// Right is the line with the right answer, if a dungeon is left for it.
	Right []byte
}

// ReadOutput takes apart the output of a run on the test.
func ReadOutput(test *verdict.Test, stdout []byte) Output {
	if bytes.Equal(stdout, test.Expected) {
		return Output{Answers: test.Answers}
	}
	lines := filledLines(stdout)
	o := readLines(test, lines, false)
	// A line in unknown words is debugging output, unless more answers are right if it is one of them.
	if len(lines) == len(test.Answers) {
		if other := readLines(test, lines, true); other.countRight(test) > o.countRight(test) {
			o = other
		}
	}
	// Without an answer, nothing tells debugging from other words. And any line without a number may pass for "Trapped!".
	if len(test.Claims(stdout)) == 0 && !slices.ContainsFunc(o.Answers, func(a dungeon.Answer) bool { return a >= 0 }) {
		return Output{}
	}
	if len(o.Flaws) == 0 && len(lines) < len(verdict.Lines(stdout)) {
		o.add(Flaw{Mistake: mistake.Whitespace})
	}
	return o
}

func readLines(test *verdict.Test, lines [][]byte, eachAnAnswer bool) (o Output) {
	for i, line := range lines {
		claims := test.Problem.Claims(line)
		if len(claims) == 0 && eachAnAnswer {
			if claims = []dungeon.Answer{guessAnswer(test, line)}; claims[0] != test.Answers[i] {
				claims[0] = problem.Nonsense
			}
		}
		o.addLine(test, line, claims)
	}
	return o
}

func (o *Output) countRight(test *verdict.Test) (right int) {
	for i := range min(len(o.Answers), len(test.Answers)) {
		if o.Answers[i] == test.Answers[i] {
			right++
		}
	}
	return right
}

func (o *Output) addLine(test *verdict.Test, line []byte, claims []dungeon.Answer) {
	var want [][]byte
	for _, claim := range claims {
		index := len(o.Answers)
		right := rightLine(test, index, claim)
		if index < len(test.Answers) && bytes.Equal(right, rightLine(test, index, test.Answers[index])) {
			claim = test.Answers[index] // a problem may have one line for two answers
		}
		want, o.Answers = append(want, right), append(o.Answers, claim)
	}
	if len(claims) == 0 {
		o.add(Flaw{Mistake: mistake.DebugOutput, Got: line})
		return
	}
	flaw := Flaw{Trapped: claims[0] == dungeon.Trapped, Want: want[0], Got: line}
	if index := len(o.Answers) - len(claims); index < len(test.Answers) {
		flaw.Right = rightLine(test, index, test.Answers[index])
	}
	switch rest := besides(want, line); {
	case slices.Contains(claims, problem.Nonsense), len(want) == 1 && bytes.Equal(line, want[0]):
		return
	case bytes.Equal(withoutSpace(line), withoutSpace(bytes.Join(want, nil))):
		flaw.Mistake = mistake.Whitespace
	case len(want) == 1 && flaw.Right != nil && bytes.Equal(numbersAsZeros(line), numbersAsZeros(want[0])) && !slices.Equal(numbersIn(line), numbersIn(want[0])):
		flaw.Mistake = mistake.OtherNumber
	case bytes.ContainsFunc(rest, isLetterOrDigit):
		flaw = Flaw{Mistake: mistake.DebugOutput, Got: rest}
	default:
		flaw.Mistake = mistake.Wording
	}
	o.add(flaw)
}

func (o *Output) add(flaw Flaw) {
	if !o.Has(flaw) {
		o.Flaws = append(o.Flaws, flaw)
	}
}

// Has reports whether the output has a flaw of the same kind, in the same kind of line.
func (o *Output) Has(flaw Flaw) bool {
	return slices.ContainsFunc(o.Flaws, func(f Flaw) bool { return f.Mistake == flaw.Mistake && f.Trapped == flaw.Trapped })
}

var number = lazy.Regexp(`-?\d+`)

// guessAnswer reads a line in unknown words by its last number.
func guessAnswer(test *verdict.Test, line []byte) dungeon.Answer {
	numbers := number().FindAll(line, -1)
	if len(numbers) == 0 {
		return dungeon.Trapped
	}
	return test.Problem.Claim(string(numbers[len(numbers)-1]))
}

func filledLines(output []byte) [][]byte {
	return slices.DeleteFunc(verdict.Lines(output), func(line []byte) bool { return len(line) == 0 })
}

func numbersAsZeros(line []byte) []byte { return number().ReplaceAll(line, []byte("0")) }

func numbersIn(line []byte) (numbers []int) {
	for _, digits := range number().FindAll(line, -1) {
		n, _ := strconv.Atoi(string(digits)) // one that is too large only has to differ
		numbers = append(numbers, n)
	}
	return numbers
}

// isSwapped reports whether the line has the right numbers, in other places.
func (f Flaw) isSwapped() bool {
	return slices.Equal(slices.Sorted(slices.Values(numbersIn(f.Got))), slices.Sorted(slices.Values(numbersIn(f.Right))))
}

func withoutSpace(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }

func isLetterOrDigit(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

// besides returns what is left of text without the lines of want, or nil if one is missing.
func besides(want [][]byte, text []byte) (rest []byte) {
	for _, line := range want {
		before, after, found := bytes.Cut(text, line)
		if !found {
			return nil
		}
		rest, text = append(rest, before...), after
	}
	return bytes.TrimSpace(append(rest, text...))
}

// markDifference shows two lines with a caret under the first character that differs.
func markDifference(want, got []byte) string {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	return "\n  reworded " + string(want) + "\n  printed  " + safe.Line(safe.Clip(string(got), 60)) +
		"\n           " + strings.Repeat(" ", same) + "^"
}

func quote(line []byte) string { return strconv.Quote(safe.Clip(string(line), 60)) }
