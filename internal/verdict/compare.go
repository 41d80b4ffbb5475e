package verdict

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// compare forgives CRLF, trailing spaces and final blank lines. Any other
// difference in whitespace is PE, and any other difference at all is WA.
// It also returns the first line at fault.
func compare(expected, got []byte) (Verdict, int) {
	if bytes.Equal(expected, got) {
		return AC, 0
	}
	want := Lines(expected)
	if wrong := firstWrongIgnoringSpace(want, got); wrong >= 0 {
		return WA, wrong
	}
	lines := Lines(got)
	for i, line := range want {
		if i >= len(lines) || !bytes.Equal(line, lines[i]) {
			return PE, i
		}
	}
	return AC, 0
}

const whitespace = " \t\r\n\v\f"

// Lines splits output into lines, without the whitespace that judges forgive.
func Lines(output []byte) [][]byte {
	var lines [][]byte
	for line := range bytes.Lines(bytes.TrimRight(output, whitespace)) {
		lines = append(lines, bytes.TrimRight(line, whitespace))
	}
	return lines
}

func firstWrongIgnoringSpace(want [][]byte, got []byte) int {
	for i, line := range want {
		for _, char := range line {
			if char == ' ' {
				continue
			}
			if got = bytes.TrimLeft(got, whitespace); len(got) == 0 || got[0] != char {
				return i
			}
			got = got[1:]
		}
		// More text on the same line is this answer's fault, unless the next answer starts there.
		if got = bytes.TrimLeft(got, " \t\r"); len(got) > 0 && bytes.IndexByte([]byte("\nET"), got[0]) < 0 {
			return i
		}
	}
	if len(bytes.TrimLeft(got, whitespace)) > 0 {
		return max(len(want)-1, 0)
	}
	return -1
}

// Nonsense stands for a number that no dungeon has as its answer: negative, or too large to hold.
const Nonsense dungeon.Answer = -2

var claim = regexp.MustCompile(`(?i)escap[a-z ]*?(-?\d+(?:,\d{3})*)|trap`)

// Claims returns the answers that output gives, whatever its punctuation, case and spacing.
func Claims(output []byte) []dungeon.Answer {
	var answers []dungeon.Answer
	for _, match := range claim.FindAllSubmatch(output, -1) {
		if match[1] == nil {
			answers = append(answers, dungeon.Trapped)
		} else if minutes, err := strconv.Atoi(strings.ReplaceAll(string(match[1]), ",", "")); err == nil && minutes >= 0 {
			answers = append(answers, dungeon.Answer(minutes))
		} else {
			answers = append(answers, Nonsense)
		}
	}
	return answers
}
