package shrink

import (
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// This file tries the smallest files directly, whatever the failing one looks like.

const (
	// There are 810 dungeons of up to 5 cells, and 45,002 of up to 8.
	quickCells    = 5
	thoroughCells = 8
	// Without batches each costs a run: 330 have up to 4 cells.
	unbatchedCells = 4
	// There are 5,220 pairs with up to 6 cells between them.
	pairCells = 6
	// Past thoroughCells there are too many to list, so some of each volume are drawn.
	sampledCells     = 30
	samplesPerVolume = 800
)

func (s *shrinker) trySmallestDungeons(maxCells int) bool {
	try := s.tryInBatches
	if !s.batch {
		// A failure costs fewer runs to reach by edits, so those go first.
		if maxCells == quickCells {
			return false
		}
		try, maxCells = s.tryOneByOne, unbatchedCells
	}
	maxCells = min(maxCells, geometry.TotalCells(s.best)-1)
	least := s.triedUpTo + 1
	s.triedUpTo = max(s.triedUpTo, maxCells)
	return try(func(yield func(candidate) bool) {
		for d := range geometry.AllWithCells(least, maxCells) {
			if !yield(candidate{d}) {
				return
			}
		}
	})
}

// trySmallestPairs keeps each split of the cells in batches of its own, so that any
// two neighbours in a batch are a pair of the same total.
func (s *shrinker) trySmallestPairs() bool {
	if !s.batch || len(s.best) < 2 {
		return false
	}
	for total := 4; total <= pairCells && total < geometry.TotalCells(s.best); total++ {
		for first := 2; first <= total-2; first++ {
			pairs := func(yield func(candidate) bool) {
				for a := range geometry.AllWithCells(first, first) {
					for b := range geometry.AllWithCells(total-first, total-first) {
						if !yield(candidate{a, b}) {
							return
						}
					}
				}
			}
			if total == 4 && s.tryOneByOne(pairs) || total > 4 && s.tryInBatches(pairs) {
				return true
			}
		}
	}
	return false
}

// trySamples gets out of a dead end, as when a lure for a greedy search falls apart
// under every edit although a quite different one is smaller.
func (s *shrinker) trySamples(round uint64) bool {
	// A failure that edits leave this large is unlikely to have a tiny witness.
	const maxCells = 500
	most := geometry.TotalCells(s.best) - 1
	if !s.batch || len(s.best) > 1 || most > maxCells {
		return false
	}
	// PCG is a fixed algorithm, and only its raw words are used.
	random := rand.NewPCG(round, 0)
	below := func(n int) int { return int(random.Uint64() % uint64(n)) }
	return s.tryInBatches(func(yield func(candidate) bool) {
		for cells := thoroughCells + 1; cells <= min(most, sampledCells); cells++ {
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
	})
}
