// Package explain finds every fault of a failing solution, one after another. It diagnoses the
// failure, mends the fault or steps around it, and judges again, until nothing more is found.
package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/locate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Subject is a solution that has failed, and what is known of it.
type Subject struct {
	Judge *judge.Judge
	Files []*plan.File
	// Source is nil for an executable, a command or a Go function.
	Source   *patch.Source
	Language string
	// Sanitize, if set, runs a build of the source with sanitizers.
	Sanitize func(*verdict.Test) []lang.SanitizerReport
	// Repair, if set, searches for the edits that mend a failure.
	Repair func(context.Context, *repair.Failure) repair.Result
}

// Faults adds to the record of a shrunk failure its diagnoses, its faults and their fix. If ctx ends, it keeps what was found.
func Faults(ctx context.Context, s Subject, failure *judge.Failure, record *result.Record) {
	first := s.Diagnose(ctx, s.text(), failure, record)
	record.Diagnoses = first.Findings.Notes()

	// Edits are wasted on the wrong algorithm, which other faults may hide at first.
	if _, isRecursive := locate.Read(s.text(), s.Language).RecursiveSearch(); s.Repair == nil || isRecursive || first.Findings.NeedRewrite() {
		causes := s.stepAround(ctx, s.text(), first)
		if record.Faults = s.tellAll(causes, s.text(), first); s.Repair == nil {
			return
		}
		if causes.NeedRewrite() {
			record.NoFix = "the search needs to be rewritten, which no small edit does"
			return
		}
	}

	found := s.Repair(ctx, first)
	record.Faults, record.Fix = s.tellSteps(found), s.fixOf(found)
	if record.Fix == nil {
		record.NoFix = found.Why
	}
	switch {
	case found.Passed != nil:
		record.Diagnoses = agreeing(first.Findings, found.Steps).Notes()
	case found.Remaining != nil:
		record.Faults = append(record.Faults, s.tellAll(s.stepAround(ctx, found.Text, found.Remaining), found.Text, first)...)
	}
}

func (s Subject) problem() *problem.Problem { return cmp.Or(s.Judge.Problem, problem.Default()) }

func (s Subject) text() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Text
}

// Diagnose runs the probes on a shrunk failure of the judge's solution, whose source is that text.
func (s Subject) Diagnose(ctx context.Context, text string, failure *judge.Failure, record *result.Record) *repair.Failure {
	j := s.Judge
	f := &repair.Failure{Solution: j.Solution, Test: failure.Test, Verdict: failure.Verdict, Example: record.Counterexample}
	if j.ShrinkTime == 0 {
		return f
	}
	j.Report("diagnosing", 1)
	opts := diagnose.Options{Sanitize: s.Sanitize, Flaky: failure.Flaky, Warn: record.Warn}
	if !failure.Verdict.IsCost() { // those probes bound themselves by CPU time
		opts.Time = j.ShrinkTime
	}
	if s.Source != nil {
		opts.Source = s.Source.Name
		_, opts.Recursive = locate.Read(text, s.Language).RecursiveSearch()
	}
	f.Findings = diagnose.Failure(ctx, j.Solution, failure.Test, failure.Result, opts)
	return f
}

// agreeing lets a verified fix decide the cause: a finding that points to another mistake was wrong.
// Beside a step that is only a slip it may be right, so it stays, without its guess.
func agreeing(findings diagnose.Findings, steps []repair.Step) (kept diagnose.Findings) {
	for _, f := range findings {
		agrees := func(step repair.Step) bool { return step.Mistake.IsSlip() || f.PointsTo(step.Mistake) }
		if f.Mistake == "" || f.Certain || slices.ContainsFunc(steps, agrees) {
			f.Certain = true
			kept = append(kept, f)
		}
	}
	return kept
}
