package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A failure is a counterexample with its two outputs laid out side by side.
type failure struct {
	*result.Counterexample
	Problem *problem.Problem
	Verdict verdict.Verdict
	// Stopped says that the program did not end well, so its missing lines are not wrong answers.
	Stopped bool
	// Clipped says that the record holds only the start of the output.
	Clipped bool
	Rows    []outputRow
	// FirstDifference is a line number, or 0.
	FirstDifference int
}

// An outputRow is one line of both outputs, or a surplus line that is repeated up to line Through.
type outputRow struct {
	Number, Through int
	Expected, Got   []span // empty if that output has no such line
	Blank           bool   // the program printed an empty line
	Differs         bool
}

// A span is a piece of a line.
type span struct {
	Text    string
	Changed bool // the other line has something else here
	Spelled bool // Text is the name of a character
}

// clippedBytes is a length from which output that ends in "..." is taken to have been cut by safe.Clip.
const clippedBytes = 4 << 10

func newFailure(p *problem.Problem, v verdict.Verdict, example *result.Counterexample) *failure {
	f := &failure{
		Counterexample: example, Problem: p, Verdict: v, Stopped: v != verdict.WA && v != verdict.PE,
		Clipped: len(example.Got) >= clippedBytes && strings.HasSuffix(example.Got, "..."),
	}
	expected, got := verdict.Lines([]byte(example.Expected)), verdict.Lines([]byte(example.Got))
	for i := range max(len(expected), len(got)) {
		row := outputRow{Number: i + 1, Blank: i < len(got) && len(got[i]) == 0, Differs: true}
		switch {
		case i >= len(got):
			row.Expected, row.Differs = spell(string(expected[i]), false), !f.Stopped && !f.Clipped
		case i > len(expected) && slices.Equal(got[i], got[i-1]):
			f.Rows[len(f.Rows)-1].Through = row.Number
			continue
		case i >= len(expected):
			row.Got = spell(string(got[i]), false)
		default:
			want, have := string(expected[i]), string(got[i])
			unfinished := i == len(got)-1 && (f.Clipped || f.Stopped) && strings.HasPrefix(want, strings.TrimSuffix(have, "..."))
			if row.Differs = want != have && !unfinished; row.Differs {
				row.Expected, row.Got = contrast(want, have)
			} else {
				row.Expected, row.Got = spell(want, false), spell(have, false)
			}
		}
		if row.Differs {
			f.FirstDifference = cmp.Or(f.FirstDifference, row.Number)
		}
		f.Rows = append(f.Rows, row)
	}
	return f
}

// A diffRow is a line of the source, or of an edit.
type diffRow struct {
	result.DiffLine
	Spans []span
}

// diffRows marks what changes within each line, where some lines are replaced by as many.
func diffRows(lines []result.DiffLine) []diffRow {
	var rows []diffRow
	var signs string
	for _, line := range lines {
		line.Text = safe.Text(line.Text)
		if line.Sign != "-" && line.Sign != "+" { // signs must have one byte for each line, whatever a saved record holds
			line.Sign = " "
		}
		rows, signs = append(rows, diffRow{line, []span{{Text: line.Text}}}), signs+line.Sign
	}
	runOf := func(sign string, from int) int { return len(signs[from:]) - len(strings.TrimLeft(signs[from:], sign)) }
	for i := 0; i < len(rows); {
		removed := runOf("-", i)
		if runOf("+", i+removed) == removed {
			for j := i; j < i+removed; j++ {
				before, after := splitChange(rows[j].Text, rows[j+removed].Text)
				rows[j].Spans = []span{{Text: before[0]}, {Text: before[1], Changed: true}, {Text: before[2]}}
				rows[j+removed].Spans = []span{{Text: after[0]}, {Text: after[1], Changed: true}, {Text: after[2]}}
			}
		}
		i += max(removed, 1)
	}
	return rows
}

// contrast marks where two lines of output differ.
func contrast(a, b string) (spansA, spansB []span) {
	spans := func(parts [3]string) []span {
		return slices.Concat(spell(parts[0], false), spell(parts[1], true), spell(parts[2], false))
	}
	partsA, partsB := splitChange(a, b)
	return spans(partsA), spans(partsB)
}

// splitChange cuts two lines into their common start, the rest, and their common end, between words.
func splitChange(a, b string) (partsA, partsB [3]string) {
	inWord := func(text string, at int) bool {
		return at > 0 && at < len(text) && (!utf8.RuneStart(text[at]) && text[at-1] >= utf8.RuneSelf || isWordByte(text[at-1]) && isWordByte(text[at]))
	}
	start, end := commonPrefix(a, b), 0
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for inWord(a, start) || inWord(b, start) {
		start--
	}
	for end > 0 && (inWord(a, len(a)-end) || inWord(b, len(b)-end)) {
		end--
	}
	cut := func(text string) [3]string {
		return [3]string{text[:start], text[start : len(text)-end], text[len(text)-end:]}
	}
	return cut(a), cut(b)
}

func commonPrefix(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func isWordByte(b byte) bool {
	return b < utf8.RuneSelf && (b == '_' || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}

// spell names the characters of text that cannot be seen. In a changed text it also names spaces, if
// there is nothing else, and a few characters beyond ASCII, which may look just like the right ones.
func spell(text string, changed bool) []span {
	spaces := changed && strings.Trim(text, " ") == ""
	lookalikes := changed && len(beyondASCII().FindAllStringIndex(text, 4)) < 4
	var spans []span
	plain := 0
	for plain < len(text) {
		char, width := utf8.DecodeRuneInString(text[plain:])
		visible := !spaces && !isInvisible(char, width)
		if visible && (width == 1 || !lookalikes) {
			plain += width
			continue
		}
		if plain > 0 {
			spans = append(spans, span{Text: text[:plain], Changed: changed})
		}
		encoded, count := text[plain:plain+width], 0
		for text, plain = text[plain:], 0; strings.HasPrefix(text, encoded); text = text[width:] {
			count++
		}
		name := characterName(encoded, char)
		if visible {
			name = encoded + " " + name
		}
		if count > 1 {
			name += fmt.Sprint(" ×", count)
		}
		spans = append(spans, span{name, changed, true})
	}
	if text != "" {
		spans = append(spans, span{Text: text, Changed: changed})
	}
	return spans
}

var beyondASCII = lazy.Regexp(`[^[:ascii:]]`)

func isInvisible(char rune, width int) bool {
	return char == utf8.RuneError && width == 1 || safe.IsControl(char) ||
		char != ' ' && unicode.In(char, unicode.Zs, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// commonNames are for characters that Unicode leaves unnamed, or names otherwise than programmers do.
var commonNames = map[rune]string{
	0: "NUL", '\b': "backspace", '\t': "tab", '\r': "carriage return", 0x1b: "escape", ' ': "space", 0xfeff: "U+FEFF byte order mark",
}

func characterName(encoded string, char rune) string {
	if !utf8.ValidString(encoded) {
		return fmt.Sprintf("byte 0x%02X", encoded[0])
	}
	return cmp.Or(commonNames[char], strings.TrimSpace(fmt.Sprintf("%U %s", char, strings.ToLower(strings.Trim(runenames.Name(char), "<>")))))
}
