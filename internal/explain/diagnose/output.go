package diagnose

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func probeWhitespace(l *lab) []result.Note {
	if l.run.Verdict != verdict.PE {
		return nil
	}
	want, got := verdict.Lines(l.test.Expected), verdict.Lines(l.run.Stdout)
	var fault string
	switch i := l.run.Index; {
	case len(filledLines(l.run.Stdout)) < len(got):
		fault = "there is a blank line among them"
	case len(got) < len(want):
		fault = "no newline follows " + quote(want[i])
	default:
		fault = "the spacing is not:" + markDifference(want[i], got[i])
	}
	return found("whitespace", "wrong whitespace", "the answers are right, but %s", fault)
}

func filledLines(output []byte) [][]byte {
	return slices.DeleteFunc(verdict.Lines(output), func(line []byte) bool { return len(line) == 0 })
}

// probeWording finds the wrong answers whose numbers are right.
func probeWording(l *lab) []result.Note {
	if l.run.Verdict != verdict.WA {
		return nil
	}
	want, got := verdict.Lines(l.test.Expected), filledLines(l.run.Stdout)
	if rest := besides(want, l.run.Stdout); len(got) > len(want) && len(rest) > 0 && verdict.Claims(rest) == nil {
		return found("extra-output", "debugging output",
			"the answers are right, but there is other text around them, debugging or a prompt perhaps: %s", quote(verdict.Lines(rest)[0]))
	}
	marks := misworded(l.test, got)
	if len(marks) == 0 {
		return nil
	}
	// The sample has both kinds of line, and shows that the numbers were not right by luck.
	sample := plan.Sample().Test
	run := l.try(sample, 1)
	more := misworded(sample, filledLines(run.Stdout))
	if len(more) == 0 && !isRight(run) && verdict.Claims(l.run.Stdout) == nil {
		return nil
	}
	for trapped, mark := range more {
		if marks[trapped] == "" {
			marks[trapped] = mark
		}
	}
	return found("wrong-text", "right numbers in the wrong words",
		"the numbers are right, but the words are not:%s%s", marks[false], marks[true])
}

// besides returns what is left of output without the lines of want, or nil if one is missing.
func besides(want [][]byte, output []byte) (rest []byte) {
	for _, line := range want {
		before, after, found := bytes.Cut(output, line)
		if !found {
			return nil
		}
		rest, output = append(rest, before...), after
	}
	return bytes.TrimSpace(append(rest, output...))
}

var number = regexp.MustCompile(`-?\d+`)

// misworded marks the first wrong line of each kind, keyed by whether it is the
// trapped kind. It returns nil unless every line means the right answer.
func misworded(test *verdict.Test, got [][]byte) map[bool]string {
	if len(got) != len(test.Answers) {
		return nil
	}
	marks := map[bool]string{}
	for i, answer := range test.Answers {
		numbers, trapped := number.FindAllString(string(got[i]), -1), answer == dungeon.Trapped
		claims := verdict.Claims(got[i])
		switch {
		case len(claims) == 1 && claims[0] == answer:
		case len(claims) > 0:
			return nil
		case trapped && len(numbers) == 0 && !bytes.Contains(bytes.ToLower(got[i]), []byte("escape")):
		case trapped || len(numbers) == 0 || numbers[len(numbers)-1] != strconv.Itoa(int(answer)):
			return nil
		}
		if want := []byte(answer.String()); !bytes.Equal(want, got[i]) && marks[trapped] == "" {
			marks[trapped] = markDifference(want, got[i])
		}
	}
	return marks
}

// markDifference shows two lines with a caret under the first character that differs.
func markDifference(want, got []byte) string {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	return "\n  expected " + string(want) + "\n  got      " + safe.Line(safe.Clip(string(got), 60)) +
		"\n           " + strings.Repeat(" ", same) + "^"
}

func quote(line []byte) string { return strconv.Quote(safe.Clip(string(line), 40)) }

// probeExtraAnswer finds a program that goes on after it has printed the right answer.
func probeExtraAnswer(l *lab) []result.Note {
	claims := verdict.Claims(l.run.Stdout)
	if l.run.Verdict != verdict.WA || len(l.test.Dungeons) != 1 || len(claims) < 2 || claims[0] != l.test.Answers[0] {
		return nil
	}
	notes := found("extra-answer", "it answers a dungeon twice", "it prints the right answer, and then another for the same dungeon: %s", spell(claims[1]))
	return append(guess(notes, "the search goes on after the answer is printed, as when a break leaves only the inner loop"), probeTraits(l)...)
}

// probeUnknownText is for output from which no answer can be read, so that no other probe could work.
func probeUnknownText(l *lab) []result.Note {
	lines := filledLines(l.run.Stdout)
	if l.run.Verdict != verdict.WA || len(lines) == 0 || verdict.Claims(l.run.Stdout) != nil {
		return nil
	}
	return found("unknown-text", "it prints other words than the two answers",
		`it prints %s, but the only answers allowed are "Escaped in x minute(s)." and "Trapped!"`, quote(lines[0]))
}
