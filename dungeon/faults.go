package dungeon

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// This file words the faults that both modes can meet.

// maxDigits keeps a side inside an int on every platform.
const maxDigits = 9

func (r *Reader) side(digits []byte, line int) (int, error) {
	if len(bytes.TrimLeft(digits, "0")) > maxDigits {
		return 0, r.errorAt(line, "a side of %s is too large: the limit is %d", quote(digits), r.sideLimit())
	}
	side := 0
	for _, digit := range digits {
		side = side*10 + int(digit-'0')
	}
	return side, nil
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

func (r *Reader) rowTally() string {
	size := r.current.Size()
	return fmt.Sprintf("%d of the %d rows that line %d promises", r.current.rows, size.Levels*size.Rows, r.current.headerLine)
}

func (r *Reader) cutShort() error {
	return r.errorAt(max(r.current.blocks.lastRow, r.current.headerLine),
		"the file is cut short: it ends after %s", r.rowTally())
}

func (r *Reader) rowsMissing(line int) error {
	if r.current.rows == 0 {
		return r.errorAt(line, `a number where the first row should be: a header is "L R C" alone, `+
			"with no count of dungeons or line numbers")
	}
	return r.errorAt(line, "rows are missing: a line of numbers comes after %s. If this was pasted, "+
		"a web page probably mangled it (Markdown swallows rows made of #)", r.rowTally())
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
	}
	return r.errorAt(line, "%s is too %s: %s has %s cells, but the header on line %d says %d%s",
		r.rowName(), fault, quote(text), cells, r.current.headerLine, size.Cols, hint)
}

// quote shortens the user's text and makes it safe to print.
func quote(text []byte) string {
	const shown = 40
	if len(text) > shown {
		return strconv.Quote(string(text[:shown])) + " (and more)"
	}
	return strconv.Quote(string(text))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNumber(text []byte) bool {
	for _, b := range text {
		if !isDigit(b) {
			return false
		}
	}
	return len(text) > 0
}

func allCells(text []byte) bool {
	for _, b := range text {
		if cellKinds[b] == 0 {
			return false
		}
	}
	return true
}
