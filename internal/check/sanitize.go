package check

import (
	"context"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// sanitize reruns a submission under the sanitizers and warns of the first undefined
// behaviour. It never changes the verdict: a judge runs no sanitizer.
func (c *Checker) sanitize(ctx context.Context, s Submission, record *result.Record) {
	var built *verdict.Process
	err := lang.ErrNoSanitizer
	if s.Command == nil {
		built, err = c.build(ctx, s, true)
	}
	if err != nil {
		if ctx.Err() == nil {
			record.Warn(result.Note{ID: "not-sanitized", Text: "--sanitize was skipped: " + err.Error()})
		}
		return
	}
	defer func() { _ = built.Program.Close() }() // a leftover is removed when the process ends

	for _, file := range c.filesToSanitize(record) {
		if finding := undefinedBehaviour(ctx, built, file); finding != "" {
			record.Warn(c.shrinkFinding(ctx, built, file, finding))
			return
		}
	}
}

// filesToSanitize returns the counterexample of a wrong solution, which the rest of
// the plan might take very long to run, and the judge-sized files for a right one.
func (c *Checker) filesToSanitize(record *result.Record) [][]*dungeon.Dungeon {
	if record.Counterexample != nil {
		if file, err := dungeon.Parse([]byte(record.Counterexample.Input)); err == nil {
			return [][]*dungeon.Dungeon{file, plan.Sample().Dungeons}
		}
	}
	var files [][]*dungeon.Dungeon
	for _, file := range c.Files() {
		if len(file.Dungeons) <= plan.JudgeDungeons {
			files = append(files, file.Dungeons)
		}
	}
	return files
}

// undefinedBehaviour returns the first thing that the sanitizers report on a file, or "".
func undefinedBehaviour(ctx context.Context, p *verdict.Process, file []*dungeon.Dungeon) string {
	return append(sanitizerFindings(ctx, p, dungeon.Format(file...)), "")[0]
}

func sanitizerFindings(ctx context.Context, p *verdict.Process, file []byte) (findings []string) {
	for _, input := range p.Inputs(file) {
		run, _ := p.Program.Run(ctx, p.Pool, input, p.Limits) // a run that was not made reports nothing
		for _, report := range lang.SanitizerReports(run) {
			findings = append(findings, report.String())
		}
	}
	return findings
}

// startSanitizer builds with sanitizers for the diagnosis: at once if eager, or else when findings
// is first called. stop abandons the build. Where there is no such build, there are no findings.
func (c *Checker) startSanitizer(ctx context.Context, s Submission, eager bool) (findings func([]byte) []string, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	build := sync.OnceValues(func() (*verdict.Process, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return c.build(ctx, s, true)
	})
	if eager {
		go build() //nolint:errcheck // findings and stop get the result
	}
	findings = func(input []byte) []string {
		built, err := build()
		if err != nil {
			return nil
		}
		// A program that goes on after a wild write may never end, and has reported by then.
		brief := *built
		brief.Limits.CPU /= 6
		return sanitizerFindings(ctx, &brief, input)
	}
	return findings, func() {
		cancel()
		if built, err := build(); err == nil {
			_ = built.Program.Close() // a leftover is removed when the process ends
		}
	}
}

func (c *Checker) shrinkFinding(ctx context.Context, built *verdict.Process, file []*dungeon.Dungeon, finding string) result.Note {
	limited, cancel := context.WithTimeout(ctx, c.ShrinkTime)
	defer cancel()
	small := shrink.Minimize(limited, file, func(file []*dungeon.Dungeon) bool {
		return diagnose.SameFinding(undefinedBehaviour(limited, built, file), finding)
	}, shrink.Options{Batch: true, Jobs: c.Jobs}).File
	if again := undefinedBehaviour(ctx, built, small); again != "" {
		file, finding = small, again
	}
	return result.Note{ID: "undefined-behaviour", Text: "undefined behaviour: " + finding, Input: string(dungeon.Format(file...))}
}
