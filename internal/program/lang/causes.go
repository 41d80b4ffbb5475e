package lang

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// cause returns a sentence on why the source does not compile, where the
// compiler's own words would not tell the author, and otherwise "".
func (j *job) cause(d diagnostics) string {
	if len(bytes.TrimSpace(j.source)) == 0 {
		return "The file is empty."
	}
	if bytes.Count(j.source, []byte{0}) > len(j.source)/8 {
		return "The file is full of NUL bytes, as UTF-16 without a byte order mark is. Save it as UTF-8."
	}
	if bytes.HasPrefix(j.source, []byte(`{\rtf`)) {
		return "The file is rich text (RTF). Save it as plain text."
	}
	if lines, number := bytes.Split(j.source, []byte("\n")), d.firstErrorLine(); 0 < number && number <= len(lines) {
		code := j.language.codeOnly(lines[number-1])
		if at := bytes.IndexFunc(code, isStray); at >= 0 {
			stray, _ := utf8.DecodeRune(code[at:])
			return fmt.Sprintf("Line %d has the character %#U, which is not code. Pasting and input methods bring these in: retype it.", number, stray)
		}
	}
	if j.language.cause != nil {
		return j.language.cause(j, d)
	}
	return ""
}

// isStray reports whether a character outside comments and strings is one that no language here takes.
func isStray(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && !unicode.IsSpace(r)
	}
	return r != utf8.RuneError && !unicode.In(r, unicode.L, unicode.M, unicode.N)
}
