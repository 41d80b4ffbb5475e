package verdict

import (
	"bytes"
	"slices"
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

// firstWrongIgnoringSpace lets whitespace count only where it splits a number or parts two.
func firstWrongIgnoringSpace(want [][]byte, got []byte) int {
	for i, line := range want {
		for word := range bytes.FieldsSeq(line) {
			for j, char := range word {
				if j == 0 || !isDigit(word[j-1]) || !isDigit(char) {
					got = bytes.TrimLeft(got, whitespace)
				}
				if len(got) == 0 || got[0] != char {
					return i
				}
				got = got[1:]
			}
			if len(got) > 0 && isDigit(got[0]) && isDigit(word[len(word)-1]) {
				return i
			}
		}
		// More text on the same line is this answer's fault, unless the next answer starts there.
		if got = bytes.TrimLeft(got, " \t\r"); len(got) > 0 && got[0] != '\n' && !startsLike(got, want[i+1:]) {
			return i
		}
	}
	if len(bytes.TrimLeft(got, whitespace)) > 0 {
		return max(len(want)-1, 0)
	}
	return -1
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// startsLike reports whether text starts with the first character of one of the lines, or with a digit as one does.
func startsLike(text []byte, lines [][]byte) bool {
	return slices.ContainsFunc(lines, func(line []byte) bool {
		line = bytes.TrimLeft(line, whitespace)
		return len(line) > 0 && (line[0] == text[0] || isDigit(line[0]) && isDigit(text[0]))
	})
}
