package shrink

import (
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
