package dungeon

import (
	"bytes"
	"io"
	"unicode"
)

// This file reads what is not in the exact format, a token at a time.

const (
	ellipsis = "…"
	// minEllipsisDots: blog engines turn any run of two or more dots into one ellipsis.
	minEllipsisDots = 2
	// maxHeadingTokens ends the search for a header in a stream that has none.
	maxHeadingTokens = 20_000
)

func (r *Reader) lenientHeader() (size Size, line int, err error) {
	if err := r.skipHeadings(); err != nil {
		return size, 0, err
	}
	line = r.peek(0).line
	for i, side := range [3]*int{&size.Levels, &size.Rows, &size.Cols} {
		t := r.take()
		switch {
		case t == nil:
			return size, line, r.errorAt(line, `the file is cut short in the header "L R C"`)
		case i == 2 && !isNumber(t.text) && r.joinedRow(t.text, t.line) != nil:
			return size, line, r.joinedRow(t.text, t.line)
		case looksLikeRow(t.text):
			return size, line, r.errorAt(line, `damaged header: "L R C" needs three numbers, found %d`, i)
		case !isNumber(t.text):
			return size, line, r.errorAt(t.line, `damaged header: "L R C" needs three whole numbers, found %s`, quote(t.text))
		case t.fullWidth:
			r.note(t.line, "read full-width characters as plain ones")
		}
		if *side, err = r.side(t.text, t.line); err != nil {
			return size, line, err
		}
	}
	return size, line, nil
}

// skipHeadings passes prose up to the next header. Rows are never passed, so a
// header that is damaged enough to look like prose still ends in an error.
func (r *Reader) skipHeadings() error {
	for skipped := 0; ; {
		first := r.peek(0)
		if first == nil {
			return r.endWithoutTerminator()
		}
		line := first.line
		if r.numbersAt(0) >= 2 {
			return nil
		}
		if !r.isHeading(line) {
			if first = r.peek(0); looksLikeRow(first.text) {
				return r.rowWithoutHeader(first.text, line)
			}
			return nil
		}
		r.note(line, "skipped text that is not part of a dungeon")
		for t := r.peek(0); t != nil && t.line == line && !r.headerFollowsLabel(line); t = r.peek(0) {
			if t = r.take(); isPastedRow(t.text) {
				return r.rowWithoutHeader(t.text, line)
			}
			if skipped++; skipped > maxHeadingTokens {
				return r.errorAt(line, `no header "L R C" in %d words: this is not a file of dungeons`, maxHeadingTokens)
			}
		}
	}
}

// numbersAt counts the numbers, up to three, that start n tokens ahead.
func (r *Reader) numbersAt(n int) int {
	count := 0
	for ; count < 3; count++ {
		if t := r.peek(n + count); t == nil || !isNumber(t.text) {
			break
		}
	}
	return count
}

// isHeading reports whether the rest of the line has a word, is a rule such as "```",
// or is a date or a formula with no row under it.
func (r *Reader) isHeading(line int) bool {
	hasRow, hasDigits, onlyNumbers := false, false, true
	for n := range lookAhead {
		t := r.peek(n)
		if t == nil || t.line != line {
			return !hasRow && (!hasDigits || !onlyNumbers && t != nil && !looksLikeRow(t.text))
		}
		if hasWord(t.text) {
			return true
		}
		hasRow, onlyNumbers = hasRow || looksLikeRow(t.text), onlyNumbers && isNumber(t.text)
		hasDigits = hasDigits || bytes.ContainsAny(t.text, "0123456789")
	}
	return !hasRow && !hasDigits
}

// headerFollowsLabel reports whether a dungeon starts here, as after "Input:".
func (r *Reader) headerFollowsLabel(line int) bool {
	if r.numbersAt(0) < 3 || r.peek(2).line != line {
		return false
	}
	t := r.peek(3)
	return t != nil && looksLikeRow(t.text)
}

func (r *Reader) endWithoutTerminator() error {
	if r.count == 1 {
		return r.errorAt(1, `no dungeon found: a file starts with a header "L R C"`)
	}
	r.note(r.current.blocks.lastRow, `the file ends without "0 0 0"`)
	return io.EOF
}

// lenientEnd stops where a judge's solution would, and says what that leaves unread.
func (r *Reader) lenientEnd() error {
	t := r.peek(0)
	if t == nil {
		return io.EOF
	}
	line, text := t.line, `ignored the text after "0 0 0"`
	for range maxHeadingTokens {
		if t = r.peek(0); t == nil {
			break
		}
		if start := t.line; r.headerFollowsLabel(start) {
			if r.refusesMore || r.count == 1 {
				return r.errorAt(start, `this dungeon comes after "0 0 0", which ends a file: delete that line`)
			}
			text = `ignored MORE DUNGEONS after "0 0 0", which ends a file`
			break
		}
		r.take()
	}
	r.note(line, text)
	return io.EOF
}

func (r *Reader) lenientRow() ([]byte, int, error) {
	t := r.take()
	if t == nil {
		return nil, 0, r.cutShort()
	}
	if isNumber(t.text) {
		return nil, 0, r.rowsMissing(t.line)
	}
	line, cols := t.line, r.current.Size().Cols
	if t.fullWidth {
		r.note(line, "read full-width characters as plain ones")
	}
	r.row = append(r.row[:0], t.text...)
	// Cells may be spaced out, as in "S . E".
	for spaced := len(r.row) == 1; spaced && len(r.row) < cols; {
		t = r.peek(0)
		if spaced = t != nil && t.line == line && len(t.text) == 1; spaced {
			r.row = append(r.row, r.take().text[0])
		}
	}
	if bytes.ContainsAny(r.row, "se") && !hasWord(r.row) {
		r.note(line, "read lower-case s and e as S and E")
		for i, cell := range r.row {
			if cell == 's' || cell == 'e' {
				r.row[i] = cell - 'a' + 'A'
			}
		}
	}
	if bytes.Contains(r.row, []byte(ellipsis)) {
		if err := r.expandEllipses(line); err != nil {
			return nil, 0, err
		}
	}
	return r.row, line, r.checkCells(r.row, line)
}

// expandEllipses writes the dots back, provided that only one row of the right width fits.
func (r *Reader) expandEllipses(line int) error {
	mark, dots := []byte(ellipsis), bytes.Repeat([]byte("."), minEllipsisDots)
	first, last := bytes.Index(r.row, mark), bytes.LastIndex(r.row, mark)
	shortest := bytes.ReplaceAll(r.row, mark, dots)
	spare := r.current.Size().Cols - len(shortest)
	switch {
	case spare < 0:
		return r.errorAt(line, "%s is too long: %s has at least %d cells, but the header on line %d says %d",
			r.rowName(), quote(r.row), len(shortest), r.current.headerLine, r.current.Size().Cols)
	case spare > 0 && bytes.ContainsAny(r.row[first:last], "#SE"):
		return r.errorAt(line, "cannot tell how many dots each ellipsis in %s stands for: "+
			"a web page probably mangled the row; type the dots again", quote(r.row))
	}
	r.note(line, "read an ellipsis as the dots that fill its row")
	r.row = append(r.row[:first], bytes.Repeat([]byte("."), spare)...)
	r.row = append(r.row, shortest[first:]...)
	return nil
}

func isCell(char rune) bool {
	return char == '…' || char == 's' || char == 'e' || char < 0x80 && cellKinds[char] != 0
}

// hasWord reports whether text has two letters in a row that are not both cells,
// or a character from a script where one is a word.
func hasWord(text []byte) bool {
	var previous rune
	for _, char := range string(text) {
		if char == unicode.ReplacementChar || char > unicode.MaxLatin1 && unicode.IsLetter(char) {
			return true
		}
		if unicode.IsLetter(char) && unicode.IsLetter(previous) && (!isCell(char) || !isCell(previous)) {
			return true
		}
		previous = char
	}
	return false
}

// looksLikeRow allows for a few wrong cells.
func looksLikeRow(text []byte) bool {
	balance := 0
	for _, char := range string(text) {
		if isCell(char) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0 && !hasWord(text)
}

// isPastedRow reports whether a token in a line of prose can only be a row: it has
// S or E among other cells, and is not the end of a sentence such as "to E.".
func isPastedRow(text []byte) bool {
	return len(text) > 1 && allCells(text) && bytes.ContainsAny(text, "SE") && string(text[1:]) != "."
}
