package check

import (
	"context"
	"errors"

	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// withProgram builds the submission, hands its judge to use, and completes the record.
func (c *Checker) withProgram(ctx context.Context, s Submission, progress Progress,
	use func(*judge.Judge) (*result.Record, error)) *result.Record {
	record, err := c.buildAndUse(ctx, s, progress, use)
	if compile, failed := errors.AsType[*lang.CompileError](err); failed {
		record = &result.Record{Verdict: verdict.CE, Detail: compile.Message}
		record.Language, _ = lang.Detect(s.Path)
	} else if err != nil && ctx.Err() != nil {
		return nil
	} else if err != nil {
		record = &result.Record{Error: err.Error()}
	}
	return c.labelled(s, record)
}

// labelled adds to a record what was judged, and under which rules.
func (c *Checker) labelled(s Submission, record *result.Record) *result.Record {
	record.Solution, record.Seed, record.Judge = s.Name(), c.Seed, c.Site.Name
	record.SetProblem(c.Site.Problem())
	return record
}

// buildAndUse turns a panic into an error, so that it costs no other solution its result.
func (c *Checker) buildAndUse(ctx context.Context, s Submission, progress Progress,
	use func(*judge.Judge) (*result.Record, error)) (record *result.Record, err error) {
	defer judge.Recover(&err)
	progress("compiling", 0)
	solution, err := c.build(ctx, s, false)
	if err != nil {
		return nil, err
	}
	defer func() { _ = solution.Program.Close() }() // a leftover is removed when the process ends
	record, err = use(&judge.Judge{
		Solution: solution, Problem: c.Site.Problem(), Jobs: c.Jobs,
		Budget: c.Budget, Seed: c.Seed, ShrinkTime: c.ShrinkTime, Progress: progress,
	})
	if err == nil {
		describe(solution, record)
	}
	return record, err
}

func (c *Checker) build(ctx context.Context, s Submission, sanitize bool) (*verdict.Process, error) {
	sample := plan.SampleOf(c.Site.Problem())
	opts := lang.Options{
		Flags: c.Flags, Judge: c.Site.Name, Text: s.text, Original: s.unedited, Sanitize: sanitize, Unconfined: c.Unconfined,
		ProbeInput: sample.Input, ProbeOutput: sample.Expected,
	}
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
	return verdict.NewProcess(program, c.Pool, c.Site.CPU, c.Site.Memory), nil
}

// describe adds the language, the limits and the notes of the build to a record.
func describe(p *verdict.Process, record *result.Record) {
	record.Language = p.Program.Language
	record.TimeLimitMillis, record.MemoryLimitKiB = p.Limits.CPU.Milliseconds(), p.Limits.Memory>>10
	for _, note := range p.Program.Notes {
		record.Warn(result.Note{ID: note.ID, Text: note.Text})
	}
}
