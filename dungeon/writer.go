package dungeon

import (
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"slices"
	"strconv"
)

const (
	terminator = "0 0 0\n"
	flushAt    = 96 << 10
)

// Format returns the exact judge's file for the dungeons, "0 0 0" included.
func Format(dungeons ...*Dungeon) []byte {
	room := len(terminator)
	for _, d := range dungeons {
		room += len("256 256 256\n") + d.Size().Levels*levelBytes(d.Size())
	}
	text := make([]byte, 0, room+overrun)
	for _, d := range dungeons {
		text = appendHeader(text, d.Size())
		for level := range d.Size().Levels {
			text = appendLevel(text, d, level)
		}
	}
	return append(text, terminator...)
}

// A Writer streams dungeons in the exact judge's format. It buffers a level or
// about 100 KB, whichever is more.
type Writer struct {
	dst     io.Writer
	pending []byte
	err     error
}

// NewWriter returns a Writer to dst. The file is complete only after [Writer.Close].
func NewWriter(dst io.Writer) *Writer { return &Writer{dst: dst} }

// Write adds one dungeon to the file.
func (w *Writer) Write(d *Dungeon) error {
	w.pending = appendHeader(w.pending, d.Size())
	for level := range d.Size().Levels {
		if w.pending = appendLevel(w.pending, d, level); len(w.pending) >= flushAt {
			w.flush()
		}
	}
	return w.err
}

// Close writes "0 0 0" and all that is buffered. It does not close the destination.
// Later calls fail with [fs.ErrClosed].
func (w *Writer) Close() error {
	w.pending = append(w.pending, terminator...)
	w.flush()
	err := w.err
	w.err = cmp.Or(err, fs.ErrClosed)
	return err
}

func (w *Writer) flush() {
	if w.err == nil {
		_, w.err = w.dst.Write(w.pending)
	}
	w.pending = w.pending[:0]
}

func appendHeader(dst []byte, size Size) []byte {
	dst = append(strconv.AppendInt(dst, int64(size.Levels), 10), ' ')
	dst = append(strconv.AppendInt(dst, int64(size.Rows), 10), ' ')
	return append(strconv.AppendInt(dst, int64(size.Cols), 10), '\n')
}

func levelBytes(size Size) int { return size.Rows*(size.Cols+1) + 1 }

// overrun is how far past a row's end appendLevel may write.
const overrun = 8

func appendLevel(dst []byte, d *Dungeon, level int) []byte {
	size, words := d.Size(), d.Size().RowWords()
	length := levelBytes(size)
	dst = slices.Grow(dst, length+overrun)
	text := dst[len(dst) : len(dst)+length+overrun]
	for row := range size.Rows {
		line := text[row*(size.Cols+1):]
		bits := d.grid.bits[(level*size.Rows+row)*words:]
		for col := 0; col < size.Cols; col += 8 {
			binary.LittleEndian.PutUint64(line[col:], eightCells(uint8(bits[col>>6]>>(col&63))))
		}
		line[size.Cols] = '\n'
	}
	text[length-1] = '\n'
	if d.start.Level == level {
		text[d.start.Row*(size.Cols+1)+d.start.Col] = 'S'
	}
	if d.exit.Level == level {
		text[d.exit.Row*(size.Cols+1)+d.exit.Col] = 'E'
	}
	return dst[:len(dst)+length]
}

const everyByte = 0x0101010101010101

// eightCells spreads eight bits into eight bytes of text: '.' for a set bit, '#' for a clear one.
func eightCells(bits uint8) uint64 {
	ownBit := uint64(bits) * everyByte & 0x8040201008040201
	ones := (ownBit + 0x7f*everyByte) >> 7 & everyByte
	return '#'*everyByte + ones*('.'-'#')
}
