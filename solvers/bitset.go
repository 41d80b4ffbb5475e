package solvers

// The bitset solver keeps a bit for each cell not yet reached, and moves the
// frontier of a breadth-first search one minute at a time with shifts and masks.
// It holds the frontier in whichever of two forms is cheaper to move:
//
//   - A thin frontier is a list of the words it touches, and a minute costs the
//     length of that list (bitset_sparse.go).
//   - A broad frontier is a bit plane, and a minute costs one sweep of the plane
//     (bitset_dense.go).
//
// A large plane is swept only in bands around the frontier (bitset_band.go).
//
// The plane is swept only while the frontier holds a fixed share of it, so either
// way the search takes time in proportion to the cells it reaches, after one
// pass to copy the dungeon. Each form has one inner loop, written both in Go and,
// for processors with AVX2 or AVX-512, in assembly (bitset_*_amd64.s).
//
// A broad frontier suggests open space, where few routes need a detour. So before its
// first sweep the solver tries a search that heads for its goal (bitset_detour.go).

import (
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Bitset solves d by searches that move a word or a vector of cells at a time. It takes O(cells)
// time. Its memory, 5 MB for the largest dungeon or a few times that, is reused from call to call.
func Bitset(d *dungeon.Dungeon) dungeon.Answer {
	search := bitsetSearches.Get().(*bitsetSearch)
	answer := search.solve(d, bitsetFastest, bitsetFastest.pace(d.Size()))
	bitsetSearches.Put(search)
	return answer
}

var bitsetSearches = sync.Pool{New: func() any { return new(bitsetSearch) }}

// bitsetKernels is one implementation of the two inner loops.
type bitsetKernels struct {
	walk  func(*bitsetSparse)
	sweep func(s *bitsetDense, at, n, toNextLevel int)

	// bytesPerPart is roughly how much of a plane is swept in the time one part is walked.
	bytesPerPart int
}

var bitsetPortable = &bitsetKernels{walk: bitsetWalk, sweep: bitsetSweep, bytesPerPart: 64}

var bitsetFastest = bitsetUsable()[len(bitsetUsable())-1]

// bitsetPace says when to change form. It affects the speed, never the answer.
type bitsetPace struct {
	broad  int  // sweep once the list has more parts than this
	thin   int  // walk again once the plane has at most this many cells; at most broad
	sweeps int  // minutes between counts of the plane
	banded bool // sweep only where the frontier is, which repays its cost in levels of many vectors
	detour bitsetBudget
}

// pace is slow to change form, because a change costs about as much as twenty sweeps:
// it leaves a gap between the thresholds, and never folds a dungeon for a dozen parts.
func (k *bitsetKernels) pace(size dungeon.Size) bitsetPace {
	_, level, levels := bitsetFoldedShape(size)
	broad := max(12, level*levels/k.bytesPerPart)
	// A frontier crosses the dungeon in about as many sweeps as the sides add up to, and a visit
	// costs as much as walking three parts. Routes with few steps away die out at 56% of rock.
	price := 1 + 3*size.Cells()/((size.Levels+size.Rows+size.Cols)*broad)
	detour := bitsetBudget{leastOpen: size.Cells() / 2, price: price, credit: price * (size.Levels + size.Rows) * 3 / 2}
	return bitsetPace{broad: broad, thin: broad / 2, sweeps: 16, banded: level >= 32*bitsetVector, detour: detour}
}

// bitsetSearch is the memory that one search needs and the next one reuses.
type bitsetSearch struct {
	sparse bitsetSparse
	detour bitsetDetour
	dense  bitsetDense
}

func (s *bitsetSearch) solve(d *dungeon.Dungeon, kernels *bitsetKernels, pace bitsetPace) dungeon.Answer {
	sparse, dense := &s.sparse, &s.dense
	sparse.load(d, pace.broad)
	for first := true; ; first = false {
		kernels.walk(sparse)
		switch {
		case sparse.escaped():
			return dungeon.Answer(sparse.minutes)
		case sparse.count == 0:
			return dungeon.Trapped
		}
		if first {
			if answer, solved := s.detour.solve(d, pace.detour); solved {
				return answer
			}
		}
		dense.takeFrom(sparse, d, pace.banded)
		for broad := true; broad; broad = dense.broaderThan(pace.thin) {
			if dense.advance(kernels, pace.sweeps) {
				return dungeon.Answer(dense.minutes)
			}
		}
		dense.handTo(sparse)
	}
}
