package result

import (
	"fmt"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Fix is an edit of the source that mends a failure.
type Fix struct {
	// Diff is a unified diff against the user's own bytes.
	Diff string `json:"diff"`
	// Lines are the changed lines of the original, from 1.
	Lines []int `json:"lines"`
	// Complete says that the patched program passes everything.
	Complete bool `json:"complete"`
	// Change says what the edit does, and Verified what was run to test it.
	Change   string `json:"change,omitempty"`
	Verified string `json:"verified,omitempty"`
	// Verdict and Counterexample are those of the patched program, if the fix is not complete.
	Verdict        verdict.Verdict `json:"verdict,omitempty"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Saved          string          `json:"saved,omitempty"` // the path of a copy of Diff
}

// A DiffLine is one line of a fix as people read it.
type DiffLine struct {
	Sign   string // "-", "+", or " " for context
	Number int    // in the original; 0 for an added line
	Text   string // not escaped
}

// DiffLines returns the lines of the diff's hunks.
func (f *Fix) DiffLines() []DiffLine {
	var lines []DiffLine
	number := -1
	for line := range strings.Lines(strings.ReplaceAll(f.Diff, "\x00", "")) { // UTF-16 has a NUL beside each letter
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "@@"):
			_, _ = fmt.Sscanf(line, "@@ -%d", &number) // a damaged header costs only the numbers
		case number < 0 || line == "" || line[0] == '\\':
		case line[0] == '+':
			lines = append(lines, DiffLine{"+", 0, line[1:]})
		default:
			lines = append(lines, DiffLine{line[:1], number, line[1:]})
			number++
		}
	}
	return lines
}
