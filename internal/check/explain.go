package check

import (
	"context"
	"path/filepath"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// explain adds the causes of a failure to its record.
func explain(ctx context.Context, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	diagnoseFailure(ctx, j, failure, record, diagnose.Options{})
}

func diagnoseFailure(ctx context.Context, j *judge.Judge, failure *judge.Failure, record *result.Record, opts diagnose.Options) {
	if j.ShrinkTime == 0 {
		return
	}
	j.Report("diagnosing", 1)
	if !failure.Verdict.IsCost() { // those probes bound themselves by CPU time
		opts.Time = j.ShrinkTime
	}
	opts.OneDungeon, opts.Flaky, opts.Warn = j.OneDungeon, failure.Flaky, record.Warn
	record.Diagnoses = diagnose.Failure(ctx, j.Solution, failure.Test, failure.Result, opts)
}

// explainProgram is explain with the experiments that need a built program. failure is nil for AC.
func (c *Checker) explainProgram(ctx context.Context, s Submission, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	if failure != nil {
		c.diagnoseProgram(ctx, s, j, failure, record)
	} else if note := diagnose.Brittleness(ctx, j.Solution); note != nil {
		record.Warn(*note)
	}
	if c.Sanitize {
		j.Report("sanitizing", 1)
		c.sanitize(ctx, s, record)
	}
}

// diagnoseProgram lets the diagnosis name lines of the source. The build with sanitizers overlaps the other probes.
func (c *Checker) diagnoseProgram(ctx context.Context, s Submission, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	var opts diagnose.Options
	if s.Command == nil {
		opts.Source = filepath.Base(s.Path)
	}
	if s.Command == nil && (failure.Verdict == verdict.WA || failure.Verdict == verdict.RE) {
		var stop func()
		opts.Sanitize, stop = c.startSanitizer(ctx, s, c.Jobs > 1 && j.ShrinkTime > 0)
		defer stop()
	}
	diagnoseFailure(ctx, j, failure, record, opts)
}
