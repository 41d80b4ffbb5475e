// Package packed is the format in which the search hands its shapes to package shapes.
//
// A table is a run of records. A record is three bytes of size, three bytes of start,
// a byte that counts its doors, six bytes a door, and one bit a cell in reading order,
// set for an open cell.
package packed

import (
	"iter"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	// SmallSide bounds the sizes that all have a corridor in the table, sides ascending.
	SmallSide = 10

	pointBytes  = 3
	headerBytes = 2*pointBytes + 1
)

// JudgeCube is the judge's largest size, which has a record in both tables.
var JudgeCube = geometry.Cube(dungeon.JudgeSide)

// A Door is a place for E, and the one neighbour through which it is to be reached.
type Door struct{ Leaf, Exit dungeon.Point }

// A Shape is one record, read in place.
type Shape struct {
	Size  dungeon.Size
	Start dungeon.Point
	doors string
	bits  string
}

// Door returns a door of a shape that has some. Consecutive picks go round them in order.
func (s *Shape) Door(pick uint64) Door {
	door := s.doors[pick%uint64(len(s.doors)/(2*pointBytes))*2*pointBytes:]
	return Door{readPoint(door), readPoint(door[pointBytes:])}
}

// Open reports whether p is an open cell. Outside is rock.
func (s *Shape) Open(p dungeon.Point) bool {
	index := s.Size.Index(p)
	return s.Size.Contains(p) && s.bits[index>>3]>>(index&7)&1 != 0
}

// Grid returns the cells as a new grid.
func (s *Shape) Grid() *dungeon.Grid {
	grid := dungeon.NewGrid(s.Size)
	words, cols := s.Size.RowWords(), s.Size.Cols
	for row := range s.Size.Levels * s.Size.Rows {
		line := grid.Bits()[row*words:]
		for col := range cols {
			index := row*cols + col
			line[col>>6] |= uint64(s.bits[index>>3]>>(index&7)&1) << (col & 63)
		}
	}
	return grid
}

// Append adds a record to a table. No side may pass 255.
func Append(table []byte, size dungeon.Size, start dungeon.Point, open func(dungeon.Point) bool, doors ...Door) []byte {
	bits := make([]byte, bitBytes(size))
	for index := range size.Cells() {
		if open(size.Point(index)) {
			bits[index>>3] |= 1 << (index & 7)
		}
	}
	table = append(table, byte(size.Levels), byte(size.Rows), byte(size.Cols))
	table = append(appendPoint(table, start), byte(len(doors)))
	for _, door := range doors {
		table = appendPoint(appendPoint(table, door.Leaf), door.Exit)
	}
	return append(table, bits...)
}

// All yields the records of a table.
func All(table string) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		for rest := table; rest != ""; {
			size := dungeon.Size{Levels: int(rest[0]), Rows: int(rest[1]), Cols: int(rest[2])}
			bits := headerBytes + int(rest[headerBytes-1])*2*pointBytes
			end := bits + bitBytes(size)
			if !yield(Shape{size, readPoint(rest[pointBytes:]), rest[headerBytes:bits], rest[bits:end]}) {
				return
			}
			rest = rest[end:]
		}
	}
}

// Find returns the record of exactly this size, if there is one.
func Find(table string, size dungeon.Size) (Shape, bool) {
	for shape := range All(table) {
		if shape.Size == size {
			return shape, true
		}
	}
	return Shape{}, false
}

func appendPoint(table []byte, p dungeon.Point) []byte {
	return append(table, byte(p.Level), byte(p.Row), byte(p.Col))
}

func readPoint(data string) dungeon.Point {
	return dungeon.Point{Level: int(data[0]), Row: int(data[1]), Col: int(data[2])}
}

func bitBytes(size dungeon.Size) int { return (size.Cells() + 7) / 8 }
