package sift

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Work is counted and not timed, so that it is the same on a busy machine.
// Only runs that cost far more than usual count by their CPU time.
type Work struct {
	Edits int
	// Time is what such work usually costs in CPU time.
	Time time.Duration
}

// BuildTime is the Work of one compilation.
const BuildTime = time.Second

// busyStretch is the most by which a busy machine stretches a CPU time.
const busyStretch = 2

type meter struct {
	mu sync.Mutex
	Work
}

func (m *meter) add(edits int, usual time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Edits, m.Time = m.Edits+edits, m.Time+usual
}

func (m *meter) take() (done Work) {
	done, m.Work = m.Work, Work{}
	return done
}

// A stage runs attempts of one batch, and returns those that go on.
type stage func(context.Context, *trial.Batch, []*Attempt) ([]*Attempt, error)

// inParallel shares the attempts among the cores, and returns those that the stage keeps, in their order.
func (s *Sifter) inParallel(ctx context.Context, attempts []*Attempt, keep stage) ([]*Attempt, error) {
	const mostShares = 8 // each starts a driver for every screen
	type share struct {
		batch *trial.Batch
		core  int
	}
	shares := map[share][]*Attempt{}
	for i, a := range attempts {
		key := share{s.batchOf[a.Candidate], i % min(s.jobs, mostShares)}
		shares[key] = append(shares[key], a)
	}
	var group errgroup.Group
	var kept sync.Map
	for key, part := range shares {
		group.Go(func() (err error) {
			defer judge.Recover(&err)
			part, err := keep(ctx, key.batch, part)
			for _, a := range part {
				kept.Store(a, true)
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(slices.Clone(attempts), func(a *Attempt) bool { _, found := kept.Load(a); return !found }), err
}

// runOn returns how each attempt does on a screen.
func (s *Sifter) runOn(ctx context.Context, batch *trial.Batch, attempts []*Attempt, each *screen, limit time.Duration) (map[*Attempt]run, error) {
	var candidates []*edit.Candidate
	for _, a := range attempts {
		candidates = append(candidates, a.Candidate)
	}
	outcomes, err := batch.Run(ctx, candidates, each.Test, limit)
	runs, spent := map[*Attempt]run{}, time.Duration(0)
	for i, outcome := range outcomes {
		runs[attempts[i]], spent = judgeRun(each.Test, outcome, s.failure), spent+outcome.CPU
	}
	usual := time.Duration(len(attempts)) * s.bench.UsualTime(len(verdict.Files(each.Input)), each.Cells())
	s.work.add(0, max(usual, spent/busyStretch))
	return runs, err
}

// runSmall drops an attempt as soon as it does no good on the first screen, or clear harm on any.
func (s *Sifter) runSmall(ctx context.Context, batch *trial.Batch, attempts []*Attempt) ([]*Attempt, error) {
	for i, each := range s.screens.small {
		// Most that never end do so on the first screen, so the later ones can afford a margin for a busy machine.
		runs, err := s.runOn(ctx, batch, attempts, each, time.Duration(min(i+1, 2))*each.limit)
		if err != nil {
			return nil, err
		}
		attempts = slices.DeleteFunc(attempts, func(a *Attempt) bool {
			a.add(each.source, runs[a])
			isUseless := i == 0 && !a.helps() && !s.isLikely(a.Candidate)
			return isUseless || a.harms()
		})
	}
	return attempts, nil
}

// runLarge keeps the attempts that pass the failing input, and calls those promising that pass the other large screens too.
func (s *Sifter) runLarge(ctx context.Context, batch *trial.Batch, attempts []*Attempt) (leads []*Attempt, err error) {
	for _, each := range s.screens.large {
		runs, err := s.runOn(ctx, batch, attempts, each, each.limit)
		if err != nil {
			return nil, err
		}
		attempts = slices.DeleteFunc(attempts, func(a *Attempt) bool {
			if a.Promising = runs[a].passes(); !a.Promising && each.Test != s.failing {
				leads = append(leads, a)
			}
			return !a.Promising
		})
	}
	return append(leads, attempts...), nil
}

// confirm runs the cheapest survivors on the large screens. All but the first that passes go back in line.
func (s *Sifter) confirm(ctx context.Context) (attempts []Attempt, err error) {
	count := min(s.confirming, len(s.survivors))
	kept, err := s.inParallel(ctx, s.survivors[:count], s.runLarge)
	if err != nil {
		return nil, err
	}
	var again []*Attempt
	for _, a := range kept {
		if a.Promising && slices.ContainsFunc(attempts, func(earlier Attempt) bool { return earlier.Promising }) {
			again = append(again, a)
		} else {
			attempts = append(attempts, *a)
		}
	}
	s.survivors, s.confirming = append(again, s.survivors[count:]...), min(2*s.confirming, 32)
	return attempts, nil
}
