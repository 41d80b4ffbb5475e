package shrink

import (
	"crypto/sha256"
	"iter"
	"slices"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// This file finds the first failing candidate of a list in few runs.

const (
	// A batch is at most a judge's file in cells.
	batchCells    = 270_000
	batchDungeons = 5000
	// A batch can fail where no candidate in it does, through state or sheer length.
	// After a false alarm batches shrink to this, and after several they are given up.
	smallBatch     = 100
	maxFalseAlarms = 4
)

func keyOf(c candidate) fileKey { return sha256.Sum256(dungeon.Format(c...)) }

// fails is the predicate, memoised and counted.
func (s *shrinker) fails(c candidate) bool {
	key := keyOf(c)
	if result, seen := s.known[key]; seen || s.mustStop() {
		return result
	}
	s.runsLeft--
	s.known[key] = s.predicate(c)
	return s.known[key]
}

// shortestFailingPrefix returns the least n for which prefix(n) fails, given that
// prefix(length) does. It gallops, because short prefixes are cheap to run.
func (s *shrinker) shortestFailingPrefix(length int, prefix func(n int) candidate) int {
	passes, fails := 0, length
	for passes+1 < fails {
		if n := min(4*passes+1, (passes+fails)/2); s.fails(prefix(n)) {
			fails = n
		} else {
			passes = n
		}
	}
	return fails
}

// tryEach accepts the first of the candidates that is smaller and fails.
func (s *shrinker) tryEach(candidates iter.Seq[candidate]) bool {
	if s.batch && len(s.best) == 1 {
		return s.tryInBatches(candidates)
	}
	return s.tryOneByOne(candidates)
}

// untried passes on the candidates that could improve on the best file.
func (s *shrinker) untried(candidates iter.Seq[candidate]) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		offered := map[fileKey]bool{}
		for c := range candidates {
			if s.mustStop() {
				return
			}
			if !isSmaller(c, s.best) {
				continue
			}
			key := keyOf(c)
			if failed, seen := s.known[key]; offered[key] || seen && !failed {
				continue
			}
			if offered[key] = true; !yield(c) {
				return
			}
		}
	}
}

func (s *shrinker) tryOneByOne(candidates iter.Seq[candidate]) bool {
	var group []candidate
	for c := range s.untried(candidates) {
		if group = append(group, c); len(group) == s.jobs {
			if s.tryInParallel(group) {
				return true
			}
			group = group[:0]
		}
	}
	return s.tryInParallel(group)
}

// tryInParallel runs the group at once. It forgets whatever ran after the first
// failure, so that the course of the search is that of a single job.
func (s *shrinker) tryInParallel(group []candidate) bool {
	if len(group) == 1 {
		return s.accept(group[0])
	}
	group = group[:min(len(group), max(s.runsLeft, 0))]
	failed, panics := make([]bool, len(group)), make([]any, len(group))
	var running sync.WaitGroup
	for i, c := range group {
		if _, seen := s.known[keyOf(c)]; !seen {
			running.Go(func() {
				defer func() { panics[i] = recover() }()
				failed[i] = s.predicate(c)
			})
		}
	}
	running.Wait()
	for i, c := range group {
		if panics[i] != nil {
			panic(panics[i]) // where the caller can recover it, as with a single job
		}
		key := keyOf(c)
		if _, seen := s.known[key]; !seen {
			s.runsLeft--
			s.known[key] = failed[i]
		}
		if s.known[key] {
			s.best = c
			return true
		}
	}
	return false
}

// tryInBatches joins many candidates into one file, and looks inside only if that fails.
func (s *shrinker) tryInBatches(candidates iter.Seq[candidate]) bool {
	next, stop := iter.Pull(s.untried(candidates))
	defer stop()
	var waiting []candidate
	for limit, falseAlarms := batchDungeons, 0; falseAlarms < maxFalseAlarms; {
		var batch candidate
		count := 0
		for cells := 0; len(batch) < limit && cells < batchCells; count++ {
			if count == len(waiting) {
				c, more := next()
				if !more {
					break
				}
				waiting = append(waiting, c)
			}
			batch = append(batch, waiting[count]...)
			cells += geometry.TotalCells(waiting[count])
		}
		if count == 0 {
			return false
		}
		if s.fails(batch) {
			count = s.shortestFailingPrefix(count, func(n int) candidate { return slices.Concat(waiting[:n]...) })
			if s.accept(waiting[count-1]) || s.acceptTail(slices.Concat(waiting[:count]...)) {
				return true
			}
			limit, falseAlarms = smallBatch, falseAlarms+1
		}
		waiting = waiting[count:]
	}
	return false
}

// acceptTail tries the last few dungeons of a failing batch: if the cause is
// state carried over, they may be a smaller witness.
func (s *shrinker) acceptTail(batch candidate) bool {
	for _, keep := range [...]int{2, 3, 8} {
		if s.accept(batch[max(len(batch)-keep, 0):]) {
			s.dropDungeons()
			return true
		}
	}
	return false
}
