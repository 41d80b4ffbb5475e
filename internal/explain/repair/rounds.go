package repair

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A version is the source after the steps so far, with its failure.
type version struct {
	text    string
	changes []string
	record  *result.Record
	// doubtful is set if a step so far is no fix by itself.
	doubtful bool
}

func (v *version) after(c *edit.Candidate) *version {
	return &version{text: edit.Apply(v.text, c.Edits), changes: append(slices.Clip(v.changes), c.Change)}
}

// A step is the search for one more edit of a version.
type step struct {
	*search
	from    *version
	failing []*dungeon.Dungeon
	file    *syntax.File
	bench   *trial.Bench
	sieve   *sieve

	waiting []*edit.Candidate
	alone   []*edit.Candidate // waiting for builds of their own
	leads   []lead
}

// Costs that steer the search. See [edit.Candidate].
const (
	evidentCost = 0.45 // below it, a candidate is verified before any batch is built
	likelyCost  = 1    // below it, a candidate is worth a build of its own at once
	usualCost   = 3.2  // above it, two usual slips are likelier than this one
)

// mend tries the candidates in rounds, cheapest first. It starts no round after until.
func (s *search) mend(ctx context.Context, from *version, until time.Time) (_ *result.Fix, err error) {
	defer judge.Recover(&err) // a bug of ours here must not cost the verdict
	failing, err := dungeon.Parse([]byte(from.record.Counterexample.Input))
	if err != nil {
		return nil, err
	}
	t := &step{search: s, from: from, failing: failing, file: syntax.Parse(from.text, syntax.Language(s.Record.Language))}
	t.bench, t.waiting = trial.NewBench(t.file, s.Program, s.Build), edit.Propose(ctx, t.file, t.clues())
	if len(t.waiting) > 0 && t.waiting[0].Cost < evidentCost && t.file.Language != syntax.Python { // Python's batches need no build
		t.count(1)
		if fix, _, err := t.verify(ctx, t.waiting[0], Hopeful); cmp.Or(fix, s.doubtful) != nil || err != nil {
			return cmp.Or(fix, s.doubtful), err
		}
	}
	patience := time.Now().Add(time.Until(until) * 2 / 5)
	for len(t.waiting)+len(t.alone)+len(t.leads) > 0 && time.Now().Before(until) {
		fix, err := t.round(ctx)
		if fix == nil && err == nil && len(t.leads) > 0 &&
			(t.leads[0].isCertain() || len(t.waiting) == 0 || t.waiting[0].Cost > usualCost || time.Now().After(patience)) {
			fix, err = t.followLead(ctx, until)
		}
		if fix = cmp.Or(fix, s.doubtful); fix != nil || err != nil {
			return fix, err
		}
	}
	return nil, nil
}

var placeInText = regexp.MustCompile(`\.[\w+]+:(\d+)`)

func (t *step) clues() edit.Clues {
	clues := edit.Clues{MaxSide: t.MaxSide, Cells: geometry.TotalCells(t.failing)}
	for _, d := range t.failing {
		clues.LongestSide = max(clues.LongestSide, d.Size().LongestSide())
	}
	for _, note := range t.from.record.Diagnoses {
		clues.Suspects = append(clues.Suspects, mistake.ID(note.ID))
		for _, place := range placeInText.FindAllStringSubmatch(note.Text, -1) {
			line, _ := strconv.Atoi(place[1])
			clues.Lines = append(clues.Lines, line)
		}
	}
	return clues
}

// round builds a batch for each core, sifts them, and verifies the survivors in order of cost.
func (t *step) round(ctx context.Context) (*result.Fix, error) {
	const mostBatches = 8
	var taken []*edit.Candidate
	parts := make([][]*edit.Candidate, min(t.Jobs, mostBatches, len(t.waiting)))
	for range parts {
		batch, alone, rest := t.bench.Take(t.waiting)
		taken, t.alone, t.waiting = append(taken, batch...), append(t.alone, alone...), rest
	}
	for i, c := range taken { // so that every core starts on the cheapest
		parts[i%len(parts)] = append(parts[i%len(parts)], c)
	}
	for tries := 0; tries < 2 && len(t.alone) > 0 && t.alone[0].Cost < likelyCost && (len(taken) == 0 || t.alone[0].Cost <= taken[0].Cost); tries++ {
		if fix, err := t.tryAlone(ctx); fix != nil || err != nil {
			return fix, err
		}
	}

	batches := make([]*trial.Batch, len(parts))
	defer func() {
		for _, batch := range batches {
			if batch != nil {
				batch.Close()
			}
		}
	}()
	var group errgroup.Group
	for i, part := range parts {
		group.Go(func() (err error) {
			defer judge.Recover(&err)
			batch, err := t.bench.Build(ctx, part)
			if err == nil {
				batches[i] = batch
			}
			return err
		})
	}
	var fix *result.Fix
	err := group.Wait()
	if err == nil && len(batches) > 0 {
		fix, err = t.siftAndVerify(ctx, batches)
	}
	if errors.Is(err, errBuildAgain) {
		t.waiting, err = slices.Concat(taken, t.waiting), nil
	} else if errors.Is(err, trial.ErrNoBatch) {
		t.alone, t.waiting, err = slices.Concat(t.alone, taken, t.waiting), nil, nil
		slices.SortStableFunc(t.alone, byCost)
	}
	if fix == nil && err == nil && len(t.alone) > 0 && (len(t.waiting) == 0 || t.alone[0].Cost+1 < t.waiting[0].Cost) {
		return t.tryAlone(ctx)
	}
	return fix, err
}

func byCost(a, b *edit.Candidate) int { return cmp.Compare(a.Cost, b.Cost) }

// tryAlone gives a build of its own to a candidate for each core.
func (t *step) tryAlone(ctx context.Context) (*result.Fix, error) {
	count := min(len(t.alone), t.Jobs)
	if count > 1 && t.alone[0].Cost < t.alone[1].Cost-0.3 {
		count = 1 // a clear favourite gets the cores to itself
	}
	fixes := make([]*result.Fix, count)
	var group errgroup.Group
	for i, c := range t.alone[:count] {
		group.Go(func() (err error) {
			fixes[i], _, err = t.verify(ctx, c, Speculative)
			return err
		})
	}
	t.alone = t.alone[count:]
	err := group.Wait()
	t.count(count)
	return cmp.Or(fixes...), err
}

func (t *step) siftAndVerify(ctx context.Context, batches []*trial.Batch) (*result.Fix, error) {
	if t.sieve == nil {
		if err := t.makeSieve(ctx, batches[0]); err != nil {
			return nil, err
		}
	}
	// The fix is mostly among the cheapest few, so they are sifted first.
	for from, to := 0, 60; slices.ContainsFunc(batches, func(b *trial.Batch) bool { return len(b.Candidates) > from }); from, to = to, 3*to {
		survivors, err := t.sift(ctx, batches, from, to)
		for count := t.Jobs; len(survivors) > 0 && err == nil; count = min(2*count, 32) {
			var next *edit.Candidate
			if next, survivors, err = t.nextSurvivor(ctx, survivors, count); next == nil {
				continue
			}
			fix, ruling, err := t.verify(ctx, next, Hopeful)
			if fix != nil || err != nil {
				return fix, err
			}
			if ruling.Failed != nil { // as a screen, it spares most of the others a build
				t.sieve.late = slices.Insert(t.sieve.late, 0, t.sieve.newScreen(ruling.Failed))
				t.leads = append(t.leads, lead{Candidate: next, mended: t.sieve.faults, of: t.sieve.faults, unproven: true})
			}
		}
		slices.SortStableFunc(t.leads, compareLeads)
		if err != nil || t.doubtful != nil || len(t.leads) > 0 && t.leads[0].isCertain() {
			return nil, err
		}
	}
	return nil, nil
}

// verify returns the fix if a candidate is one.
func (t *step) verify(ctx context.Context, c *edit.Candidate, effort Effort) (*result.Fix, Ruling, error) {
	next := t.from.after(c)
	fix, changed := t.newFix(next)
	if changed > mostChangedLines {
		return nil, Ruling{}, nil
	}
	ruling, err := t.Verify(ctx, t.source.encode(next.text), t.failing, effort)
	if err != nil && effort == Hopeful && ruling.Started {
		fix.Verified = "This change mends the input above, but the time ran out before it was verified: raise --fix-time."
		t.unverified = fix
	}
	if err != nil || ruling.Record.Verdict != verdict.AC || ruling.Rejected {
		return nil, ruling, err
	}
	if fix.Complete, fix.Verified = true, "With this change it passes "+ruling.Verified+"."; !ruling.Doubtful {
		return fix, ruling, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.doubtful = cmp.Or(t.doubtful, fix)
	return nil, ruling, nil
}
