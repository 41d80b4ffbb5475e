package result

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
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
	// Warnings are those of a check of the patched program, if the fix is complete.
	Warnings []Note `json:"warnings,omitempty"`
	// Verdict and Counterexample are those of the patched program, if the fix is not complete.
	Verdict        verdict.Verdict `json:"verdict,omitempty"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Saved          string          `json:"saved,omitempty"` // the path of a copy of Diff
	// Apply is a command that makes the change. Once it is made, Original is the path of the source as it was.
	Apply    string `json:"apply,omitempty"`
	Original string `json:"original,omitempty"`

	// Before and After are the whole source. They are not saved.
	Before []byte `json:"-"`
	After  []byte `json:"-"`
}

// A DiffLine is one line of a fix as people read it.
type DiffLine struct {
	Sign   string `json:"sign"`           // "-", "+", or " " for context
	Number int    `json:"line,omitempty"` // in the original; 0 for an added line
	Text   string `json:"text"`           // not escaped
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

// MarshalJSON writes each byte of the diff that is not UTF-8 as an escape from \udc80 to \udcff,
// as Python's "surrogateescape" does. JSON has no other way to hold a line in a legacy encoding.
func (f *Fix) MarshalJSON() ([]byte, error) {
	diff := []byte(`"`)
	for rest := f.Diff; rest != ""; {
		char, width := utf8.DecodeRuneInString(rest)
		if char == utf8.RuneError && width == 1 {
			diff = fmt.Appendf(diff, `\udc%02x`, rest[0])
		} else {
			quoted, _ := json.Marshal(rest[:width]) // a string always can be
			diff = append(diff, quoted[1:len(quoted)-1]...)
		}
		rest = rest[width:]
	}
	type fields Fix
	return json.Marshal(struct {
		Diff json.RawMessage `json:"diff"`
		*fields
	}{append(diff, '"'), (*fields)(f)})
}

var escapeInJSON = lazy.Regexp(`\\ud[89ab]..\\u....|\\udc[89a-f].|\\.`)

// UnmarshalJSON undoes MarshalJSON. A plain decoder would replace those escapes with U+FFFD.
func (f *Fix) UnmarshalJSON(data []byte) error {
	type fields Fix
	saved := struct {
		Diff json.RawMessage `json:"diff"`
		*fields
	}{json.RawMessage(`""`), (*fields)(f)}
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	// Each such byte passes through the decoder as a character that is reserved for internal use.
	const reserved = 0x10ff00
	err := json.Unmarshal(escapeInJSON().ReplaceAllFunc(saved.Diff, func(escape []byte) []byte {
		if b, err := strconv.ParseUint(strings.TrimPrefix(string(escape), `\udc`), 16, 8); err == nil {
			return utf8.AppendRune(nil, reserved+rune(b))
		}
		return escape
	}), &f.Diff)
	var diff []byte
	for _, char := range f.Diff {
		if char >= reserved {
			diff = append(diff, byte(char-reserved))
		} else {
			diff = utf8.AppendRune(diff, char)
		}
	}
	f.Diff = string(diff)
	return err
}
