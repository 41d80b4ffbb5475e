package verdict

import (
	"context"
	"fmt"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// outputLimit is some fifty times the longest right output of any file of the plan.
const outputLimit = 8 << 20

// A Process is a built program as a [Solution].
type Process struct {
	Program *lang.Program
	Pool    *proc.Pool
	Limits  proc.Limits
}

// NewProcess adds the allowances of the program's runtime to a judge's limits.
func NewProcess(program *lang.Program, pool *proc.Pool, cpu time.Duration, memory int64) *Process {
	return &Process{Program: program, Pool: pool, Limits: program.Allow(proc.Limits{CPU: cpu, Memory: memory, Output: outputLimit})}
}

// Run implements [Solution].
func (p *Process) Run(ctx context.Context, input []byte, slack float64) (Outcome, error) {
	limits := p.Limits
	// A right answer is under three times as long as its dungeon, however large a user's file is.
	limits.Output = max(limits.Output, 4*int64(len(input)))
	limits.CPU = time.Duration(float64(limits.CPU) * slack)
	// A runtime needs its memory just to start, so that limit is never cut.
	limits.Memory = int64(float64(limits.Memory) * max(slack, 1))
	run, err := p.Program.Run(ctx, p.Pool, input, limits)
	if err != nil {
		return Outcome{}, err
	}

	outcome := Outcome{
		Stdout: run.Stdout, Stderr: run.Stderr, CPU: run.CPU, Memory: run.PeakMemory,
		Idle: run.Exceeded == proc.Idle, Unread: run.Unread, TimeLimit: p.Limits.CPU, MemoryLimit: p.Limits.Memory,
	}
	switch {
	case run.Exceeded == proc.CPU:
		outcome.Stopped, outcome.Detail = TLE, fmt.Sprintf("more than %v of CPU time", p.Limits.CPU)
	case run.Exceeded == proc.Idle:
		outcome.Stopped, outcome.Detail = TLE, "it sat idle, asleep or waiting for something, past the time limit"
	case run.Exceeded == proc.Memory:
		outcome.Stopped, outcome.Detail = MLE, fmt.Sprintf("more than %d MB of memory", p.Limits.Memory>>20)
	case run.Exceeded == proc.Output:
		outcome.Stopped, outcome.Detail = OLE, fmt.Sprintf("more than %d MB of output", limits.Output>>20)
	case !run.Succeeded():
		outcome.Stopped, outcome.Detail = RE, p.Program.Crash(run)
	}
	return outcome, nil
}
