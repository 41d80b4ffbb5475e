package dungeon

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// This file words the errors: first those of both modes, then those of the strict mode.

func (r *Reader) side(digits []byte, line int) (int, error) {
	if len(bytes.TrimLeft(digits, "0")) > maxDigits {
		return 0, r.errorAt(line, "a side of %s is too large: the limit is %d", quote(digits), r.sideLimit())
	}
	return strconv.Atoi(string(digits))
}

func (r *Reader) sideLimit() int {
	if r.MaxSide > 0 {
		return min(r.MaxSide, MaxSide)
	}
	return MaxSide
}

func (r *Reader) rowName() string {
	rows := r.current.Size().Rows
	return fmt.Sprintf("row %d of level %d", r.current.rows%rows+1, r.current.rows/rows+1)
}

func (r *Reader) rowsSoFar() string {
	size := r.current.Size()
	return fmt.Sprintf("%d of the %d rows that line %d promises", r.current.rows, size.Levels*size.Rows, r.current.headerLine)
}

func (r *Reader) cutShort() error {
	return r.errorAt(max(r.current.blocks.lastRow, r.current.headerLine),
		"the file is cut short: it ends after %s", r.rowsSoFar())
}

func (r *Reader) rowsMissing(line int) error {
	if r.current.rows == 0 {
		return r.errorAt(line, `a number where the first row should be: a header is "L R C" alone, `+
			"with no count of dungeons or line numbers")
	}
	return r.errorAt(line, "rows are missing: a line of numbers comes after %s. If this was pasted, "+
		"a web page probably mangled it (Markdown swallows rows made of #)", r.rowsSoFar())
}

func (r *Reader) rowWithoutHeader(text []byte, line int) error {
	cause := "the header is missing or damaged"
	if r.count > 1 {
		cause += fmt.Sprintf(", or dungeon %d has more rows than line %d says", r.count-1, r.current.headerLine)
	}
	return r.errorAt(line, `found the row %s where a header "L R C" should be: %s`, quote(text), cause)
}

// checkCells says why text is not the row that the dungeon needs next, or returns nil.
func (r *Reader) checkCells(text []byte, line int) error {
	for i, cell := range text {
		if cellKinds[cell] == 0 {
			if i > 0 && r.startsHeader(text[i:], line) {
				return r.errorAt(line, "a line break is missing between the row %s and the next header", quote(text[:i]))
			}
			_, width := utf8.DecodeRune(text[i:])
			return r.errorAt(line, "unknown cell %s in column %d of %s: cells are # . S and E",
				quote(text[i:i+width]), i+1, quote(text))
		}
	}
	size := r.current.Size()
	if len(text) == size.Cols {
		return nil
	}
	fault, cells, hint := "short", strconv.Itoa(len(text)), ""
	if len(text) > size.Cols {
		fault = "long"
	}
	if len(text) > MaxSide {
		cells = "over " + strconv.Itoa(MaxSide)
	}
	if r.current.rows == 0 && len(text) == size.Rows {
		hint = "; are R and C (rows and columns) swapped in the header?"
	} else if len(text) == 2*size.Cols {
		hint = "; is a line break missing between two rows?"
	}
	return r.errorAt(line, "%s is too %s: %s has %s cells, but the header on line %d says %d%s",
		r.rowName(), fault, quote(text), cells, r.current.headerLine, size.Cols, hint)
}

// startsHeader reports whether text and what follows it on the line start with three numbers.
func (r *Reader) startsHeader(text []byte, line int) bool {
	if !r.Strict { // text is one token
		return isNumber(text) && r.numbersAt(0) >= 2 && r.peek(1).line == line
	}
	fields := bytes.Fields(text)
	return len(fields) >= 3 && allNumbers(fields[:3])
}

// joinedRow returns the error for the last number of a header with the first row
// stuck to it, or nil if text is something else.
func (r *Reader) joinedRow(text []byte, line int) error {
	row := bytes.TrimLeft(text, "0123456789")
	if cols, err := strconv.Atoi(string(text[:len(text)-len(row)])); err != nil || cols == 0 || cols != len(row) || !allCells(row) {
		return nil
	}
	return r.errorAt(line, "a line break is missing between the header and the row %s", quote(row))
}

// quote shortens the user's text and makes it safe to print.
func quote(text []byte) string {
	const shown = 40
	if len(text) > shown {
		return strconv.Quote(string(text[:shown])) + " (and more)"
	}
	return strconv.Quote(string(text))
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
	case len(fields) == 3 && allNumbers(fields[:2]) && r.joinedRow(fields[2], r.line) != nil:
		return r.joinedRow(fields[2], r.line)
	case looksLikeRow(text):
		return r.rowWithoutHeader(text, r.line)
	case len(fields) == 3 && allNumbers(fields):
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
