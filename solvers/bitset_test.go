package solvers

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

var bitsetMoves = []dungeon.Point{{Level: -1}, {Level: 1}, {Row: -1}, {Row: 1}, {Col: -1}, {Col: 1}}

// bitsetPlainSearch is the reference: a breadth-first search, a cell at a time.
func bitsetPlainSearch(d *dungeon.Dungeon) dungeon.Answer {
	unseen := d.Grid()
	unseen.Set(d.Start(), false)
	frontier := []dungeon.Point{d.Start()}
	for minutes := dungeon.Answer(1); len(frontier) > 0; minutes++ {
		var next []dungeon.Point
		for _, p := range frontier {
			for _, move := range bitsetMoves {
				if q := p.Add(move); unseen.Open(q) {
					unseen.Set(q, false)
					next = append(next, q)
				}
			}
		}
		if !unseen.Open(d.Exit()) {
			return minutes
		}
		frontier = next
	}
	return dungeon.Trapped
}

// bitsetCheck solves d with each set of kernels, at its own pace and at paces that
// force each form and frequent changes between them. It reuses search, so that
// anything left over from another dungeon shows.
func bitsetCheck(t *testing.T, search *bitsetSearch, d *dungeon.Dungeon) {
	t.Helper()
	size, before := d.Size(), slices.Clone(d.Bits())
	want := bitsetPlainSearch(d)
	for i, kernels := range bitsetUsable() {
		sweeping := kernels.pace(size)
		sweeping.detour.credit, sweeping.banded = 0, true
		paces := []bitsetPace{kernels.pace(size), sweeping, {broad: min(size.Cells(), 1<<15), sweeps: 1}}
		// A forced sweep of a large dungeon for each step of a corridor would take too long.
		if size.Cells() <= 1<<15 {
			paces = append(paces, bitsetPace{broad: 1, sweeps: 5}, bitsetPace{broad: 1, thin: 1, sweeps: 1},
				bitsetPace{broad: 6, thin: 6, sweeps: 2, banded: true})
		}
		for _, pace := range paces {
			if got := search.solve(d, kernels, pace); got != want {
				t.Fatalf("size %v, kernels %d, pace %+v: got %q, want %q\n%.2000s",
					size, i, pace, got, want, d)
			}
		}
	}
	if got, solved := search.detour.solve(d, bitsetBudget{credit: 1}); solved && got != want {
		t.Fatalf("size %v, by detours: got %q, want %q\n%.2000s", size, got, want, d)
	}
	if !slices.Equal(d.Bits(), before) {
		t.Fatalf("size %v: solving changed the dungeon", size)
	}
}

// bitsetPlace puts S on the cell of index start, and E on another that gap picks.
func bitsetPlace(grid *dungeon.Grid, start, gap uint) *dungeon.Dungeon {
	size := grid.Size()
	cells := uint(size.Cells())
	start %= cells
	exit := (start + 1 + gap%(cells-1)) % cells
	return grid.Dungeon(size.Point(int(start)), size.Point(int(exit)))
}

func bitsetGrid(size dungeon.Size, open func(dungeon.Point) bool) *dungeon.Grid {
	grid := dungeon.NewGrid(size)
	for index := range size.Cells() {
		p := size.Point(index)
		grid.Set(p, open(p))
	}
	return grid
}

func bitsetNoise(rng *rand.Rand, size dungeon.Size, rock float64) *dungeon.Dungeon {
	grid := bitsetGrid(size, func(dungeon.Point) bool { return rng.Float64() >= rock })
	return bitsetPlace(grid, rng.Uint(), rng.Uint())
}

// bitsetMaze digs a depth-first maze, opens some more cells at random to make loops,
// and puts E at the deepest point of the digging.
func bitsetMaze(rng *rand.Rand, size dungeon.Size, holes int) *dungeon.Dungeon {
	grid := dungeon.NewGrid(size)
	start := size.Point(rng.IntN(size.Cells()))
	exit, deepest := size.Point((size.Index(start)+1)%size.Cells()), 1
	grid.Set(start, true)
	for trail := []dungeon.Point{start}; len(trail) > 0; {
		p, order := trail[len(trail)-1], rng.Perm(len(bitsetMoves))
		way := slices.IndexFunc(order, func(i int) bool {
			beyond := p.Add(bitsetMoves[i]).Add(bitsetMoves[i])
			return size.Contains(beyond) && !grid.Open(beyond)
		})
		if way < 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		for range 2 {
			p = p.Add(bitsetMoves[order[way]])
			grid.Set(p, true)
		}
		if trail = append(trail, p); len(trail) > deepest {
			exit, deepest = p, len(trail)
		}
	}
	for range holes {
		grid.Set(size.Point(rng.IntN(size.Cells())), true)
	}
	return grid.Dungeon(start, exit)
}

func TestBitsetEverySmallDungeon(t *testing.T) {
	search := new(bitsetSearch)
	for _, sides := range [][3]int{{1, 1, 2}, {1, 1, 5}, {1, 5, 1}, {5, 1, 1}, {2, 2, 2}, {3, 1, 2}, {1, 2, 3}} {
		size := dungeon.Size{Levels: sides[0], Rows: sides[1], Cols: sides[2]}
		for open := range 1 << size.Cells() {
			grid := bitsetGrid(size, func(p dungeon.Point) bool { return open>>size.Index(p)&1 != 0 })
			for start := range uint(size.Cells()) {
				for gap := range uint(size.Cells() - 1) {
					bitsetCheck(t, search, bitsetPlace(grid, start, gap))
				}
			}
		}
	}
}

func TestBitsetAtWordBoundaries(t *testing.T) {
	rng, search := rand.New(rand.NewPCG(1, 1)), new(bitsetSearch)
	faces := [][2]int{{1, 1}, {1, 2}, {2, 1}, {3, 3}, {4, 7}, {5, 8}, {1, 31}, {2, 32}, {3, 33}, {31, 1}, {32, 3}, {33, 2}}
	for _, cols := range []int{2, 7, 8, 15, 16, 23, 30, 31, 32, 33, 56, 62, 63, 64, 65, 127, 128, 129, 192, 255, 256} {
		for _, face := range faces {
			size := dungeon.Size{Levels: face[0], Rows: face[1], Cols: cols}
			for _, rock := range []float64{0, 0.2, 0.45} {
				bitsetCheck(t, search, bitsetNoise(rng, size, rock))
			}
			bitsetCheck(t, search, bitsetMaze(rng, size, rng.IntN(cols)))
		}
	}
}

func TestBitsetLargeDungeons(t *testing.T) {
	rng, search := rand.New(rand.NewPCG(2, 2)), new(bitsetSearch)
	for _, sides := range [][3]int{{30, 30, 30}, {31, 32, 33}, {33, 31, 64}, {32, 33, 65}, {256, 256, 1}, {256, 2, 129}, {1, 256, 256}} {
		size := dungeon.Size{Levels: sides[0], Rows: sides[1], Cols: sides[2]}
		for _, rock := range []float64{0, 0.3, 0.62} {
			bitsetCheck(t, search, bitsetNoise(rng, size, rock))
		}
		for _, holes := range []int{0, 200} {
			bitsetCheck(t, search, bitsetMaze(rng, size, holes))
		}
	}
}

// The assembly tells a corridor from a fork by a sum, which must not wrap in any column.
func TestBitsetEveryForkInEveryColumn(t *testing.T) {
	search := new(bitsetSearch)
	for _, cols := range []int{63, 130} {
		for col := range cols {
			centre := dungeon.Point{Level: 1, Row: 1, Col: col}
			for ways := range 1 << len(bitsetMoves) {
				grid := dungeon.NewGrid(dungeon.Size{Levels: 3, Rows: 3, Cols: cols})
				var ends []dungeon.Point
				for i, move := range bitsetMoves {
					if p := centre.Add(move); ways>>i&1 != 0 && grid.Size().Contains(p) {
						grid.Set(p, true)
						ends = append(ends, p)
					}
				}
				for _, end := range ends {
					if got := search.solve(grid.Dungeon(centre, end), bitsetFastest, bitsetPace{broad: 6, sweeps: 1}); got != 1 {
						t.Fatalf("%d columns, ways %06b from %v to %v: got %q", cols, ways, centre, end, got)
					}
				}
			}
		}
	}
}

// A long run is leapt, and the leap must stop at a turning, at E and at rock, in any column.
func TestBitsetEveryRunAlongARow(t *testing.T) {
	search := new(bitsetSearch)
	for _, cols := range []int{63, 130} {
		size := dungeon.Size{Levels: 1, Rows: 2, Cols: cols}
		for _, start := range []int{0, 2, cols / 2, cols - 1} {
			for col := range cols {
				grid := bitsetGrid(size, func(p dungeon.Point) bool { return p.Row == 0 })
				bitsetCheck(t, search, grid.Dungeon(dungeon.Point{Col: start}, dungeon.Point{Row: 1, Col: col}))
				if col != start {
					bitsetCheck(t, search, grid.Dungeon(dungeon.Point{Col: start}, dungeon.Point{Col: col}))
					grid.Set(dungeon.Point{Col: col}, false)
					bitsetCheck(t, search, grid.Dungeon(dungeon.Point{Col: start}, dungeon.Point{Row: 1, Col: (col + 9) % cols}))
				}
			}
		}
	}
}

func TestDetoursSolveOpenSpaceAndLeaveTheRest(t *testing.T) {
	size := dungeon.Size{Levels: 100, Rows: 100, Cols: 100}
	start, exit := dungeon.Point{Level: 10, Row: 90, Col: 5}, dungeon.Point{Level: 80, Row: 3, Col: 70}
	rng, detour := rand.New(rand.NewPCG(6, 6)), new(bitsetDetour)
	for _, c := range []struct {
		name   string
		open   func(dungeon.Point) bool
		solved bool
	}{
		{"no rock", func(dungeon.Point) bool { return true }, true},
		{"some rock", func(dungeon.Point) bool { return rng.IntN(10) > 0 }, true},
		{"E shut in", func(p dungeon.Point) bool { return p.Distance(exit) != 3 }, true},
		{"a step away", func(p dungeon.Point) bool { return p.Distance(exit) != 1 || p.Level > exit.Level }, true},
		{"thick rock", func(dungeon.Point) bool { return rng.IntN(10) > 5 }, false},
		{"a cell to a word", func(p dungeon.Point) bool { return p.Col != 69 && p.Col != 71 }, false},
	} {
		d := bitsetGrid(size, c.open).Dungeon(start, exit)
		got, solved := detour.solve(d, bitsetFastest.pace(size).detour)
		if want := Queue(d); solved != c.solved || solved && got != want {
			t.Errorf("%s: got %q, solved %t; want %q, solved %t", c.name, got, solved, want, c.solved)
		}
	}
}

func TestBitsetChangesFormWithTheFrontier(t *testing.T) {
	// Three halls of 20 levels, joined by shafts of 40.
	size := dungeon.Size{Levels: 140, Rows: 20, Cols: 20}
	grid := bitsetGrid(size, func(p dungeon.Point) bool { return p.Level%60 < 20 || p.Row+p.Col == 0 })
	d := grid.Dungeon(dungeon.Point{}, dungeon.Point{Level: 139, Row: 9, Col: 9})
	for _, kernels := range bitsetUsable() {
		walks, counting := 0, *kernels
		counting.walk = func(s *bitsetSparse) {
			walks++
			kernels.walk(s)
			// No route here needs a detour, so a cell's distance is the sum of its coordinates.
			for _, part := range s.frontier() {
				distance := part.word/s.level - 1 + part.word%s.level + bits.TrailingZeros64(part.cells)
				if distance != s.minutes {
					t.Fatalf("the frontier at minute %d holds a cell at distance %d", s.minutes, distance)
				}
			}
		}
		got := new(bitsetSearch).solve(d, &counting, bitsetPace{broad: 40, thin: 10, sweeps: 1})
		if got != 139+9+9 || walks != 3 {
			t.Errorf("got %q after %d walks, want 157 minutes after a walk into each of 3 halls", got, walks)
		}
	}
}

func TestBitsetReusesItsMemory(t *testing.T) {
	rng, search := rand.New(rand.NewPCG(3, 3)), new(bitsetSearch)
	dungeons := []*dungeon.Dungeon{
		bitsetNoise(rng, dungeon.Size{Levels: 30, Rows: 30, Cols: 30}, 0.3),
		bitsetNoise(rng, dungeon.Size{Levels: 1, Rows: 2, Cols: 3}, 0),
		bitsetMaze(rng, dungeon.Size{Levels: 9, Rows: 9, Cols: 100}, 500),
	}
	allocations := testing.AllocsPerRun(5, func() {
		for _, d := range dungeons {
			search.solve(d, bitsetFastest, bitsetFastest.pace(d.Size()))
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations once warm, want 0", allocations)
	}
}

func TestBitsetLargestDungeon(t *testing.T) {
	size := dungeon.Size{Levels: dungeon.MaxSide, Rows: dungeon.MaxSide, Cols: dungeon.MaxSide}
	grid := dungeon.NewGrid(size)
	for i := range grid.Bits() {
		grid.Bits()[i] = ^uint64(0)
	}
	d, search := grid.Dungeon(dungeon.Point{}, size.Point(size.Cells()-1)), new(bitsetSearch)
	pace := bitsetFastest.pace(size)
	for _, pace.detour.credit = range []int{pace.detour.credit, 0} {
		if got := search.solve(d, bitsetFastest, pace); got != 3*255 {
			t.Errorf("pace %+v: got %q, want 765 minutes", pace, got)
		}
	}
	bytes := 8*cap(search.sparse.unseen) + 16*cap(search.sparse.parts) + cap(search.dense.memory) + 8*cap(search.detour.unseen)
	if bytes > 14<<20 {
		t.Errorf("the search holds %d bytes, want at most 14 MiB", bytes)
	}
}

func TestBitsetConcurrently(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			rng := rand.New(rand.NewPCG(4, seed))
			for range 20 {
				d := bitsetNoise(rng, dungeon.Size{Levels: 1 + rng.IntN(12), Rows: 12, Cols: 1 + rng.IntN(80)}, 0.4)
				if got, want := Bitset(d), bitsetPlainSearch(d); got != want {
					t.Errorf("got %q, want %q\n%s", got, want, d)
				}
			}
		})
	}
	group.Wait()
}

// FuzzBitsetKernels holds the assembly, the Go kernels and a plain search equal. Each
// side is one more than its argument, and tile is repeated over the cells, a bit for
// each and set for rock. A dungeon of over 2^17 cells loses levels, to keep runs short.
func FuzzBitsetKernels(f *testing.F) {
	for _, cols := range []uint8{0, 29, 30, 31, 32, 62, 63, 64, 126, 127, 128, 255} {
		f.Add(uint8(29), uint8(29), cols, uint32(0), uint32(1<<31), []byte{0x21, 0x84, 0x4a, 0x10, 0x92, 0x05, 0x68})
		f.Add(uint8(2), uint8(32), cols, uint32(77), uint32(1000), []byte{0xa6, 0x59, 0x1c})
		f.Add(uint8(0), uint8(0), cols, uint32(0), uint32(cols)-1, []byte{})
	}
	search := new(bitsetSearch)
	f.Fuzz(func(t *testing.T, levels, rows, cols uint8, start, gap uint32, tile []byte) {
		size := dungeon.Size{Levels: int(levels) + 1, Rows: int(rows) + 1, Cols: int(cols) + 1}
		size.Levels = min(size.Levels, 1<<17/(size.Rows*size.Cols))
		if size.Cells() == 1 {
			size.Cols = 2
		}
		grid := bitsetGrid(size, func(p dungeon.Point) bool {
			index := size.Index(p)
			return len(tile) == 0 || tile[index/8%len(tile)]>>(index%8)&1 == 0
		})
		bitsetCheck(t, search, bitsetPlace(grid, uint(start), uint(gap)))
	})
}
