package dungeon

import "fmt"

const (
	// JudgeSide is the longest side that the problem statement allows.
	JudgeSide = 30
	// MaxSide is the longest side that this package handles.
	MaxSide = 256
)

// A Point is the position of a cell, counted from zero.
type Point struct{ Level, Row, Col int }

// Add returns p moved by step.
func (p Point) Add(step Point) Point {
	return Point{p.Level + step.Level, p.Row + step.Row, p.Col + step.Col}
}

// Distance returns the number of moves from p to q when nothing is in the way.
func (p Point) Distance(q Point) int {
	return abs(p.Level-q.Level) + abs(p.Row-q.Row) + abs(p.Col-q.Col)
}

func abs(n int) int { return max(n, -n) }

// A Size is the extent of a grid.
type Size struct{ Levels, Rows, Cols int }

// Cells returns the number of cells, rock included.
func (s Size) Cells() int { return s.Levels * s.Rows * s.Cols }

// LongestSide returns the greatest of the three sides.
func (s Size) LongestSide() int { return max(s.Levels, s.Rows, s.Cols) }

// Contains reports whether p lies inside the grid.
func (s Size) Contains(p Point) bool {
	return uint(p.Level) < uint(s.Levels) && uint(p.Row) < uint(s.Rows) && uint(p.Col) < uint(s.Cols)
}

// Index returns the rank of p in reading order, from 0 to Cells()-1.
func (s Size) Index(p Point) int { return (p.Level*s.Rows+p.Row)*s.Cols + p.Col }

// Point is the inverse of Index.
func (s Size) Point(index int) Point {
	row := index / s.Cols
	return Point{row / s.Rows, row % s.Rows, index % s.Cols}
}

// RowWords returns how many words hold one row in [Grid.Bits] and [Dungeon.Bits].
func (s Size) RowWords() int { return (s.Cols + 63) / 64 }

// String returns the size as LxRxC.
func (s Size) String() string { return fmt.Sprintf("%dx%dx%d", s.Levels, s.Rows, s.Cols) }

// Validate says why no dungeon can have this size, or returns nil.
func (s Size) Validate() error {
	if min(s.Levels, s.Rows, s.Cols) < 1 || s.LongestSide() > MaxSide {
		return fmt.Errorf("size %v: each side must be from 1 to %d", s, MaxSide)
	}
	if s.Cells() < 2 {
		return fmt.Errorf("size %v: one cell cannot hold both S and E", s)
	}
	return nil
}
