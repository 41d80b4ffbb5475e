package judge

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A flawed solution starts from the right output, and may spoil it.
type flawed func(test *verdict.Test, slack float64, out *verdict.Outcome)

func (flaw flawed) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	file, err := dungeon.Parse(input)
	test := verdict.NewTest(file...)
	out := verdict.Outcome{Stdout: test.Expected}
	flaw(test, slack, &out)
	return out, errors.Join(err, ctx.Err())
}

var fixedPlan = sync.OnceValue(func() []*plan.File { return plan.Fixed(1, dungeon.JudgeSide) })

func check(t *testing.T, jobs int, solution flawed) *result.Record {
	t.Helper()
	record, err := findAndShrink(t.Context(), &Judge{Solution: solution, Jobs: jobs, ShrinkTime: time.Hour}, fixedPlan())
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func warnings(record *result.Record) (ids string) {
	for _, warning := range record.Warnings {
		ids += " " + warning.ID
	}
	return strings.TrimSpace(ids)
}

func stopsIf(v verdict.Verdict, condition func(test *verdict.Test, slack float64) bool) flawed {
	return func(test *verdict.Test, slack float64, out *verdict.Outcome) {
		if condition(test, slack) {
			*out = verdict.Outcome{Stopped: v}
		}
	}
}

func TestBatchingNeverCostsAVerdict(t *testing.T) {
	var slowRuns atomic.Int32
	for name, c := range map[string]struct {
		solution flawed
		warning  string
	}{
		"right":                   {func(*verdict.Test, float64, *verdict.Outcome) {}, ""},
		"an array of 100 answers": {stopsIf(verdict.RE, func(test *verdict.Test, _ float64) bool { return len(test.Dungeons) > 100 }), "many-dungeons"},
		"a counter that wraps": {func(test *verdict.Test, _ float64, out *verdict.Outcome) {
			if len(test.Dungeons) > 255 {
				out.Stdout = verdict.NewTest(test.Dungeons[:255]...).Expected
			}
		}, "many-dungeons"},
		"a tenth of the limit a dungeon": {
			stopsIf(verdict.TLE, func(test *verdict.Test, slack float64) bool { return float64(len(test.Dungeons)) > 10*slack }), "many-dungeons slow-setup"},
		"a leak that ten full-size dungeons survive": {
			stopsIf(verdict.MLE, func(test *verdict.Test, _ float64) bool { return geometry.TotalCells(test.Dungeons) > 270_000 }), ""},
		"one slow run": {stopsIf(verdict.TLE, func(*verdict.Test, float64) bool { return slowRuns.Add(1) == 1 }), "flaky"},
	} {
		if record := check(t, 1, c.solution); record.Verdict != verdict.AC || warnings(record) != c.warning {
			t.Errorf("%s: %s with the warnings %v", name, record.Verdict, record.Warnings)
		}
	}
}

func TestAFailureThatOnlyABulkFileHoldsIsStillAVerdict(t *testing.T) {
	rare := fixedPlan()[slices.IndexFunc(fixedPlan(), func(f *plan.File) bool { return f.Name == "every-tiny-3" })].Dungeons[1234]
	holdsIt := func(test *verdict.Test, _ float64) bool { return slices.ContainsFunc(test.Dungeons, rare.Equal) }
	for want, solution := range map[verdict.Verdict]flawed{
		verdict.RE: stopsIf(verdict.RE, holdsIt), verdict.TLE: stopsIf(verdict.TLE, holdsIt),
		verdict.WA: func(test *verdict.Test, _ float64, out *verdict.Outcome) {
			if i := slices.IndexFunc(test.Dungeons, rare.Equal); i >= 0 {
				out.Stdout = verdict.NewTest(test.Dungeons[:i]...).Expected
			}
		},
	} {
		if record := check(t, 2, solution); record.Verdict != want || record.Counterexample.Input != rare.String() {
			t.Errorf("got %s on %+v, want %s", record.Verdict, record.Counterexample, want)
		}
	}
}

func TestASlowSetupThinsTheTinyDungeonsAndSaysSo(t *testing.T) {
	costs := func(start, warmUp, each time.Duration) flawed {
		return func(test *verdict.Test, _ float64, out *verdict.Outcome) {
			count := time.Duration(len(test.Dungeons))
			out.CPU = start + warmUp*min(count, 100) + each*count
		}
	}
	if slow := check(t, 2, costs(0, 0, 5*time.Millisecond)); warnings(slow) != "slow-setup" || slow.Dungeons < 1000 || slow.Dungeons > 3000 {
		t.Errorf("%d dungeons with the warnings %v", slow.Dungeons, slow.Warnings)
	}
	if jvm := check(t, 2, costs(time.Second, 2*time.Millisecond, 0)); warnings(jvm) != "" || jvm.Dungeons < 21_000 {
		t.Errorf("a runtime that warms up got %d dungeons with the warnings %v", jvm.Dungeons, jvm.Warnings)
	}
}

func TestAFailureThatDoesNotRepeatIsCounted(t *testing.T) {
	var runs atomic.Int32
	record := check(t, 1, stopsIf(verdict.RE, func(test *verdict.Test, _ float64) bool {
		return bytes.Equal(test.Input, fixedPlan()[0].Input) && runs.Add(1)%2 == 1
	}))
	if record.Verdict != verdict.RE || warnings(record) != "flaky" || !strings.Contains(record.Warnings[0].Text, "5 of 10 runs") {
		t.Errorf("%s with the warnings %v", record.Verdict, record.Warnings)
	}
}

func TestASteadyFailureReplacesAFlakyOne(t *testing.T) {
	var runs atomic.Int32
	record := check(t, 1, flawed(func(test *verdict.Test, slack float64, out *verdict.Outcome) {
		if wrongAt87(test, slack, out); bytes.Equal(test.Input, fixedPlan()[0].Input) && runs.Add(1)%2 == 1 {
			out.Stopped = verdict.RE
		}
	}))
	if record.Verdict != verdict.WA || warnings(record) != "flaky" || !strings.Contains(record.Counterexample.Got, " 78 ") {
		t.Errorf("%s with the warnings %v", record.Verdict, record.Warnings)
	}
}

func wrongAt87(_ *verdict.Test, _ float64, out *verdict.Outcome) {
	out.Stdout = bytes.ReplaceAll(out.Stdout, []byte(" 87 "), []byte(" 78 "))
}

func TestAWrongAnswerOutranksAnEarlierPresentationError(t *testing.T) {
	spaced := func(_ *verdict.Test, _ float64, out *verdict.Outcome) {
		out.Stdout = append([]byte(" "), out.Stdout...)
	}
	both := func(test *verdict.Test, slack float64, out *verdict.Outcome) {
		spaced(test, slack, out)
		wrongAt87(test, slack, out)
	}
	if alone, together := check(t, 2, spaced).Verdict, check(t, 2, both).Verdict; alone != verdict.PE || together != verdict.WA {
		t.Errorf("got %s and %s, want PE and WA", alone, together)
	}
}

func TestTheResultDoesNotDependOnJobs(t *testing.T) {
	one, many := check(t, 1, wrongAt87), check(t, 7, wrongAt87)
	if !reflect.DeepEqual(one, many) {
		t.Errorf("one job: %+v\nseven: %+v", one, many)
	}
}

func TestAWrongExpectedAnswerAccusesNobody(t *testing.T) {
	corrupted := plan.Sample()
	corrupted.Answers[0], corrupted.Expected = 12, []byte("Escaped in 12 minute(s).\nTrapped!\n")
	record, err := findAndShrink(t.Context(), &Judge{Solution: flawed(wrongAt87)}, []*plan.File{corrupted})
	if err == nil || !strings.Contains(err.Error(), "a bug in dungeonfuzz") || record.Failed() {
		t.Errorf("got %s, %v", record.Verdict, err)
	}
}

func TestAnInterruptKeepsTheFailureFoundSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	j := &Judge{Solution: flawed(wrongAt87), ShrinkTime: time.Hour, Progress: func(stage string, _ float64) {
		if stage == "shrinking" {
			cancel()
		}
	}}
	record, err := findAndShrink(ctx, j, fixedPlan())
	if err != nil || record.Verdict != verdict.WA || !strings.Contains(record.Counterexample.Got, " 78 ") || record.Cause() != "" {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestABudgetGoesOnWithFreshFiles(t *testing.T) {
	failsWhenLarge := stopsIf(verdict.RE, func(test *verdict.Test, _ float64) bool { return test.Dungeons[0].Size().Cells() == 27_000 })
	record, err := findAndShrink(t.Context(), &Judge{Solution: failsWhenLarge, Budget: time.Hour}, []*plan.File{plan.Sample()})
	if err != nil || record.Verdict != verdict.RE || !strings.HasPrefix(record.Counterexample.FoundIn, "fresh-") {
		t.Errorf("got %s, %v", record.Verdict, err)
	}
}

func ownTest(name string, count int, d *dungeon.Dungeon) *plan.File {
	return &plan.File{Test: verdict.NewTest(slices.Repeat([]*dungeon.Dungeon{d}, count)...), Name: name, Own: true}
}

func TestOwnTestsCountWholeAndAreAllListed(t *testing.T) {
	d := plan.Sample().Dungeons[1]
	files := []*plan.File{ownTest("few", 3, d), ownTest("many", 150, d), ownTest("slow", 200, d), ownTest("last", 1, d), plan.Sample()}
	record, err := findAndShrink(t.Context(), &Judge{Jobs: 2, Solution: flawed(func(test *verdict.Test, slack float64, out *verdict.Outcome) {
		out.CPU = time.Duration(len(test.Dungeons)) * time.Millisecond
		if float64(len(test.Dungeons)) > 160*slack {
			out.Stopped = verdict.TLE
		} else if len(test.Dungeons) > 105 {
			out.Stdout = verdict.NewTest(test.Dungeons[:105]...).Expected
		}
	})}, files)
	want := []result.TestResult{
		{Name: "few", Verdict: verdict.AC, CPUMillis: 3}, {Name: "many", Verdict: verdict.WA, CPUMillis: 150},
		{Name: "slow", Verdict: verdict.TLE, CPUMillis: 200}, {Name: "last", Verdict: verdict.AC, CPUMillis: 1},
	}
	if err != nil || record.Verdict != verdict.WA || record.Counterexample.FoundIn != "many" || record.Files != 4 || !slices.Equal(record.Tests, want) {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	_, err := findAndShrink(t.Context(), &Judge{Jobs: 2, Solution: flawed(func(*verdict.Test, float64, *verdict.Outcome) { panic("oops") })}, fixedPlan())
	if err == nil || !strings.Contains(err.Error(), "a bug in dungeonfuzz, not in the solution: oops") {
		t.Errorf("got %v", err)
	}
}

func TestAOneDungeonJudgeShowsOneDungeonInItsOwnLayout(t *testing.T) {
	luogu := problem.Builtin("luogu")
	trapped := stopsIf(verdict.RE, func(test *verdict.Test, _ float64) bool { return slices.Contains(test.Answers, dungeon.Trapped) })
	for shrinkTime, want := range map[time.Duration]string{0: "1 3 3\nS##\n#E#\n###\n", time.Hour: "1 1 3\nS#E\n"} {
		record, err := findAndShrink(t.Context(), &Judge{Solution: trapped, Problem: luogu, ShrinkTime: shrinkTime}, []*plan.File{{Test: verdict.TestOf(luogu, plan.Sample().Dungeons...)}})
		if err != nil || record.Counterexample.Input != want {
			t.Errorf("got %+v, %v", record.Counterexample, err)
		}
	}
}

func findAndShrink(ctx context.Context, j *Judge, files []*plan.File) (*result.Record, error) {
	record, _, err := j.Examine(ctx, files)
	return record, err
}
