// Package safe keeps other people's text from acting on a terminal or a shell.
package safe

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a character could move the cursor, start an escape
// sequence, reorder a line or hide in one.
func IsControl(char rune) bool {
	return unicode.In(char, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Line spells out the control characters and invalid bytes of text, newlines included.
func Line(text string) string { return escape(text, "") }

// Text is like Line, but keeps newlines and tabs, and takes CRLF for a newline.
func Text(text string) string { return escape(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t") }

func escape(text, kept string) string {
	var out strings.Builder
	for len(text) > 0 {
		char, width := utf8.DecodeRuneInString(text)
		switch {
		case char == utf8.RuneError && width == 1, char < utf8.RuneSelf && IsControl(char) && !strings.ContainsRune(kept, char):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case char >= utf8.RuneSelf && IsControl(char):
			fmt.Fprintf(&out, `\u%04x`, char)
		default:
			out.WriteString(text[:width])
		}
		text = text[width:]
	}
	return out.String()
}

// Clip shortens text to about limit bytes, at a character boundary, and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for back := 0; back < utf8.UTFMax && limit > 0 && !utf8.RuneStart(text[limit]); back++ {
		limit--
	}
	return text[:limit] + "..."
}

// Command joins arguments into a line that a shell splits back into them.
func Command(args ...string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = arg
		if Line(arg) != arg {
			quoted[i] = "$'" + escapeBytes(arg) + "'"
		} else if arg == "" || strings.ContainsFunc(arg, needsQuotes) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// escapeBytes is for a name that cannot be shown, such as one in a legacy encoding.
func escapeBytes(text string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&out, `\x%02x`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}

func needsQuotes(char rune) bool {
	return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("+,-./:=@_", char)
}
