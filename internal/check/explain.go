package check

import (
	"context"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// explain adds the likely causes of a failure to its record.
func explain(ctx context.Context, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	if failure.Flaky || j.ShrinkTime == 0 {
		return
	}
	j.Report("diagnosing", 1)
	ctx, cancel := context.WithTimeout(ctx, j.ShrinkTime)
	defer cancel()
	record.Diagnoses = diagnose.Failure(ctx, j.Solution, failure.Test, failure.Result)
}

// explainProgram is explain with the experiments that need a built program. failure is nil for AC.
func (c *Checker) explainProgram(ctx context.Context, s Submission, j *judge.Judge, failure *judge.Failure, record *result.Record) {
	if failure != nil {
		explain(ctx, j, failure, record)
	} else if note := diagnose.Brittleness(ctx, j.Solution); note != nil {
		record.Warn(*note)
	}
	if c.Sanitize {
		j.Report("sanitizing", 1)
		c.sanitize(ctx, s, record)
	}
}
