package verdict

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A Meter measures what inputs cost a slow or memory-hungry solution, in runs that are
// cut short. It goes by CPU time, so a busy machine changes little. All its figures are
// shares of the solution's limits. It is not safe for concurrent use.
type Meter struct {
	// Start is the run on the smallest dungeon, under the full limits.
	Start Result
	// Spent is the time of all runs so far.
	Spent float64

	problem  *problem.Problem
	solution Solution
	exceeded Verdict
}

// MeterOf runs the problem's smallest dungeon. Memory is measured only if the limit exceeded was MLE.
func MeterOf(ctx context.Context, p *problem.Problem, solution Solution, exceeded Verdict) (*Meter, error) {
	start, err := TestOf(p, p.Smallest()).Try(ctx, solution, 1)
	return &Meter{Start: start, problem: p, solution: solution, exceeded: exceeded}, err
}

// A Reading is one measured run.
type Reading struct {
	Result
	// Load is the share of the limit that the run took beyond the start.
	// If the run was cut short, it is a lower bound.
	Load float64
	// Hungry says that memory was running out about as fast as time, or faster.
	Hungry bool
}

// Slow reports whether the run was cut short, or passed a limit.
func (r Reading) Slow() bool { return r.Verdict.IsCost() }

// Measure runs a file until it has taken the given share of the time limit beyond the
// start, or the whole limit.
func (m *Meter) Measure(ctx context.Context, share float64, file ...*dungeon.Dungeon) (Reading, error) {
	slack := min(m.time(m.Start.CPU)+3*m.Noise()+share, 1)
	run, err := TestOf(m.problem, file...).Try(ctx, m.solution, slack)
	r := Reading{Result: run, Load: max(m.time(run.CPU-m.Start.CPU), 0)}
	if m.exceeded == MLE {
		memory := m.memory(run.Memory - m.Start.Memory)
		r.Load, r.Hungry = max(r.Load, memory), run.Verdict == MLE || memory > r.Load/2
	}
	if r.Slow() {
		r.Load = max(r.Load, share)
	}
	if m.Spent += m.time(run.CPU); run.Idle {
		m.Spent += m.time(time.Second) // the least that it takes to call a run idle
	}
	return r, err
}

// StartLoad is the share of the limit that the smallest dungeon takes.
func (m *Meter) StartLoad() float64 {
	if m.exceeded == MLE {
		return m.memory(m.Start.Memory)
	}
	return m.time(m.Start.CPU)
}

// Noise is how far two short runs of one file commonly differ.
func (m *Meter) Noise() float64 { return m.time(m.Start.CPU/6 + time.Millisecond) }

// Allowance is a share that a right solution stays well within on the file: the slowest
// takes a third of its limit on ten full-size dungeons, and a JVM warms up over the first hundreds.
func Allowance(file ...*dungeon.Dungeon) float64 {
	return 0.003*math.Sqrt(float64(len(file))) + 0.04*float64(geometry.TotalCells(file))/float64(geometry.Cube(dungeon.JudgeSide).Cells())
}

func (m *Meter) time(cpu time.Duration) float64 {
	return float64(cpu) / float64(cmp.Or(m.Start.TimeLimit, time.Second))
}

func (m *Meter) memory(bytes int64) float64 {
	return float64(bytes) / float64(max(m.Start.MemoryLimit, 1))
}
