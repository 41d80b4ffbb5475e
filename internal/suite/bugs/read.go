package bugs

import (
	"bytes"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A scanner reads as scanf and getline do.
type scanner struct{ rest []byte }

func (s *scanner) skipSpace() {
	for len(s.rest) > 0 && s.rest[0] <= ' ' {
		s.rest = s.rest[1:]
	}
}

func (s *scanner) take(n int) []byte {
	taken := s.rest[:min(n, len(s.rest))]
	s.rest = s.rest[len(taken):]
	return taken
}

func (s *scanner) line() (line []byte) {
	line, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
	return line
}

// header returns the zero size if three numbers do not come next.
func (s *scanner) header() dungeon.Size {
	var size dungeon.Size
	for _, side := range [3]*int{&size.Levels, &size.Rows, &size.Cols} {
		for s.skipSpace(); len(s.rest) > 0 && '0' <= s.rest[0] && s.rest[0] <= '9' && *side <= dungeon.MaxSide; {
			*side = *side*10 + int(s.take(1)[0]-'0')
		}
	}
	if size.Cells() == 0 || size.Validate() != nil {
		return dungeon.Size{}
	}
	return size
}

// measureInput returns the longest sides in a file and its number of cells.
func measureInput(input []byte) (largest dungeon.Size, cells int) {
	for s := (scanner{input}); ; {
		next := bytes.IndexAny(s.rest, "0123456789")
		if next < 0 {
			return largest, cells
		}
		s.take(next)
		size := s.header()
		largest = dungeon.Size{
			Levels: max(largest.Levels, size.Levels), Rows: max(largest.Rows, size.Rows), Cols: max(largest.Cols, size.Cols),
		}
		cells += size.Cells()
		s.take(size.Cells())
	}
}

// readDungeon reports false when the program stops reading.
func (p *program) readDungeon() bool {
	size := p.input.header()
	switch {
	case size.Cells() == 0 || p.stopAtCube && size.Levels == size.Rows && size.Rows == size.Cols:
		return false
	case !p.space.Contains(dungeon.Point{Level: size.Levels + 1, Row: size.Rows + 1, Col: size.Cols + 1}),
		p.arraySide > 0 && size.LongestSide() >= p.arraySide:
		p.stop(verdict.RE, "index out of range")
		return false
	}
	p.size = size
	if p.rowsByLine {
		p.input.line()
	}
	for level := range size.Levels {
		for row := range size.Rows {
			p.storeRow(dungeon.Point{Level: level, Row: row}, p.readRow())
		}
	}
	return true
}

func (p *program) readRow() []byte {
	if p.rowsByLine {
		return p.input.line()
	}
	if !p.cellsByChar {
		p.input.skipSpace()
	}
	return p.input.take(p.size.Cols)
}

func (p *program) storeRow(first dungeon.Point, text []byte) {
	row := p.cells[p.index(first):][:p.size.Cols]
	for col := range row {
		switch {
		case col >= len(text):
			row[col] = '#'
		case !p.keepRock || row[col] != '#':
			row[col] = text[col]
		}
	}
	text = text[:min(len(text), len(row))]
	start, exit := bytes.IndexByte(text, 'S'), bytes.IndexByte(text, 'E')
	if start >= 0 {
		p.start = first.Add(dungeon.Point{Col: start})
	}
	if exit >= 0 && (start < 0 || !p.oneLetterARow) {
		p.exit = first.Add(dungeon.Point{Col: exit})
	}
}
