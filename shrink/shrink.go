// Package shrink reduces a failing file of dungeons to a small one that still fails.
//
// It edits dungeons, not text, so every file that it tries is valid.
package shrink

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// Options tune [Minimize]. The zero value suits any predicate.
type Options struct {
	// Batch says that a file which fails will normally still fail with other
	// dungeons around it, as a wrong answer or a crash does and a time-out need not.
	// Thousands of candidates can then be ruled out in one run.
	Batch bool
	// Jobs is how many calls of the predicate may run at once. The result does not depend on it.
	Jobs int
	// MaxRuns bounds the calls of the predicate. Zero means 2,000.
	MaxRuns int
}

const defaultMaxRuns = 2000

// A Result is what [Minimize] came to.
type Result struct {
	File []*dungeon.Dungeon
	// Runs counts the calls of the predicate that one job would have made.
	Runs int
	// Stopped says that the context or MaxRuns ended the search, so File may shrink further.
	Stopped bool
}

// Minimize finds as small a file as it can for which fails is true,
// starting from one for which it is. Smaller means fewer cells, then fewer
// dungeons, then fewer open cells. The same predicate gives the same result,
// unless ctx ends first: then it is the best file so far.
func Minimize(ctx context.Context, file []*dungeon.Dungeon, fails func([]*dungeon.Dungeon) bool, opts Options) Result {
	s := &shrinker{
		ctx: ctx, predicate: fails, best: file, batch: opts.Batch,
		jobs: max(opts.Jobs, 1), runsLeft: cmp.Or(opts.MaxRuns, defaultMaxRuns), known: map[fileKey]bool{},
	}
	if len(file) == 0 {
		return Result{}
	}
	s.dropDungeons()
	// Most failures have a tiny witness that no chain of edits would lead to.
	s.trySmallestDungeons(quickCells)
	s.edit()
	if s.trySmallestDungeons(thoroughCells) || s.trySmallestPairs() {
		s.edit()
	}
	for round := uint64(0); s.leaveDeadEnd(round, longestSide(file)); round++ {
		s.edit()
	}
	// A candidate may fail alone and pass in a batch, so a small result gets a last round without batches.
	if s.batch && geometry.TotalCells(s.best) <= smallCells {
		s.batch = false
		s.edit()
	}
	return Result{s.best, cmp.Or(opts.MaxRuns, defaultMaxRuns) - s.runsLeft, s.mustStop()}
}

func longestSide(file candidate) (side int) {
	for _, d := range file {
		side = max(side, d.Size().LongestSide())
	}
	return side
}

type (
	candidate = []*dungeon.Dungeon
	fileKey   = [sha256.Size]byte
)

type shrinker struct {
	ctx       context.Context
	predicate func(candidate) bool
	batch     bool
	jobs      int
	runsLeft  int
	known     map[fileKey]bool
	best      candidate
	triedUpTo int // every single dungeon of up to this many cells has been tried
}

func (s *shrinker) mustStop() bool { return s.runsLeft <= 0 || s.ctx.Err() != nil }

// edit applies the passes, coarse to fine, until none helps.
func (s *shrinker) edit() {
	for !s.mustStop() {
		switch {
		case s.dropDungeons():
		case len(s.best) > 1 && s.tryEach(cutsOfAll(s.best)):
		case s.editEach(cuts):
		case s.editEach(simplifications):
		default:
			return
		}
	}
}

// dropDungeons keeps the shortest failing prefix, then removes runs of dungeons from it.
func (s *shrinker) dropDungeons() bool {
	before := len(s.best)
	if before == 1 {
		return false
	}
	s.accept(s.best[:s.shortestFailingPrefix(len(s.best), func(n int) candidate { return s.best[:n] })])
	for keep := 1; keep <= 2 && keep < len(s.best); keep++ {
		s.accept(s.best[len(s.best)-keep:])
	}
	for span := len(s.best) / 2; span >= 1; span /= 2 {
		for first := 0; first+span <= len(s.best) && span < len(s.best); {
			if !s.accept(slices.Concat(s.best[:first], s.best[first+span:])) {
				first += span
			}
		}
	}
	return len(s.best) < before
}

// accept makes c the best file if it is smaller and fails.
func (s *shrinker) accept(c candidate) bool {
	if !isSmaller(c, s.best) || !s.fails(c) {
		return false
	}
	s.best = c
	return true
}

// isSmaller compares cells, then dungeons, then open cells, then the distance from S to E.
func isSmaller(a, b candidate) bool { return slices.Compare(measure(a), measure(b)) < 0 }

func measure(c candidate) []int {
	open, distance := 0, 0
	for _, d := range c {
		open += geometry.CountOpen(d)
		distance += d.Start().Distance(d.Exit())
	}
	return []int{geometry.TotalCells(c), len(c), open, distance}
}
