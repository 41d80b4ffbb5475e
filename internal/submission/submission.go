// Package submission takes a user's program from its source file to a result.
package submission

import (
	"context"
	"errors"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/result"
	"github.com/dungeonfuzz/dungeonfuzz/internal/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Submission is a source file or an executable, or else a command.
type Submission struct {
	Path    string
	Command []string
}

// Name is how results refer to the submission.
func (s Submission) Name() string {
	if s.Command != nil {
		return safe.Line(safe.Command(s.Command...))
	}
	return safe.Line(s.Path)
}

// A Site is an online judge's rules.
type Site struct {
	Name    string
	CPU     time.Duration
	Memory  int64
	MaxSide int
}

// Sites are the judges that --judge knows. The first is the default.
var Sites = []Site{
	{"boj", time.Second, 128 << 20, 30},
	{"poj", time.Second, 64 << 20, 30},
	{"acwing", time.Second, 64 << 20, 100},
}

// A Checker judges submissions under one set of rules. It is safe for concurrent use.
type Checker struct {
	Pool *proc.Pool
	Site Site
	// Files returns the plan. It is a function so that making it can overlap compiling.
	Files      func() []*plan.File
	Seed       uint64
	Jobs       int
	Budget     time.Duration
	ShrinkTime time.Duration
	Flags      []string
	Sanitize   bool
	Unconfined bool
}

// Check judges a submission on the plan. If ctx ends before there is a verdict, it returns nil.
func (c *Checker) Check(ctx context.Context, s Submission, progress func(stage string, done float64)) *result.Record {
	return c.with(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) {
		record, err := j.Check(ctx, c.Files())
		if err != nil {
			return record, err
		}
		if record.Verdict == verdict.AC {
			if note := diagnose.Brittleness(ctx, j.Solution); note != nil {
				record.Warn(*note)
			}
		}
		if c.Sanitize {
			progress("sanitizing", 1)
			c.sanitize(ctx, s, record)
		}
		return record, nil
	})
}

// Shrink is like Check, on the given files and with no diagnosis.
func (c *Checker) Shrink(ctx context.Context, s Submission, files []*plan.File, progress func(stage string, done float64)) *result.Record {
	return c.with(ctx, s, progress, func(j *judge.Judge) (*result.Record, error) { return j.Shrink(ctx, files) })
}

// with builds the submission, hands its judge to use, and completes the record.
func (c *Checker) with(ctx context.Context, s Submission, progress func(string, float64),
	use func(*judge.Judge) (*result.Record, error)) *result.Record {
	progress("compiling", 0)
	var record *result.Record
	solution, err := c.build(ctx, s, false)
	if err == nil {
		record, err = use(&judge.Judge{
			Solution: solution, MaxSide: c.Site.MaxSide, Jobs: c.Jobs,
			Budget: c.Budget, Seed: c.Seed, ShrinkTime: c.ShrinkTime, Progress: progress,
		})
		solution.describe(record)
		_ = solution.program.Close() // a leftover is removed when the process ends
	}

	if compile, failed := errors.AsType[*lang.CompileError](err); failed {
		record = &result.Record{Verdict: verdict.CE, Detail: compile.Message}
		record.Language, _ = lang.Detect(s.Path)
	} else if err != nil && ctx.Err() != nil {
		return nil
	} else if err != nil {
		record = &result.Record{Error: err.Error()}
	}
	record.Solution, record.Seed, record.Judge = s.Name(), c.Seed, c.Site.Name
	return record
}

func (c *Checker) build(ctx context.Context, s Submission, sanitize bool) (*process, error) {
	sample := plan.Sample()
	opts := lang.Options{Flags: c.Flags, Sanitize: sanitize, Unconfined: c.Unconfined, ProbeInput: sample.Input, ProbeOutput: sample.Expected}
	var program *lang.Program
	var err error
	if s.Command != nil {
		program, err = lang.Command(s.Command, opts)
	} else {
		program, err = lang.Build(ctx, c.Pool, s.Path, opts)
	}
	if err != nil {
		return nil, err
	}
	return &process{program, c.Pool, program.Allow(proc.Limits{CPU: c.Site.CPU, Memory: c.Site.Memory, Output: outputLimit})}, nil
}
