// Package check is the pipeline that a solution passes through. Each stage adds to one record:
//
//  1. Build the source (build.go).
//  2. Judge it on the plan, up to the first failure.
//  3. Shrink the failing input.
//  4. Mark it, if points are wanted (marks.go).
//  5. Find its faults and mend them (explain.go, verify.go, sanitize.go).
//
// A [Finder] finds the submissions to put in.
package check

import (
	"context"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Checker judges submissions under one set of rules. It is safe for concurrent use.
type Checker struct {
	Pool *proc.Pool
	Site judge.Site
	// Files returns the plan. It is a function so that making it can overlap compiling.
	Files func() []*plan.File
	// WholePlan, if set, is what a fix must pass where Files are only a part of that.
	WholePlan  func() []*plan.File
	Seed       uint64
	Jobs       int
	Budget     time.Duration
	ShrinkTime time.Duration
	// Fix says to search for a fix: for FixTime if that is set, and otherwise for a fixed amount of work.
	Fix        bool
	FixTime    time.Duration
	Flags      []string
	Sanitize   bool
	Marks      bool
	Unconfined bool
}

// Progress is told the current stage, and the share of it that is done, from 0 to 1.
type Progress func(stage string, done float64)

// Check takes a submission through every stage. If ctx ends, it keeps what was found, and returns nil before there is a verdict.
func (c *Checker) Check(ctx context.Context, s Submission, progress Progress) *result.Record {
	if s.problem != "" {
		return c.complete(s, c.labelled(s, &result.Record{Error: s.problem}))
	}
	source := readSource(s) // before the build, so that a fix is for no later text than the verdict
	record := c.withProgram(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) {
		record, failure, err := j.Examine(ctx, c.Files())
		if err != nil {
			return record, err
		}
		if c.Marks {
			mark(ctx, j, c.Files(), failure, record)
		}
		c.explainProgram(ctx, s, source, j, failure, record)
		return record, nil
	})
	return c.complete(s, record)
}

// complete adds what is known of a submission without running it.
func (c *Checker) complete(s Submission, record *result.Record) *result.Record {
	if record == nil {
		return nil
	}
	s.describe(record)
	record.Faults = append([]result.Fault{}, record.Faults...)
	if c.Marks && (s.noCode || record.Verdict == verdict.CE) {
		record.Award(nil)
	}
	return record
}

// Shrink judges a submission on the given files and shrinks its failure, with no explanation.
func (c *Checker) Shrink(ctx context.Context, s Submission, files []*plan.File, progress Progress) *result.Record {
	return c.withProgram(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) {
		record, _, err := j.Examine(ctx, files)
		return record, err
	})
}

// Solution judges, shrinks and explains a solution that is ready to run: a built program or a Go function.
func Solution(ctx context.Context, j *judge.Judge, files []*plan.File) (*result.Record, error) {
	record, failure, err := j.Examine(ctx, files)
	if err == nil && failure != nil {
		explain.Faults(ctx, explain.Subject{Judge: j, Files: files}, failure, record)
	}
	return record, err
}
