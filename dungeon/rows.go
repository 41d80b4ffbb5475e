package dungeon

import "slices"

// This file reads the rows of a dungeon whose header is known.

// readLevel takes rows of plain '#' and '.' in bulk and the others one by one.
// The grid grows a level at a time, so a header alone cannot claim memory.
func (r *Reader) readLevel() error {
	d := &r.current
	size, words := d.Size(), d.Size().RowWords()
	d.grid.bits = slices.Grow(d.grid.bits, size.Rows*words)[:(d.rows+size.Rows)*words]
	for end := d.rows + size.Rows; d.rows < end; {
		if r.tokens.empty() && r.want(size.Cols+1) {
			rows := end - d.rows
			if have := r.end - r.pos; have < rows*(size.Cols+1) {
				rows = have / (size.Cols + 1)
			}
			if rows = scanRows(d.grid.bits[d.rows*words:], r.buf[r.pos:], rows, size.Cols); rows > 0 {
				d.blocks.add(r.line, rows)
				r.pos += rows * (size.Cols + 1)
				r.line += rows
				d.rows += rows
				continue
			}
			if !r.Strict && r.scanCRLFRow() {
				continue
			}
		}
		cells, line, err := r.readRow()
		if err == nil {
			err = r.storeRow(cells, line)
		}
		if err != nil {
			return err
		}
		d.blocks.add(line, 1)
		d.rows++
	}
	if !r.skipNewline() && r.Strict {
		return r.explainLevelEnd()
	}
	return nil
}

// scanCRLFRow takes a plain row that Windows saved, by showing scanRows a newline in place of the CR.
func (r *Reader) scanCRLFRow() bool {
	d, cols := &r.current, r.current.Size().Cols
	if !r.want(cols+2) || r.buf[r.pos+cols] != '\r' || r.buf[r.pos+cols+1] != '\n' {
		return false
	}
	r.buf[r.pos+cols] = '\n'
	plain := scanRows(d.grid.bits[d.rows*d.Size().RowWords():], r.buf[r.pos:], 1, cols) == 1
	if r.buf[r.pos+cols] = '\r'; plain {
		d.blocks.add(r.line, 1)
		r.pos, r.line, d.rows = r.pos+cols+2, r.line+1, d.rows+1
	}
	return plain
}

func (r *Reader) readRow() (cells []byte, line int, err error) {
	if line = r.line; r.tokens.empty() {
		if cells, ok := r.exactRow(); ok {
			return cells, line, nil
		}
	}
	if r.Strict {
		return nil, line, r.explainRow()
	}
	return r.lenientRow()
}

// storeRow packs a row that is known to hold the right number of "#.SE".
func (r *Reader) storeRow(cells []byte, line int) error {
	d := &r.current
	size, words := d.Size(), d.Size().RowWords()
	bits := d.grid.bits[d.rows*words:][:words]
	clear(bits)
	for col, cell := range cells {
		bits[col>>6] |= uint64(cellKinds[cell]&isOpen) << (col & 63)
		if cell < 'E' {
			continue
		}
		place, seen, name := &d.start, &d.startLine, "start S"
		if cell == 'E' {
			place, seen, name = &d.exit, &d.exitLine, "exit E"
		}
		if *seen != 0 {
			return r.errorAt(line, "a second %s: the first is on line %d, and a dungeon has exactly one", name, *seen)
		}
		*place, *seen = Point{d.rows / size.Rows, d.rows % size.Rows, col}, line
	}
	return nil
}

const (
	isOpen = 1 << iota
	isKnown
)

var cellKinds = [256]uint8{'#': isKnown, '.': isKnown | isOpen, 'S': isKnown | isOpen, 'E': isKnown | isOpen}

// rowBlocks records how blank lines divide the rows of a dungeon. Stray ones mean
// nothing, but equal blocks that cut through the levels show that the header is wrong.
type rowBlocks struct {
	lastRow       int // its line
	first, latest int // rows in the first block, once it has ended, and in the open one
	uneven        bool
}

// add records that the given number of rows start at a line.
func (b *rowBlocks) add(line, rows int) {
	if b.latest > 0 && line > b.lastRow+1 {
		if b.first == 0 {
			b.first = b.latest
		}
		b.uneven, b.latest = b.uneven || b.latest != b.first, 0
	}
	b.latest, b.lastRow = b.latest+rows, line+rows-1
}

// contradict reports whether the blocks do not fit size. Blocks of one row are only doubled line ends.
func (b *rowBlocks) contradict(size Size) bool {
	return b.first > 1 && !b.uneven && b.latest == b.first && b.first%size.Rows != 0
}
