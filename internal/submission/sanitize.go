package submission

import (
	"context"
	"regexp"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// sanitize reruns a submission under the sanitizers and warns of the first undefined
// behaviour. It never changes the verdict: a judge runs no sanitizer.
func (c *Checker) sanitize(ctx context.Context, s Submission, record *result.Record) {
	var built *process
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
	defer func() { _ = built.program.Close() }() // a leftover is removed when the process ends

	for _, file := range c.filesToSanitize(record) {
		finding, err := built.undefinedBehaviour(ctx, file)
		if finding != "" {
			record.Warn(c.shrinkFinding(ctx, built, file, finding))
		}
		if finding != "" || err != nil {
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

func (p *process) undefinedBehaviour(ctx context.Context, file []*dungeon.Dungeon) (string, error) {
	run, err := p.program.Run(ctx, p.pool, dungeon.Format(file...), p.limits)
	if err != nil {
		return "", err
	}
	finding, _ := lang.SanitizerFinding(run)
	return finding, nil
}

// values are the parts of a finding that vary with the input. A line number follows a colon.
var values = regexp.MustCompile(`[^:\d]-?\d+`)

func (c *Checker) shrinkFinding(ctx context.Context, built *process, file []*dungeon.Dungeon, finding string) result.Note {
	limited, cancel := context.WithTimeout(ctx, c.ShrinkTime)
	defer cancel()
	small := shrink.Minimize(limited, file, func(file []*dungeon.Dungeon) bool {
		again, _ := built.undefinedBehaviour(limited, file)
		return values.ReplaceAllString(again, "") == values.ReplaceAllString(finding, "")
	}, shrink.Options{Batch: true, Jobs: c.Jobs}).File
	if again, _ := built.undefinedBehaviour(ctx, small); again != "" {
		file, finding = small, again
	}
	return result.Note{ID: "undefined-behaviour", Text: "undefined behaviour: " + finding, Input: string(dungeon.Format(file...))}
}
