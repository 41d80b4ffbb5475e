// Package check is the pipeline that a solution passes through: build, judge, shrink, explain.
package check

import (
	"context"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Checker judges submissions under one set of rules. It is safe for concurrent use.
type Checker struct {
	Pool *proc.Pool
	Site judge.Site
	// Files returns the plan. It is a function so that making it can overlap compiling.
	Files      func() []*plan.File
	Seed       uint64
	Jobs       int
	Budget     time.Duration
	ShrinkTime time.Duration
	FixTime    time.Duration // how long Repair may search
	Flags      []string
	Sanitize   bool
	Unconfined bool
}

// Progress is told the current stage, and the share of it that is done, from 0 to 1.
type Progress func(stage string, done float64)

// Check judges a submission on the plan. If ctx ends before there is a verdict, it returns nil.
func (c *Checker) Check(ctx context.Context, s Submission, progress Progress) *result.Record {
	return c.withProgram(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) {
		record, failure, err := judgeAndShrink(ctx, j, c.Files())
		if err == nil {
			c.explainProgram(ctx, s, j, failure, record)
		}
		return record, err
	})
}

// Shrink judges a submission on the given files and shrinks its failure, with no explanation.
func (c *Checker) Shrink(ctx context.Context, s Submission, files []*plan.File, progress Progress) *result.Record {
	return c.withProgram(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) {
		record, _, err := judgeAndShrink(ctx, j, files)
		return record, err
	})
}

// Solution judges, shrinks and explains a solution that is ready to run: a built program or a Go function.
func Solution(ctx context.Context, j *judge.Judge, files []*plan.File) (*result.Record, error) {
	record, failure, err := judgeAndShrink(ctx, j, files)
	if err == nil && failure != nil {
		explain(ctx, j, failure, record)
	}
	return record, err
}

func judgeAndShrink(ctx context.Context, j *judge.Judge, files []*plan.File) (*result.Record, *judge.Failure, error) {
	record := new(result.Record)
	failure, err := j.FindFailure(ctx, files, record)
	if err == nil && failure != nil {
		failure, err = j.Shrink(ctx, failure, record)
	}
	return record, failure, err
}
