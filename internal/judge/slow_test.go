package judge

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A costly solution is right, and takes a simulated time out of a limit of one second.
type costly struct {
	start   float64
	seconds func(d *dungeon.Dungeon, answer dungeon.Answer) float64
	spent   float64
}

func (c *costly) Run(_ context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	file, err := dungeon.Parse(input)
	test, seconds := verdict.NewTest(file...), c.start
	for i, d := range file {
		seconds += c.seconds(d, test.Answers[i])
	}
	out := verdict.Outcome{Stdout: test.Expected, TimeLimit: time.Second}
	if seconds > slack {
		out.Stdout, out.Stopped, seconds = nil, verdict.TLE, slack
	}
	c.spent += seconds
	out.CPU = time.Duration(seconds * float64(time.Second))
	return out, err
}

func endlessIf(hangs bool) float64 {
	if hangs {
		return math.Inf(1)
	}
	return 0
}

func open(d *dungeon.Dungeon) float64 { return float64(geometry.CountOpen(d)) }

func TestASlowSolutionIsShrunkWithinFourLimits(t *testing.T) {
	rare := fixedPlan()[slices.IndexFunc(fixedPlan(), func(f *plan.File) bool { return f.Name == "every-tiny-3" })].Dungeons[1234]
	for name, c := range map[string]struct {
		start           float64
		seconds         func(*dungeon.Dungeon, dungeon.Answer) float64
		dungeons, cells int
		limits          float64
	}{
		"a slow start": {2, func(*dungeon.Dungeon, dungeon.Answer) float64 { return 0 }, 1, 2, 2},
		"a slow setup": {0.001, func(*dungeon.Dungeon, dungeon.Answer) float64 { return 0.2 }, 8, 16, 4},
		"endless when trapped": {0.001, func(d *dungeon.Dungeon, answer dungeon.Answer) float64 {
			return endlessIf(answer == dungeon.Trapped && open(d) > 2)
		}, 1, 4, 4},
		"endless from 16 columns":     {0.001, func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return endlessIf(d.Size().Cols >= 16) }, 1, 16, 4},
		"the same in a JVM":           {0.03, func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return endlessIf(d.Size().Cols >= 16) }, 1, 30, 4},
		"endless on one tiny dungeon": {0.001, func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return endlessIf(d.Equal(rare)) }, 1, 7, 4.5},
		"exponential":                 {0.001, func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return 1e-8 * math.Pow(1.1, open(d)) }, 1, 343, 4.5},
		"quadratic":                   {0.004, func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return 2e-8 * open(d) * open(d) }, 1, 20_000, 4},
		"only several are too much": {0.001, func(d *dungeon.Dungeon, answer dungeon.Answer) float64 {
			return 6e-10 * float64(d.Size().Cells()) * float64(answer)
		}, 8, 216_000, 4},
	} {
		solution := &costly{start: c.start, seconds: c.seconds}
		record, err := findAndShrink(t.Context(), &Judge{Solution: solution, ShrinkTime: 10 * time.Second}, fixedPlan())
		if err != nil || record.Verdict != verdict.TLE || record.CPUMillis != 1000 {
			t.Errorf("%s: %s after %d ms, %v", name, record.Verdict, record.CPUMillis, err)
			continue
		}
		spent, example := solution.spent, record.Counterexample
		file, _ := dungeon.Parse([]byte(example.Input))
		again, _ := verdict.NewTest(file...).Try(t.Context(), solution, 1.25)
		if len(file) > c.dungeons || example.Cells > c.cells || spent > c.limits || again.Verdict != verdict.TLE {
			t.Errorf("%s: %d dungeons with %d cells after %.1f limits; with a quarter more time they get %s", name, len(file), example.Cells, spent, again.Verdict)
		}
	}
}

func TestASlowOwnTestIsShrunkToo(t *testing.T) {
	solution := &costly{seconds: func(d *dungeon.Dungeon, _ dungeon.Answer) float64 { return endlessIf(d.Size().Cols >= 5) }}
	record, err := findAndShrink(t.Context(), &Judge{Solution: solution, ShrinkTime: time.Hour}, []*plan.File{ownTest("mine", 150, plan.Sample().Dungeons[0])})
	if err != nil || record.Verdict != verdict.TLE || record.Counterexample.Cells != 5 || record.Counterexample.FoundCells != 9000 {
		t.Errorf("got %+v, %v", record.Counterexample, err)
	}
}

func TestAnMLEShrinksOnlyToFilesThatUseUpMemory(t *testing.T) {
	record := check(t, 1, func(test *verdict.Test, slack float64, out *verdict.Outcome) {
		out.MemoryLimit = 1000
		if cols := slices.MaxFunc(test.Dungeons, func(a, b *dungeon.Dungeon) int { return a.Size().Cols - b.Size().Cols }).Size().Cols; cols > 2 {
			out.Stopped, out.CPU = verdict.TLE, time.Duration(slack*float64(time.Second))
			if out.Memory = int64(2000*slack) * int64(min(cols-3, 1)); out.Memory > out.MemoryLimit {
				out.Stopped = verdict.MLE
			}
		}
	})
	if record.Verdict != verdict.MLE || record.Counterexample.Cells != 4 {
		t.Errorf("%s on %d cells", record.Verdict, record.Counterexample.Cells)
	}
}
