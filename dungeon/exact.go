package dungeon

import "slices"

// This file matches the exact format. Both modes try it first.

// maxDigits keeps a side inside an int on every platform.
const maxDigits = 9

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

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNumber(text []byte) bool {
	return len(text) > 0 && !slices.ContainsFunc(text, func(b byte) bool { return !isDigit(b) })
}

func allNumbers(fields [][]byte) bool {
	return !slices.ContainsFunc(fields, func(field []byte) bool { return !isNumber(field) })
}

func allCells(text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return cellKinds[b] == 0 })
}
