// Package dungeon holds the grid, the answer and the judge's file format of the
// contest problem "Dungeon Master".
//
// A file is any number of dungeons and then the line "0 0 0". A dungeon is a line
// "L R C" and L blocks of R rows of C cells, with a blank line after each block.
// A cell is rock '#', empty '.', the start 'S' or the exit 'E'.
package dungeon

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// A Dungeon is a grid with one start and one exit. It cannot be edited, so
// goroutines may share it. A [Reader] or [Grid.Dungeon] makes one; the zero value
// is not a dungeon.
type Dungeon struct {
	grid        Grid
	start, exit Point
}

// Size returns the extent of the dungeon.
func (d *Dungeon) Size() Size { return d.grid.size }

// Start returns the position of S.
func (d *Dungeon) Start() Point { return d.start }

// Exit returns the position of E.
func (d *Dungeon) Exit() Point { return d.exit }

// Open reports whether p can be entered. S and E are open; outside is rock.
func (d *Dungeon) Open(p Point) bool { return d.grid.Open(p) }

// At returns the cell at p as the file shows it: '#', '.', 'S' or 'E'.
func (d *Dungeon) At(p Point) byte {
	switch {
	case p == d.start:
		return 'S'
	case p == d.exit:
		return 'E'
	case d.Open(p):
		return '.'
	}
	return '#'
}

// Levels returns a copy of the cells as the file shows them, indexed by level, row and column.
func (d *Dungeon) Levels() [][][]byte {
	levels := make([][][]byte, d.grid.size.Levels)
	for i := range levels {
		levels[i] = bytes.Fields(appendLevel(nil, d, i))
	}
	return levels
}

// Bits returns the open cells, laid out as in [Grid.Bits] with the bits past the
// last column clear. The caller must not change them.
func (d *Dungeon) Bits() []uint64 { return d.grid.bits }

// Grid returns a copy of the cells to edit.
func (d *Dungeon) Grid() *Grid { return &Grid{d.grid.size, slices.Clone(d.grid.bits)} }

// Equal reports whether the two dungeons have the same text.
func (d *Dungeon) Equal(other *Dungeon) bool {
	return d.grid.size == other.grid.size && d.start == other.start && d.exit == other.exit &&
		slices.Equal(d.grid.bits, other.grid.bits)
}

// String returns a judge's file that holds this dungeon alone.
func (d *Dungeon) String() string { return string(Format(d)) }

// GoString returns that file as a Go string, for the %#v with which test libraries print values.
func (d *Dungeon) GoString() string { return strconv.Quote(d.String()) }

// An Answer is the least number of minutes from S to E, or Trapped.
type Answer int

// Trapped is the answer when no route leads from S to E.
const Trapped Answer = -1

// AppendLine appends the judge's line for the answer, newline included.
func (a Answer) AppendLine(dst []byte) []byte {
	if a == Trapped {
		return append(dst, "Trapped!\n"...)
	}
	dst = strconv.AppendInt(append(dst, "Escaped in "...), int64(a), 10)
	return append(dst, " minute(s).\n"...)
}

// String returns the judge's line for the answer, without the newline.
func (a Answer) String() string {
	return strings.TrimSuffix(string(a.AppendLine(nil)), "\n")
}
