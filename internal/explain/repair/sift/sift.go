// Package sift tries the candidate edits of one source, cheapest first, on small tests called
// screens. It finds the few that deserve an ordinary build, and those that mend a part of the failures.
package sift

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Costs that steer the order. See [edit.Candidate].
const (
	evidentCost   = 0.45 // below it, the first candidate is verified before any batch is compiled
	likelyCost    = 1    // below it, a candidate is worth a build of its own
	ownBuildCost  = 1    // what that build adds for a dearer candidate
	eachBuildCost = 0.15 // and what each earlier one adds, so that a run of them cannot use up the search
	unreachedCost = 3    // what is added for code that the failing input does not run, unless the candidate is likely
	hopelessCost  = 4.5  // above it, a candidate is not tried
)

// A Sifter holds the candidates that have not been tried yet. It must be closed.
type Sifter struct {
	// Suspect is the mistake that the probes point to. They may have seen it on other input than the failing one.
	Suspect mistake.ID

	file    *syntax.File
	bench   *trial.Bench
	failing *verdict.Test
	failure verdict.Verdict
	jobs    int

	waiting   []*edit.Candidate
	unbatched []*edit.Candidate // each needs a build of its own
	survivors []*Attempt        // of the small screens, waiting for the large ones
	batches   []*trial.Batch
	batchOf   map[*edit.Candidate]*trial.Batch
	screens   *screens
	// How many candidates meet the small screens next, and how many survivors the large ones.
	portion, confirming int
	ownBuilds           int
	work                meter
}

// New takes the candidates, and the input on which the source fails with that verdict.
func New(file *syntax.File, bench *trial.Bench, candidates []*edit.Candidate, failing *verdict.Test, failure verdict.Verdict, jobs int) *Sifter {
	const firstPortion = 48 // the fix is mostly among the cheapest few
	s := &Sifter{file: file, bench: bench, failing: failing, failure: failure, jobs: max(jobs, 1), portion: firstPortion, confirming: 2, batchOf: map[*edit.Candidate]*trial.Batch{}}
	for i, c := range inOrder(candidates) {
		fits := bench.Fits(c)
		if fits {
			s.waiting = append(s.waiting, c)
		}
		if goesFirst := i == 0 && (c.Evident || c.Cost < evidentCost && bench.Compiles()); goesFirst || !fits {
			s.unbatched = append(s.unbatched, c)
		}
	}
	return s
}

// Close removes the batches.
func (s *Sifter) Close() {
	for _, batch := range s.batches {
		batch.Close()
	}
	s.batches = nil
	clear(s.batchOf)
}

// NextCost returns the cost of the candidate that is next in line, and infinity if none is left.
func (s *Sifter) NextCost() float64 {
	if len(s.survivors) > 0 {
		return s.survivors[0].Cost
	}
	return min(s.waitingCost(), s.unbatchedCost())
}

func (s *Sifter) waitingCost() float64 {
	if len(s.waiting) == 0 {
		return math.Inf(1)
	}
	return s.waiting[0].Cost
}

func (s *Sifter) unbatchedCost() float64 {
	if len(s.unbatched) == 0 {
		return math.Inf(1)
	}
	cost := s.unbatched[0].Cost
	if cost >= likelyCost {
		cost += ownBuildCost
	}
	return cost + eachBuildCost*float64(s.ownBuilds)
}

// Next does one piece of work, and returns the attempts that are promising or that help. At most one is promising.
func (s *Sifter) Next(ctx context.Context) (attempts []Attempt, work Work, err error) {
	switch {
	case len(s.survivors) > 0:
		attempts, err = s.confirm(ctx)
	case s.unbatchedCost() <= s.waitingCost():
		attempts, s.unbatched = []Attempt{{Candidate: s.unbatched[0], Promising: true}}, s.unbatched[1:]
		s.ownBuilds++
		s.work.add(1, 0)
	default:
		attempts, err = s.screenPortion(ctx)
	}
	if errors.Is(err, trial.ErrNoBatch) {
		s.unbatched, s.waiting, s.survivors, err = inOrder(slices.Concat(s.unbatched, s.waiting)), nil, nil, nil
	}
	return attempts, s.work.take(), err
}

// inOrder sorts candidates by cost, and drops the hopeless ones.
func inOrder(candidates []*edit.Candidate) []*edit.Candidate {
	slices.SortStableFunc(candidates, func(a, b *edit.Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	return slices.DeleteFunc(candidates, func(c *edit.Candidate) bool { return c.Cost > hopelessCost })
}

// Refute adds a test on which a promising candidate failed. It spares most of the others a build.
func (s *Sifter) Refute(test *verdict.Test) {
	if s.screens != nil {
		s.screens.addLarge(test)
	}
}

// screenPortion runs the next few candidates on the small screens.
func (s *Sifter) screenPortion(ctx context.Context) (leads []Attempt, err error) {
	const largestPortion = 300
	if s.batchOf[s.waiting[0]] == nil {
		return nil, s.build(ctx)
	}
	if s.screens == nil {
		return nil, s.prepare(ctx)
	}
	// Candidates that no batch holds yet wait for the next.
	var portion []*Attempt
	dearest := s.waiting[min(s.portion, len(s.waiting))-1].Cost
	for _, c := range s.waiting {
		if len(portion) < s.portion && c.Cost <= dearest && s.batchOf[c] != nil {
			portion = append(portion, &Attempt{Candidate: c, Flawless: true})
		}
	}
	kept, err := s.inParallel(ctx, portion, s.runSmall)
	if err != nil {
		return nil, err
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(c *edit.Candidate) bool {
		return slices.ContainsFunc(portion, func(a *Attempt) bool { return a.Candidate == c })
	})
	s.portion = min(2*s.portion, largestPortion)
	s.work.add(len(portion), 0)
	for _, a := range kept {
		doesItWholly := func(other *Attempt) bool { return other.Flawless && other.Mistake == a.Mistake && !a.Mistake.IsSlip() }
		if a.Flawless {
			s.survivors = append(s.survivors, a)
		} else if a.helps() && !slices.ContainsFunc(kept, doesItWholly) {
			leads = append(leads, *a)
		}
	}
	return leads, nil
}

// build compiles a batch of the cheapest candidates that are in none, and drops those that the compiler rejects.
func (s *Sifter) build(ctx context.Context) error {
	unbuilt := slices.DeleteFunc(slices.Clone(s.waiting), func(c *edit.Candidate) bool { return s.batchOf[c] != nil })
	batch, err := s.bench.Build(ctx, unbuilt)
	if err != nil {
		return err
	}
	s.work.add(0, time.Duration(batch.Builds)*BuildTime)
	s.batches = append(s.batches, batch)
	for _, c := range batch.Candidates {
		s.batchOf[c] = batch
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(c *edit.Candidate) bool { return slices.Contains(batch.Rejected, c) })
	return nil
}

// prepare runs the source itself in the first batch, to make the screens and to see which lines matter.
func (s *Sifter) prepare(ctx context.Context) error {
	batch := s.batchOf[s.waiting[0]]
	screens, err := newScreens(ctx, s, batch)
	if err != nil {
		return err
	}
	// The failure may show only with optimisation.
	if screens.target.source.passes() && s.bench.ExposeUndefined() {
		s.Close()
		return nil
	}
	s.screens = screens
	reached, err := batch.Reached(ctx, screens.target.Test, 10*screens.target.limit)
	if len(reached) == 0 {
		return err
	}
	for _, c := range s.waiting {
		if !s.isLikely(c) && !s.isReached(c.Statement, reached) {
			c.Cost += unreachedCost
		}
	}
	s.waiting, s.unbatched = inOrder(s.waiting), inOrder(s.unbatched)
	return err
}

// isLikely reports whether a candidate deserves every screen, even if it changes nothing on the failing input.
func (s *Sifter) isLikely(c *edit.Candidate) bool {
	return c.Cost < likelyCost || s.Suspect != "" && c.Mistake == s.Suspect
}

func (s *Sifter) isReached(statement *syntax.Statement, reached map[int]bool) bool {
	if !s.file.Runs(statement) || statement.Kind == syntax.Declaration {
		return true // the drivers do not report these
	}
	for line := s.file.Tokens[statement.From].Line; line <= s.file.Tokens[statement.To-1].Line; line++ {
		if reached[line] {
			return true
		}
	}
	return false
}
