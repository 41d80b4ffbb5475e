package verdict

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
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
	// OneDungeon says that the judge gives the program one dungeon a run.
	OneDungeon bool
}

// NewProcess adds the allowances of the program's runtime to a judge's limits.
func NewProcess(program *lang.Program, pool *proc.Pool, cpu time.Duration, memory int64) *Process {
	return &Process{Program: program, Pool: pool, Limits: program.Allow(proc.Limits{CPU: cpu, Memory: memory, Output: outputLimit})}
}

// Inputs returns what the program reads, run by run, for a file in the standard format.
func (p *Process) Inputs(file []byte) [][]byte {
	if p.OneDungeon {
		return SplitDungeons(file)
	}
	return Files(file)
}

// A header line and the text up to the end of the last row that follows it.
var dungeonText = lazy.Regexp(`\d[\d\s]*[#.SE]\D*[#.SE][ \r]*\n`)

// SplitDungeons cuts a file in the standard format into files of one dungeon, which end
// with its last row. It works on the text, so that altered whitespace is kept.
func SplitDungeons(file []byte) [][]byte { return dungeonText().FindAll(file, -1) }

// Run implements [Solution]. If the file takes several runs, their outputs are joined
// by line breaks, and the time and memory are those of the costliest.
func (p *Process) Run(ctx context.Context, file []byte, slack float64) (all Outcome, err error) {
	for i, input := range p.Inputs(file) {
		before := all
		if all, err = p.runOnce(ctx, input, slack); i > 0 {
			all.Stdout = slices.Concat(bytes.TrimRight(before.Stdout, whitespace), []byte("\n"), all.Stdout)
			all.CPU, all.Memory = max(all.CPU, before.CPU), max(all.Memory, before.Memory)
		}
		if err != nil || all.Stopped != "" {
			break
		}
	}
	return all, err
}

func (p *Process) runOnce(ctx context.Context, input []byte, slack float64) (Outcome, error) {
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
