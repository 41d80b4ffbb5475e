package submission

import (
	"context"
	"fmt"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/result"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// outputLimit is some fifty times the longest right output of any file that is run.
const outputLimit = 8 << 20

// A process is a built program as a [verdict.Solution].
type process struct {
	program *lang.Program
	pool    *proc.Pool
	limits  proc.Limits
}

func (p *process) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	limits := p.limits
	limits.CPU = time.Duration(float64(limits.CPU) * slack)
	// A runtime needs its memory just to start, so that limit is never cut.
	limits.Memory = int64(float64(limits.Memory) * max(slack, 1))
	run, err := p.program.Run(ctx, p.pool, input, limits)
	if err != nil {
		return verdict.Outcome{}, err
	}

	outcome := verdict.Outcome{Stdout: run.Stdout, Stderr: run.Stderr, CPU: run.CPU, Memory: run.PeakMemory}
	switch {
	case run.Exceeded == proc.CPU:
		outcome.Stopped, outcome.Detail = verdict.TLE, fmt.Sprintf("more than %v of CPU time", p.limits.CPU)
	case run.Exceeded == proc.Idle:
		outcome.Stopped, outcome.Detail = verdict.TLE, "it sat idle, asleep or waiting for something, past the time limit"
	case run.Exceeded == proc.Memory:
		outcome.Stopped, outcome.Detail = verdict.MLE, fmt.Sprintf("more than %d MB of memory", p.limits.Memory>>20)
	case run.Exceeded == proc.Output:
		outcome.Stopped, outcome.Detail = verdict.OLE, fmt.Sprintf("more than %d MB of output", p.limits.Output>>20)
	case !run.Succeeded():
		outcome.Stopped, outcome.Detail = verdict.RE, p.program.Crash(run)
	}
	return outcome, nil
}

// describe adds the language, the limits and the notes of the build to a record.
func (p *process) describe(record *result.Record) {
	record.Language = p.program.Language
	record.TimeLimitMillis, record.MemoryLimitKiB = p.limits.CPU.Milliseconds(), p.limits.Memory>>10
	for _, note := range p.program.Notes {
		record.Warn(result.Note{ID: note.ID, Text: note.Text})
	}
}
