package dungeon

import (
	"bytes"
	"io"
)

// This file matches the exact format, for both modes, and explains to the strict
// mode what did not match.

const byteOrderMark = "\ufeff"

// exactHeader passes a line of three short numbers, if that is what comes next.
func (r *Reader) exactHeader() (Size, bool) {
	var sides [3]int
	at := 0
	for i, separator := range [3]byte{' ', ' ', '\n'} {
		first := at
		for ; r.want(at+1) && isDigit(r.buf[r.pos+at]) && at-first < maxDigits; at++ {
			sides[i] = sides[i]*10 + int(r.buf[r.pos+at]-'0')
		}
		if at == first || !r.want(at+1) || r.buf[r.pos+at] != separator || at-first > 1 && r.buf[r.pos+first] == '0' {
			return Size{}, false
		}
		at++
	}
	r.pos += at
	r.line++
	return Size{sides[0], sides[1], sides[2]}, true
}

// exactRow passes a line of the right number of cells, if that is what comes next.
func (r *Reader) exactRow() ([]byte, bool) {
	cols := r.current.Size().Cols
	if !r.want(cols+1) || r.buf[r.pos+cols] != '\n' {
		return nil, false
	}
	cells := r.buf[r.pos : r.pos+cols]
	if !allCells(cells) {
		return nil, false
	}
	r.pos += cols + 1
	r.line++
	return cells, true
}

func (r *Reader) exactEnd() error {
	if r.want(1) {
		return r.errorAt(r.line, `the file goes on after "0 0 0"`)
	}
	return io.EOF
}

// peekLine returns the start of the current line, and whether a newline ends it.
func (r *Reader) peekLine() (text []byte, ended bool) {
	r.want(2 * MaxSide)
	text, _, ended = bytes.Cut(r.unread()[:min(r.end-r.pos, 2*MaxSide)], []byte("\n"))
	return text, ended
}

// strayBytes names the invisible fault of a line, if it has one.
func strayBytes(text []byte) string {
	switch {
	case bytes.HasPrefix(text, []byte(byteOrderMark)):
		return "the line starts with a byte order mark"
	case bytes.ContainsRune(text, '\r'):
		return "the line has a carriage return: line ends must be LF, not CRLF"
	case len(bytes.TrimRight(text, " \t")) < len(text):
		return "the line has trailing whitespace"
	case len(bytes.TrimLeft(text, " \t")) < len(text):
		return "the line is indented"
	}
	return ""
}

func (r *Reader) explainHeader() error {
	text, ended := r.peekLine()
	switch fields := bytes.Fields(text); {
	case len(text) == 0 && !ended && r.line == 1:
		return r.errorAt(r.line, "the file is empty")
	case len(text) == 0 && !ended:
		return r.errorAt(r.line, `the file ends without the line "0 0 0"`)
	case len(text) == 0:
		return r.errorAt(r.line, `an extra blank line where a header "L R C" or "0 0 0" should be`)
	case strayBytes(text) != "":
		return r.errorAt(r.line, "%s", strayBytes(text))
	case looksLikeRow(text):
		return r.rowWithoutHeader(text, r.line)
	case len(fields) == 3 && isNumber(fields[0]) && isNumber(fields[1]) && isNumber(fields[2]):
		for _, field := range fields {
			if _, err := r.side(field, r.line); err != nil {
				return err
			}
		}
		if !ended {
			return r.errorAt(r.line, "the last line has no newline")
		}
	}
	return r.errorAt(r.line, `expected a header "L R C" (three plain numbers, single spaces), found %s`, quote(text))
}

func (r *Reader) explainRow() error {
	text, ended := r.peekLine()
	firstField, _, _ := bytes.Cut(text, []byte(" "))
	switch {
	case len(text) == 0 && !ended:
		return r.cutShort()
	case len(text) == 0:
		return r.errorAt(r.line, "a blank line where %s should be: a row is missing, or the line is extra", r.rowName())
	case strayBytes(text) != "":
		return r.errorAt(r.line, "%s", strayBytes(text))
	case isNumber(firstField):
		return r.rowsMissing(r.line)
	case bytes.Contains(text, []byte(ellipsis)):
		return r.errorAt(r.line, "row %s has an ellipsis for dots: a web page probably mangled it, and rows may be missing too", quote(text))
	}
	if err := r.checkCells(text, r.line); err != nil {
		return err
	}
	return r.errorAt(r.line, `the file ends with no newline after this row, and without "0 0 0"`)
}

func (r *Reader) explainLevelEnd() error {
	text, _ := r.peekLine()
	level := r.current.rows / r.current.Size().Rows
	switch {
	case len(text) == 0:
		return r.errorAt(r.line, "the file ends without the blank line after level %d", level)
	case strayBytes(text) != "":
		return r.errorAt(r.line, "%s", strayBytes(text))
	}
	return r.errorAt(r.line, "expected a blank line after level %d, found %s", level, quote(text))
}
