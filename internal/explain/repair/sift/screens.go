package sift

import (
	"context"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// smallCells is the most that every candidate can be run on.
const smallCells = 1500

// screens are all the tests of a sifter.
type screens struct {
	// Every candidate meets the small ones. Only their survivors meet the large ones.
	small, large []*screen
	// target is the first that the source fails, and so the one that an edit must help on.
	target *screen

	bench *trial.Bench
	// What the source spends on starting, and on each dungeon however small.
	startUp, perDungeon time.Duration
}

// newScreens measures the source, and finds what it fails on in a batch.
func newScreens(ctx context.Context, s *Sifter, batch *trial.Batch) (all *screens, err error) {
	runSource := func(test *verdict.Test, limit time.Duration) trial.Outcome {
		if err != nil {
			return trial.Outcome{}
		}
		var outcomes []trial.Outcome
		outcomes, err = batch.Run(ctx, []*edit.Candidate{nil}, test, limit)
		return append(outcomes, trial.Outcome{})[0]
	}
	measured := func(test *verdict.Test) *screen {
		each := all.newScreen(test)
		outcome := runSource(test, each.limit)
		if outcome.Ending == trial.Slow && !s.failure.IsCost() { // it may be slow and yet right
			outcome = runSource(test, 4*each.limit)
		}
		if outcome.Ending == trial.OK {
			each.limit = max(each.limit, 2*outcome.CPU)
		}
		each.source = judgeRun(test, outcome, s.failure)
		return each
	}

	all = &screens{bench: s.bench}
	all.measureOverhead(s.failing, runSource)
	failing := measured(s.failing)
	if s.failing.Cells() <= smallCells {
		all.small = append(all.small, failing)
	}
	for _, test := range smallTests(s.failing.Problem) {
		all.small = append(all.small, measured(test))
	}
	all.target = failing
	if first := slices.IndexFunc(all.small, func(each *screen) bool { return !each.source.passes() }); first >= 0 {
		all.target = all.small[first]
		all.small = slices.Insert(slices.Delete(all.small, first, first+1), 0, all.target)
	}
	if s.failing.Cells() > smallCells {
		all.large = append(all.large, failing)
	}
	all.addLarge(confirmingTest(s.failing.Problem))
	return all, err
}

func (all *screens) measureOverhead(like *verdict.Test, runSource func(*verdict.Test, time.Duration) trial.Outcome) {
	const repeats = 9
	most, idle := 4*all.bench.Allowance(0), []*dungeon.Dungeon{idleDungeon(like.Problem)}
	once := runSource(like.With(idle...), 2*most)
	if once.Ending != trial.OK {
		return
	}
	all.startUp = min(once.CPU, most)
	if like.Problem.OneCase() {
		return
	}
	if often := runSource(like.With(slices.Repeat(idle, repeats)...), repeats*most); often.Ending == trial.OK {
		all.perDungeon = max(often.CPU-once.CPU, 0) / (repeats - 1)
	}
}

func (all *screens) newScreen(test *verdict.Test) *screen {
	overhead := all.startUp + time.Duration(len(test.Dungeons))*all.perDungeon
	return &screen{Test: test, limit: 3*overhead + all.bench.Allowance(test.Cells())}
}

func (all *screens) addLarge(test *verdict.Test) { all.large = append(all.large, all.newScreen(test)) }
