package repair

// The search is best first, over a tree of versions of the source. Each version has edits left to
// try, and leads: edits that mend a part of its failures. Following a lead makes a new version.

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/sift"
)

// The work of what a sifter does not count.
const (
	planWork     = 2 * time.Second
	diagnoseWork = time.Second
	overrunWork  = 3 * time.Second // what a failure that passes a limit adds, to a check and to its diagnosis
	// nextFaultWork is what each confirmed step adds to the budget, so that a program with many faults gets them all mended.
	nextFaultWork = 10 * time.Second
	// betterFixWork is how long to go on once a fix is known that may only hide the fault.
	betterFixWork = 5 * time.Second
)

type search struct {
	Job
	began         time.Time
	spent, budget time.Duration
	edits         int
	faults        int // the most confirmed steps of any version

	versions []*version // those that fail, the source first
	seen     map[string]bool
	// fix is the best version that passed, and unverified one whose check was cut short.
	fix, unverified *version
}

func (s *search) close() {
	for _, v := range s.versions {
		v.sifter.Close()
	}
}

func (s *search) explore(ctx context.Context) error {
	s.open(ctx, &version{text: s.Text, failure: s.Failure})
	for s.spent < s.budget && ctx.Err() == nil {
		if s.fix != nil && !s.fix.check.Hides {
			return nil
		}
		next := slices.MinFunc(s.versions, compareVersions)
		var err error
		switch {
		case math.IsInf(next.nextCost(), 1):
			return nil
		case next.leadCost() < next.sifter.NextCost():
			err = s.follow(ctx, next.takeLead())
		default:
			err = s.siftMore(ctx, next)
		}
		if err != nil {
			return err
		}
		s.report()
	}
	return ctx.Err()
}

func (s *search) report() {
	done := float64(s.spent) / float64(s.budget)
	if s.Time > 0 {
		done = float64(time.Since(s.began)) / float64(s.Time)
	}
	s.Progress(fmt.Sprintf("seeking a fix, %s edits", humanize.Comma(int64(s.edits))), min(done, 1))
}

// open adds a version whose failure is known. One with the wrong algorithm has no edit worth trying.
func (s *search) open(ctx context.Context, v *version) {
	if v.failure.Findings.NeedRewrite() {
		v.sifter = exhausted{}
	} else {
		v.sifter = s.Sift(ctx, v.text, v.failure)
	}
	s.versions = append(s.versions, v)
}

func (s *search) siftMore(ctx context.Context, v *version) error {
	attempts, work, err := v.sifter.Next(ctx)
	s.edits, s.spent = s.edits+work.Edits, s.spent+work.Time
	for _, a := range attempts {
		next := v.after(a)
		if s.seen[next.text] {
			continue
		}
		if a.Promising && err == nil {
			err = s.verify(ctx, next)
		}
		if next.isLead() && s.fix == nil {
			s.seen[next.text] = true
			v.leads = append(v.leads, next)
		}
	}
	return err
}

// verify checks a version, and keeps it if it is a fix.
func (s *search) verify(ctx context.Context, v *version) error {
	likely := v.attempt.Promising && (v.attempt.Flawless || v.isCertain())
	check, err := s.Verify(ctx, v.text, v.parent.failure.Test, likely)
	s.spent += sift.BuildTime
	if err != nil {
		if check.PassedFirst && likely {
			s.unverified = v
		}
		return err
	}
	if v.check = &check; check.Overran {
		s.spent += overrunWork
	}
	if check.PassedFirst {
		s.spent, s.seen[v.text] = s.spent+planWork, true
	}
	switch {
	case check.Failed != nil && check.PassedFirst:
		v.parent.sifter.Refute(check.Failed)
	case check.Failed != nil || check.Unsound:
	case s.fix == nil || !check.Hides:
		s.fix, s.budget = v, min(s.budget, s.spent+betterFixWork)
		for _, other := range s.versions {
			other.leads = nil // a longer fix is no better one
		}
	}
	return nil
}

// follow diagnoses a lead afresh, so that the search can go on from there. It may turn out to be a fix.
func (s *search) follow(ctx context.Context, v *version) (err error) {
	if v.check == nil {
		if err := s.verify(ctx, v); err != nil {
			return err
		}
	}
	if v.check.Failed == nil {
		return nil
	}
	if s.spent += diagnoseWork; v.check.Overran {
		s.spent += overrunWork
	}
	if v.failure, err = v.check.Diagnose(ctx); err != nil || ctx.Err() != nil {
		return err
	}
	if v.parent.failure.passes(ctx, v.failure.Test) { // the screens missed that
		v.attempt.Broken++
	}
	if v.isConfirmed() {
		v.parent.cost += settledCost / 2.0
		if v.isCertain() { // any fix needs this edit
			v.parent.cost += settledCost / 2.0
		}
		if s.Time == 0 && s.fix == nil && v.depth > s.faults {
			s.faults, s.budget = v.depth, s.budget+nextFaultWork
		}
	}
	s.open(ctx, v)
	return nil
}

// dropNeedlessSteps keeps a step that a later one has made needless from being told as a fault.
func (s *search) dropNeedlessSteps(ctx context.Context) error {
	for v := s.fix.parent; v.parent != nil; v = v.parent {
		without, apart := patch.Without(v.parent.text, v.text, s.fixText())
		if v.isCertain() || !apart {
			continue
		}
		check, err := s.Verify(ctx, without, v.parent.failure.Test, false)
		if err != nil {
			return err
		}
		isAsGood := check.Failed == nil && !check.Unsound && (!check.Hides || s.fix.check.Hides)
		if isAsGood {
			v.needless, s.fix.pruned, s.fix.check = true, without, &check
		}
	}
	return nil
}

func (s *search) fixText() string {
	if s.fix.pruned != "" {
		return s.fix.pruned
	}
	return s.fix.text
}

// result prefers a complete fix, then one that was being verified, then the longest run of confirmed steps.
func (s *search) result() Result {
	if s.fix != nil {
		return Result{Steps: s.fix.steps(), Text: s.fixText(), Passed: s.fix.check}
	}
	if v := s.unverified; v != nil && v.parent.isConfirmed() {
		return Result{Steps: v.steps(), Text: v.text, Unverified: true}
	}
	best := &version{text: s.Text, failure: s.Failure}
	for _, v := range s.versions {
		if v.isConfirmed() && v.depth > best.depth {
			best = v
		}
	}
	return Result{Steps: best.steps(), Text: best.text, Remaining: best.failure}
}

// exhausted is a sifter with nothing to try.
type exhausted struct{ Sifter }

func (exhausted) NextCost() float64 { return math.Inf(1) }
func (exhausted) Close()            {}
