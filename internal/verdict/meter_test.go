package verdict

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A scripted solution gives its outcome under limits of 2 s and 1,000 bytes, and keeps the slack that it got.
type scripted struct {
	outcome Outcome
	slack   float64
}

func (s *scripted) Run(_ context.Context, _ []byte, slack float64) (Outcome, error) {
	s.slack, s.outcome.TimeLimit, s.outcome.MemoryLimit = slack, 2*time.Second, 1000
	return s.outcome, nil
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestAMeterReadsSharesOfTheLimitBeyondTheStart(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		exceeded               Verdict
		run                    Outcome
		startLoad, load, spent float64
		hungry                 bool
	}{
		{TLE, Outcome{CPU: 560 * ms, Memory: 900}, 0.03, 0.25, 0.28, false},
		{TLE, Outcome{CPU: 20 * ms}, 0.03, 0, 0.01, false},
		{TLE, Outcome{CPU: 20 * ms, Stopped: TLE, Idle: true}, 0.03, 0.1, 0.51, false},
		{MLE, Outcome{CPU: 1060 * ms, Memory: 375}, 0.125, 0.5, 0.53, false},
		{MLE, Outcome{CPU: 1060 * ms, Memory: 376}, 0.125, 0.5, 0.53, true},
		{MLE, Outcome{CPU: 60 * ms, Memory: 925}, 0.125, 0.8, 0.03, true},
		{MLE, Outcome{CPU: 1060 * ms, Memory: 125, Stopped: MLE}, 0.125, 0.5, 0.53, true},
	} {
		solution := &scripted{outcome: Outcome{CPU: 60 * ms, Memory: 125}}
		meter, _ := MeterOf(t.Context(), problem.Default(), solution, c.exceeded)
		solution.outcome = c.run
		got, err := meter.Measure(t.Context(), 0.1, problem.Default().Smallest())
		if err != nil || !near(meter.StartLoad(), c.startLoad) || !near(got.Load, c.load) || !near(meter.Spent, c.spent) || got.Hungry != c.hungry {
			t.Errorf("%+v: start %v, load %v, spent %v, hungry %t, %v", c, meter.StartLoad(), got.Load, meter.Spent, got.Hungry, err)
		}
		// The start, three times a noise of 11 ms, and the share.
		if !near(solution.slack, 0.03+0.0165+0.1) {
			t.Errorf("%+v: the run was cut at %v of the limit", c, solution.slack)
		}
	}
}

func TestTheAllowanceGrowsWithDungeonsAndCells(t *testing.T) {
	full := geometry.Hollow(geometry.Cube(dungeon.JudgeSide)).Dungeon(dungeon.Point{}, dungeon.Point{Col: 1})
	if got := Allowance(slices.Repeat([]*dungeon.Dungeon{full}, 9)...); !near(got, 3*0.003+9*0.04) {
		t.Errorf("nine full-size dungeons are allowed %v", got)
	}
}
