package shrink

// This file gets out of a dead end, as when a lure for a wrong search falls apart under
// every edit although a quite different one is smaller. Each way out takes thousands of
// candidates, so it needs batches.

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const (
	// Past thoroughCells there are too many dungeons to list, so some of each volume are drawn.
	sampledCells     = 30
	samplesPerVolume = 800
	// A failure that edits leave larger than this is unlikely to have a tiny witness.
	mostCellsToSample = 500
	// Every lure fits a sheet of this breadth.
	lureBreadth = 9
)

// leaveDeadEnd reports whether it found a smaller dungeon. No lure has a side above maxSide.
func (s *shrinker) leaveDeadEnd(round uint64, maxSide int) bool {
	if !s.batch || len(s.best) > 1 {
		return false
	}
	cells := s.best[0].Size().Cells()
	if round == 0 && s.tryInBatches(lures(cells-1, maxSide)) {
		return true
	}
	return cells-1 <= mostCellsToSample && s.tryInBatches(samples(round, min(cells-1, sampledCells)))
}

// lures yields the families that mislead a search, on sheets from the smallest up.
func lures(maxCells, maxSide int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var sheets []dungeon.Size
		for rows := 4; rows <= lureBreadth; rows++ {
			for cols := rows; cols <= maxSide && rows*cols <= maxCells; cols++ {
				sheets = append(sheets, dungeon.Size{Levels: 1, Rows: rows, Cols: cols})
			}
		}
		slices.SortStableFunc(sheets, func(a, b dungeon.Size) int { return a.Cells() - b.Cells() })
		families := []string{"greedy-lure", "astar-lure", "astar-far-lure", "requeue-lure"}
		for seed, size := range sheets {
			generator, _ := gen.New(uint64(seed), gen.Options{Families: families, Size: size}) // the options are valid
			for range families {
				if !yield(candidate{generator.Next()}) {
					return
				}
			}
		}
	}
}

// samples yields random dungeons of each volume that is too large to list.
func samples(seed uint64, maxCells int) iter.Seq[candidate] {
	// PCG is a fixed algorithm, and only its raw words are used.
	random := rand.NewPCG(seed, 0)
	below := func(n int) int { return int(random.Uint64() % uint64(n)) }
	return func(yield func(candidate) bool) {
		for cells := thoroughCells + 1; cells <= maxCells; cells++ {
			sizes := slices.DeleteFunc(geometry.SizesOf(cells), func(size dungeon.Size) bool { return size.LongestSide() == cells })
			for i := 0; i < samplesPerVolume && len(sizes) > 0; i++ {
				size, start := sizes[below(len(sizes))], below(cells)
				grid := geometry.Hollow(size)
				for range below(cells / 2) {
					grid.Set(size.Point(below(cells)), false)
				}
				if !yield(candidate{grid.Dungeon(size.Point(start), size.Point((start+1+below(cells-1))%cells))}) {
					return
				}
			}
		}
	}
}
