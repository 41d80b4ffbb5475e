package repair

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A sieve is the tests that a candidate must pass before it earns an ordinary build.
type sieve struct {
	// Every candidate meets the early screens, the first of which the source fails if
	// any is small enough. The late ones are large, and are met one survivor at a time.
	early, late []*screen
	faults      int // the source's wrong answers on the early screens

	step *step
	// What the source spends on starting, and on each dungeon however small.
	startUp, perDungeon time.Duration
}

// A screen is a test with its time limit, and what the source gets wrong on it.
type screen struct {
	*verdict.Test
	limit  time.Duration
	before faults
}

// faults are what is wrong with one run.
type faults struct {
	dungeons []bool // whose answer is wrong or missing
	wording  bool   // the answers are not printed as they should be
	stopped  bool
}

func (f faults) any() bool { return f.wording || f.stopped || slices.Contains(f.dungeons, true) }

func (s *sieve) faultsOf(test *verdict.Test, outcome trial.Outcome) faults {
	f := faults{dungeons: make([]bool, len(test.Answers))}
	f.stopped = outcome.Ending != trial.OK && (outcome.Ending != trial.Status || s.step.from.record.Verdict == verdict.RE)
	if bytes.Equal(outcome.Output, test.Expected) {
		return f
	}
	claims, asClaimed := verdict.Claims(outcome.Output), new(verdict.Test)
	for i, answer := range test.Answers {
		f.dungeons[i] = i >= len(claims) || claims[i] != answer || len(claims) > len(test.Answers) && i == len(test.Answers)-1
	}
	for _, claim := range claims {
		asClaimed.Expected = claim.AppendLine(asClaimed.Expected)
	}
	f.wording = !f.stopped && !slices.Contains(claims, verdict.Nonsense) && asClaimed.Judge(verdict.Outcome{Stdout: outcome.Output}).Verdict != verdict.AC
	return f
}

func (s *sieve) dungeons() (count int) {
	for _, each := range s.early {
		count += len(each.Dungeons)
	}
	return count
}

func (s *sieve) newScreen(dungeons []*dungeon.Dungeon) *screen {
	overhead := s.startUp + time.Duration(len(dungeons))*s.perDungeon
	return &screen{Test: verdict.NewTest(dungeons...), limit: 3*overhead + s.step.bench.Allowance(geometry.TotalCells(dungeons))}
}

// smallCells is the most that every candidate can be run on.
const smallCells = 1500

var errBuildAgain = errors.New("the batch does not show the failure")

// makeSieve measures the source, and finds what it fails on in a batch.
func (t *step) makeSieve(ctx context.Context, batch *trial.Batch) error {
	s := &sieve{step: t}
	var err error
	runSource := func(test *verdict.Test, limit time.Duration) (outcome trial.Outcome) {
		if err == nil {
			var outcomes []trial.Outcome
			if outcomes, err = batch.Run(ctx, []*edit.Candidate{nil}, test, limit); err == nil {
				outcome = outcomes[0]
			}
		}
		return outcome
	}
	// S is walled in, so that few faults can make the search run away. For those there is a cap.
	const repeats = 9
	most := 4 * t.bench.Allowance(0)
	trivial := []*dungeon.Dungeon{dungeon.NewGrid(geometry.Cube(3)).Dungeon(dungeon.Point{Level: 1, Row: 1, Col: 1}, dungeon.Point{})}
	if once := runSource(verdict.NewTest(trivial...), 2*most); once.Ending == trial.OK {
		s.startUp = min(once.CPU, most)
		if often := runSource(verdict.NewTest(slices.Repeat(trivial, repeats)...), repeats*most); often.Ending == trial.OK {
			s.perDungeon = max(often.CPU-once.CPU, 0) / (repeats - 1)
		}
	}

	target, files := s.newScreen(t.failing), siftingFiles(t.Program.OneDungeon)
	isSmall := geometry.TotalCells(t.failing) <= smallCells
	if isSmall {
		files = slices.Insert(files, 0, t.failing)
	} else {
		s.late = append(s.late, target)
	}
	s.late = append(s.late, s.newScreen(confirmingFile(t.Program.OneDungeon)))
	for _, file := range files {
		each := s.newScreen(file)
		outcome := runSource(each.Test, each.limit)
		if outcome.Ending == trial.Slow && !t.from.record.Verdict.IsCost() { // it may be slow and yet right
			outcome = runSource(each.Test, 4*each.limit)
		}
		if outcome.Ending == trial.OK {
			each.limit = max(each.limit, 2*outcome.CPU)
		}
		each.before = s.faultsOf(each.Test, outcome)
		s.early = append(s.early, each)
		s.faults += each.mendedBy(faults{dungeons: make([]bool, len(file))})
	}
	// The failure may not show without optimisation, or may also show on a smaller test.
	if first := slices.IndexFunc(s.early, func(each *screen) bool { return each.before.any() }); first >= 0 {
		target = s.early[first]
		s.early = slices.Insert(slices.Delete(s.early, first, first+1), 0, target)
	} else if err == nil && !s.faultsOf(target.Test, runSource(target.Test, target.limit)).any() && t.bench.ExposeUndefined() {
		return errBuildAgain
	}
	if err != nil {
		return err
	}
	t.sieve = s
	reached, err := batch.Reached(ctx, target.Test, 10*target.limit)
	t.postponeUnreached(reached)
	return err
}

// postponeUnreached puts off the edits of statements that the failing input does not run.
func (t *step) postponeUnreached(reached map[int]bool) {
	for _, c := range t.waiting {
		s, ran := c.Statement, len(reached) == 0
		for line := t.file.Tokens[s.From].Line; line <= t.file.Tokens[s.To-1].Line; line++ {
			ran = ran || reached[line]
		}
		if !ran && t.file.Runs(s) && s.Kind != syntax.Declaration {
			c.Cost += usualCost
		}
	}
	slices.SortStableFunc(t.waiting, byCost)
}

func (s *screen) mendedBy(after faults) (count int) {
	for i, wrong := range s.before.dungeons {
		if wrong && !after.dungeons[i] {
			count++
		}
	}
	return count
}

// A survivor passed every early screen.
type survivor struct {
	*edit.Candidate
	batch  *trial.Batch
	passed map[*screen]bool // of the late screens
}

// sift returns the survivors among a range of each batch's candidates, cheapest first, and notes the leads.
func (t *step) sift(ctx context.Context, batches []*trial.Batch, from, to int) (survivors []survivor, err error) {
	var group errgroup.Group
	var mu sync.Mutex
	for _, batch := range batches {
		group.Go(func() error {
			candidates := batch.Candidates[min(from, len(batch.Candidates)):min(to, len(batch.Candidates))]
			passed, leads, err := t.sieve.run(ctx, batch, candidates)
			t.count(len(candidates))
			mu.Lock()
			defer mu.Unlock()
			survivors, t.leads = append(survivors, passed...), append(t.leads, leads...)
			return err
		})
	}
	err = group.Wait()
	slices.SortStableFunc(survivors, func(a, b survivor) int {
		return cmp.Or(byCost(a.Candidate, b.Candidate), a.Edits[0].Start-b.Edits[0].Start)
	})
	return survivors, err
}

// run drops a candidate as soon as it does no good on the first screen, or clear harm on any.
func (s *sieve) run(ctx context.Context, batch *trial.Batch, candidates []*edit.Candidate) (survivors []survivor, leads []lead, err error) {
	running, scores, flawed := slices.Clone(candidates), map[*edit.Candidate]*lead{}, map[*edit.Candidate]bool{}
	for _, c := range running {
		scores[c] = &lead{Candidate: c, of: s.faults}
	}
	for n, each := range s.early {
		outcomes, err := batch.Run(ctx, running, each.Test, each.limit)
		if err != nil {
			return nil, nil, err
		}
		kept := running[:0]
		for i, c := range running {
			after, score := s.faultsOf(each.Test, outcomes[i]), scores[c]
			mended := each.mendedBy(after)
			score.mended += mended
			score.broken += (&screen{before: after}).mendedBy(each.before)
			if each.before.wording && !after.wording && !after.stopped {
				score.reworded++
			}
			flawed[c] = flawed[c] || after.any()
			helps := !after.any() || mended > 0 || score.reworded > 0 || c.Cost < likelyCost
			harms := after.stopped && !each.before.stopped || after.wording && !each.before.wording && !each.before.stopped || 4*score.broken > score.mended
			if (n > 0 || helps) && !harms {
				kept = append(kept, c)
			}
		}
		running = kept
	}
	for _, c := range running {
		if score := scores[c]; !flawed[c] {
			survivors = append(survivors, survivor{c, batch, map[*screen]bool{}})
		} else if score.reworded > 0 || 10*score.mended >= score.of && score.mended > 1 {
			leads = append(leads, *score)
		}
	}
	return survivors, leads, nil
}

// nextSurvivor runs the first few survivors on the late screens, and takes out the cheapest that passes.
func (t *step) nextSurvivor(ctx context.Context, survivors []survivor, count int) (next *edit.Candidate, rest []survivor, err error) {
	count = min(count, len(survivors))
	byBatch := map[*trial.Batch][]survivor{}
	for _, each := range survivors[:count] {
		byBatch[each.batch] = append(byBatch[each.batch], each)
	}
	var group errgroup.Group
	for batch, running := range byBatch {
		group.Go(func() error { return t.sieve.runLate(ctx, batch, running) })
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	for i, each := range survivors {
		if passed := len(each.passed) == len(t.sieve.late); i < count && passed && next == nil {
			next = each.Candidate
		} else if i >= count || passed {
			rest = append(rest, each)
		}
	}
	return next, rest, nil
}

func (s *sieve) runLate(ctx context.Context, batch *trial.Batch, running []survivor) error {
	for _, late := range s.late {
		untried := slices.DeleteFunc(slices.Clone(running), func(each survivor) bool { return each.passed[late] })
		var candidates []*edit.Candidate
		for _, each := range untried {
			candidates = append(candidates, each.Candidate)
		}
		outcomes, err := batch.Run(ctx, candidates, late.Test, late.limit)
		if err != nil {
			return err
		}
		for i, each := range untried {
			if !s.faultsOf(late.Test, outcomes[i]).any() {
				each.passed[late] = true
			}
		}
		running = slices.DeleteFunc(running, func(each survivor) bool { return !each.passed[late] })
	}
	return nil
}
