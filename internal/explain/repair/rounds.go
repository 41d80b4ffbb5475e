package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A version is the source after the steps so far, with its failure.
type version struct {
	text    string
	changes []string
	record  *result.Record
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
	likelyCost = 1   // below it, a candidate is worth a build of its own at once
	usualCost  = 3.2 // above it, two usual slips are likelier than this one
)

// mend tries the candidates in rounds, cheapest first. It starts no round after until.
func (s *search) mend(ctx context.Context, from *version, until time.Time) (_ *result.Fix, err error) {
	defer judge.Recover(&err) // a bug of ours here must not cost the verdict
	failing, err := dungeon.Parse([]byte(from.record.Counterexample.Input))
	if err != nil {
		return nil, err
	}
	t := &step{search: s, from: from, failing: failing, file: syntax.Parse(from.text, syntax.Language(s.Record.Language))}
	t.bench, t.waiting = trial.NewBench(t.file, s.Program, s.Build), edit.Propose(t.file, t.clues())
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
		clues.Diagnoses = append(clues.Diagnoses, note.ID)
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
	var parts [][]*edit.Candidate
	for len(t.waiting) > 0 && len(parts) < min(t.Jobs, mostBatches) {
		batch, alone, rest := t.bench.Take(t.waiting)
		parts, t.alone, t.waiting = append(parts, batch), append(t.alone, alone...), rest
	}
	for tries := 0; tries < 3 && len(t.alone) > 0 && t.alone[0].Cost < likelyCost; tries++ {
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
	if errors.Is(err, trial.ErrNoBatch) {
		t.alone, t.waiting, err = slices.Concat(t.alone, slices.Concat(parts...), t.waiting), nil, nil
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
	survivors, err := t.sift(ctx, batches)
	for len(survivors) > 0 && err == nil {
		// A failure in Verify becomes a test, which spares most of the others a build.
		var next *edit.Candidate
		if next, survivors, err = t.nextSurvivor(ctx, survivors); next == nil {
			continue
		}
		fix, ruling, err := t.verify(ctx, next, Hopeful)
		if fix != nil || err != nil {
			return fix, err
		}
		if ruling.Failed != nil {
			t.sieve.late = slices.Insert(t.sieve.late, 0, t.sieve.newScreen(ruling.Failed))
			t.leads = append(t.leads, lead{Candidate: next, mended: t.sieve.faults, of: t.sieve.faults, unproven: true})
		}
	}
	slices.SortStableFunc(t.leads, compareLeads)
	return nil, err
}

// verify returns the fix if a candidate is one.
func (t *step) verify(ctx context.Context, c *edit.Candidate, effort Effort) (*result.Fix, Ruling, error) {
	next := t.from.after(c)
	fix, changed := t.newFix(next)
	if changed > mostChangedLines {
		return nil, Ruling{}, nil
	}
	ruling, err := t.Verify(ctx, t.source.encode(next.text), t.failing, effort)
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

// followLead keeps the edit that mends the most, and searches again from there.
func (t *step) followLead(ctx context.Context, until time.Time) (*result.Fix, error) {
	best, next := t.leads[0], t.from.after(t.leads[0].Candidate)
	// Leads that mend the same dungeons are mostly the same edit in other words.
	t.leads = slices.DeleteFunc(t.leads, func(other lead) bool { return other.mended == best.mended && other.broken == best.broken })
	fix, changed := t.newFix(next)
	if changed > mostChangedLines {
		return nil, nil
	}
	ruling, err := t.Verify(ctx, t.source.encode(next.text), t.failing, Shrinking)
	if err != nil || ruling.Record.Counterexample == nil {
		return nil, err
	}
	next.record = ruling.Record
	if best.mendsAClass() && (t.partial == nil || len(t.from.changes) > 0 && strings.HasPrefix(fix.Change, t.partial.Change)) {
		fix.Verdict, fix.Counterexample, fix.Verified = next.record.Verdict, next.record.Counterexample, best.account()
		t.partial = fix
	}
	if len(next.changes) == mostSteps || changed == mostChangedLines {
		return nil, nil
	}
	if !best.isCertain() {
		until = time.Now().Add(time.Until(until) * 2 / 3)
	} else {
		t.waiting, t.alone, t.leads = nil, nil, nil // any fix needs this edit
	}
	return t.mend(ctx, next, until)
}

// A lead is a candidate that mends some of the failures on the small tests.
type lead struct {
	*edit.Candidate
	mended, of, broken int // dungeons
	// wording is set if it mends the text of the output, and unproven if a larger test refuted it.
	wording, unproven bool
}

func compareLeads(a, b lead) int {
	gain := func(l lead) int {
		if l.isCertain() {
			return 1 << 30
		}
		return l.mended - 3*l.broken
	}
	return cmp.Or(gain(b)-gain(a), byCost(a.Candidate, b.Candidate))
}

// isCertain is true of right words for wrong ones, which no other edit could make needless.
func (l lead) isCertain() bool { return l.wording && l.broken == 0 && l.Cost < likelyCost }

func (l lead) mendsAClass() bool {
	return l.broken == 0 && (l.wording || l.mended >= 5 && 4*l.mended >= l.of && (!l.unproven || l.Cost < 2))
}

func (l lead) account() string {
	if l.wording {
		return "With this change its output has the right form, and no small dungeon that it had right goes wrong."
	}
	return fmt.Sprintf("This change mends %d of its %d wrong answers on small dungeons, and spoils no right one.", l.mended, l.of)
}
