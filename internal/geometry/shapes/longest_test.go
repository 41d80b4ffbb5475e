package shapes

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

func box(levels, rows, cols int) dungeon.Size {
	return dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
}

// testSizes returns every small size, and larger ones that are thin, flat, next to an
// embedded size, or cross a word of the grid.
func testSizes() []dungeon.Size {
	sizes := []dungeon.Size{
		box(1, 1, 256), box(256, 2, 1), box(2, 256, 2), box(3, 3, 200), box(1, 256, 256), box(130, 2, 129),
		box(30, 1, 30), box(29, 30, 28), box(30, 30, 30), box(31, 30, 33), box(10, 10, 100), box(63, 64, 65),
	}
	side := testenv.Effort(7, dungeon.JudgeSide)
	all := box(side, side, side)
	for index := 1; index < all.Cells(); index++ {
		p := all.Point(index)
		sizes = append(sizes, box(p.Level+1, p.Row+1, p.Col+1))
	}
	for n := 8; n <= dungeon.JudgeSide; n++ {
		sizes = append(sizes, box(n, n, n), box(n, 30, n-7), box(11, n, 19))
	}
	return sizes
}

// certifiedLength fails the test unless Longest is the only shortest route through its own cells.
func certifiedLength(t *testing.T, size dungeon.Size) int {
	t.Helper()
	path, grid := Longest(size), dungeon.NewGrid(size)
	for _, p := range path {
		grid.Set(p, true)
	}
	proof := oracle.Certify(grid.Dungeon(path[0], path[len(path)-1]))
	if !slices.Equal(proof.Path, path) {
		t.Fatalf("%v: the corridor has %d cells, but the oracle says %v", size, len(path), proof.Answer())
	}
	return len(path)
}

func TestLongestIsADenseCorridorAtEverySize(t *testing.T) {
	const leastPercent = 32 // rods such as 5x9x26 are the sparsest
	for _, size := range testSizes() {
		length := certifiedLength(t, size)
		if 100*length < leastPercent*size.Cells() {
			t.Errorf("%v: only %d of %d cells", size, length, size.Cells())
		}
		if turned := len(Longest(box(size.Cols, size.Levels, size.Rows))); turned != length {
			t.Errorf("%v: %d cells, but %d with the sides in another order", size, length, turned)
		}
	}
}

func TestLongestKeepsItsRecords(t *testing.T) {
	for _, record := range []struct {
		size    dungeon.Size
		minutes int
	}{
		{box(10, 10, 10), 466}, {box(13, 13, 13), 835}, {box(1, 30, 30), 554}, {box(2, 30, 30), 781},
		{box(20, 20, 20), 3439}, {box(29, 30, 28), 11085}, {box(30, 30, 30), 13038}, {box(100, 100, 100), 487199},
	} {
		if minutes := certifiedLength(t, record.size) - 1; minutes != record.minutes {
			t.Errorf("%v: %d minutes, want %d", record.size, minutes, record.minutes)
		}
	}
}

func TestLongestIsOptimalWhenTiny(t *testing.T) {
	const tiny = 32
	for levels := 1; levels <= 3; levels++ {
		for rows := levels; rows <= 6; rows++ {
			for cols := max(2, rows); levels*rows*cols <= tiny; cols++ {
				size, want := box(levels, rows, cols), 0
				for index := range size.Cells() {
					want = max(want, longestFrom(dungeon.NewGrid(size), size.Point(index)))
				}
				if got := len(Longest(size)); got != want {
					t.Errorf("%v: %d cells, but %d are possible", size, got, want)
				}
			}
		}
	}
}

// longestFrom tries every way to go on from p, where grid holds the corridor so far.
func longestFrom(grid *dungeon.Grid, p dungeon.Point) int {
	touches, longest := 0, 0
	for _, move := range moves {
		if grid.Open(p.Add(move)) {
			touches++
		}
	}
	if touches > 1 || grid.Open(p) || !grid.Size().Contains(p) {
		return 0
	}
	grid.Set(p, true)
	for _, move := range moves {
		longest = max(longest, longestFrom(grid, p.Add(move)))
	}
	grid.Set(p, false)
	return longest + 1
}

func BenchmarkShapes(b *testing.B) {
	for _, size := range []dungeon.Size{
		box(5, 5, 5), box(13, 13, 13), box(29, 30, 28), box(30, 30, 30), box(100, 100, 100), box(256, 256, 256),
	} {
		b.Run("Longest/"+size.String(), func(b *testing.B) {
			for b.Loop() {
				Longest(size)
			}
		})
		b.Run("Widest/"+size.String(), func(b *testing.B) {
			for b.Loop() {
				Widest(size, 1)
			}
		})
	}
}
