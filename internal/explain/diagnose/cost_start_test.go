package diagnose

import (
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// costLab is the lab of a program that was too slow on the file.
func (f *fake) costLab(t *testing.T, file ...cave) *costLab {
	t.Helper()
	l := f.lab(t, file...)
	meter, err := verdict.MeterOf(t.Context(), f.problem, f, verdict.TLE)
	if err != nil {
		t.Fatal(err)
	}
	f.files, f.slacks = nil, nil
	return &costLab{l, meter}
}

func TestAProgramThatFailsOnTwoCellsIsTriedOnLess(t *testing.T) {
	type outcome = verdict.Outcome
	answered := verdict.NewTest(drawn("SE")).Expected
	slow, hungry, wordy := outcome{Stopped: verdict.TLE}, outcome{Stopped: verdict.MLE}, outcome{Stopped: verdict.OLE}
	taking := func(cpu time.Duration) outcome { return outcome{CPU: cpu, TimeLimit: time.Second} }
	for _, c := range []struct {
		failure, bare outcome // on a dungeon, and on none
		slack         float64 // that it gets for none
		want          string
	}{
		{outcome{Stopped: verdict.TLE, Unread: true}, slow, 0, "slow-start … uses up its time before it reads"},
		{outcome{Stopped: verdict.TLE, Unread: true, Idle: true}, slow, 0, "slow-start … sits idle"},
		{outcome{Stopped: verdict.MLE, Unread: true}, hungry, 0, "large-start … before it reads"},
		{outcome{Stopped: verdict.OLE, Unread: true}, wordy, 1, "never-stops"},
		{hungry, hungry, 1, `large-start … only "0 0 0"`},
		{slow, slow, 1.5, "never-stops … even with no dungeon to solve"},
		{outcome{Stopped: verdict.MLE, Stdout: answered}, hungry, 1, "never-stops"},
		{slow, taking(501 * ms), 1.5, "slow-start … takes it 501 ms"},
		{slow, taking(500 * ms), 1.5, "smallest-dungeon"},
		{slow, outcome{Stopped: verdict.RE}, 1.5, ""},
	} {
		var given float64
		program := scripted(func(input string, slack float64) outcome {
			if input == "0 0 0\n" {
				given = slack
				return c.bare
			}
			return c.failure
		})
		says(t, probeCost(labOf(t, program, verdict.TestOf(problem.Default(), drawn("SE")))), c.want)
		same(t, given, c.slack)
	}
}

func TestAFloodOfOutputOrAnAnswerShowsThatTheEndWasMissed(t *testing.T) {
	for _, failure := range []verdict.Outcome{{Stopped: verdict.OLE}, {Stopped: verdict.TLE, Stdout: []byte("Trapped!\n")}} {
		program := scripted(func(string, float64) verdict.Outcome { return failure })
		if f := probeNoDungeon(labOf(t, program, verdict.NewTest(drawn("SE")))); len(f) != 1 || f[0].ID != "never-stops" || f[0].Others != nil {
			t.Errorf("got %+v", f)
		}
	}
}

func TestACostlyStartIsBlamedPastSevenTenthsOfTheLimit(t *testing.T) {
	for _, c := range []struct {
		start time.Duration
		file  []cave
		want  string
	}{
		{701 * ms, rows(2), "slow-start … a dungeon of 2 cells takes 70% of its limit"},
		{700 * ms, rows(2), ""},
		{900 * ms, rows(1), "slow-start … 90%"},
		{210 * ms, copies(drawn("SE"), 4), "slow-setup: one dungeon of 2 cells takes 21% of its limit, and 4 of them are too much"},
		{200 * ms, copies(drawn("SE"), 4), ""},
	} {
		says(t, (&fake{start: c.start}).costLab(t, c.file...).probeSetup(), c.want)
	}
	for memory, want := range map[int64]string{71: "large-start … takes 71% of it", 70: ""} {
		program := scripted(func(input string, _ float64) verdict.Outcome {
			if input == string(dungeon.Format(drawn("S.E"))) {
				return verdict.Outcome{Stopped: verdict.MLE}
			}
			return verdict.Outcome{Memory: memory, MemoryLimit: 100}
		})
		l := labOf(t, program, verdict.NewTest(drawn("S.E")))
		meter, _ := verdict.MeterOf(t.Context(), l.problem, program, verdict.MLE)
		says(t, (&costLab{l, meter}).probeSetup(), want)
	}
}

func TestMeasuringEndsAfterThreeLimitsAndTenSeconds(t *testing.T) {
	for _, c := range []struct {
		limit  time.Duration
		spent  float64
		broken bool
	}{{time.Second, 10, false}, {time.Second, 10.5, true}, {time.Minute, 3, false}, {time.Minute, 3.5, true}} {
		program := new(fake)
		lab := program.costLab(t, drawn("SE"))
		lab.meter.Start.TimeLimit, lab.meter.Spent = c.limit, c.spent
		lab.measure(0.1, drawn("SE"))
		same(t, []bool{lab.broken, program.files == nil}, slices.Repeat([]bool{c.broken}, 2))
	}
}

func TestASmallDungeonIsInstantThenMerelySlowThenEndless(t *testing.T) {
	// With 3 ms for its size, and noise of 1 ms, those are 10+3+2 ms and 30+3+3 ms.
	for cost, want := range map[time.Duration][2]bool{14500 * time.Microsecond: {true, false}, 16 * ms: {false, false}, 35 * ms: {false, false}, 37 * ms: {false, true}} {
		c := costing(func(t turn) bool { return t.right == 2 }, cost).costLab(t, drawn("SE"))
		same(t, [2]bool{c.isInstant(drawn("S.E")), c.hangs(drawn("S.E"))}, want)
	}
}

// costing is a program that is right, and takes time only on some dungeons.
func costing(slow func(turn) bool, cost time.Duration) *fake {
	return &fake{cost: func(t turn) time.Duration {
		if slow(t) {
			return cost
		}
		return 0
	}}
}
