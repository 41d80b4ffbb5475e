package diagnose

import (
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// rows returns corridors whose answers are 1, 2 and so on.
func rows(count int) (file []cave) {
	for i := range count {
		file = append(file, hall(1, 1, i+2))
	}
	return file
}

func TestALabBreaksOneRunAfterItsBudgetIsPassed(t *testing.T) {
	l := (&fake{start: 10 * ms}).lab(t, drawn("SE"))
	l.budget = 20 * ms
	var broken []bool
	for range 4 {
		l.try(l.test, 1)
		broken = append(broken, l.broken)
	}
	same(t, broken, []bool{false, false, false, true})
}

func TestSmallInputsGetAShareOfTheLimitThatFollowsTheFailingRun(t *testing.T) {
	for want, outcome := range map[float64]verdict.Outcome{
		0.15: {Stopped: verdict.MLE, TimeLimit: time.Second},
		0.25: {CPU: 10 * ms, TimeLimit: time.Second},
		0.3:  {CPU: 10 * ms},
		0.5:  {CPU: 100 * ms, TimeLimit: time.Second},
	} {
		l := lab{run: verdict.Result{Outcome: outcome, Verdict: outcome.Stopped}}
		same(t, l.quickSlack(), want)
	}
}

func TestQuickRunsEndAfterFourTimeoutsOrSixSeconds(t *testing.T) {
	for runs, program := range map[int]*fake{4: {fault: always(unknown)}, 12: {start: 500 * ms}, 20: {}} {
		l := program.lab(t, drawn("SE"))
		for range 20 {
			l.tryQuickly(drawn("SE"))
		}
		same(t, len(program.files), runs)
	}
}

func TestASlowProgramIsStartedLessOften(t *testing.T) {
	for cpu, want := range map[time.Duration]int{0: 200, 2 * ms: 200, 10 * ms: 40, time.Second: 12} {
		l := lab{run: verdict.Result{Outcome: verdict.Outcome{CPU: cpu}}}
		same(t, l.affordableRuns(12), want)
	}
}

func TestBisectionFindsEveryThresholdInFourRuns(t *testing.T) {
	for first := 2; first <= 17; first++ {
		program := &fake{fault: when(func(t turn) bool { return int(t.right) >= first }, 0)}
		got := program.lab(t, drawn("SE")).firstFailing(1, 17, func(n int) []cave { return []cave{hall(1, 1, n+1)} })
		same(t, []int{got, len(program.files)}, []int{first, 4})
	}
}

func TestASmallFailureHasOneDungeonOfAtMost200OpenCells(t *testing.T) {
	same(t, always(0).lab(t, hall(2, 10, 10)).isSmallFailure(), true)
	same(t, always(0).lab(t, hall(3, 7, 10)).isSmallFailure(), false)
	same(t, always(0).lab(t, rows(2)...).isSmallFailure(), false)
	same(t, always(unknown).lab(t, drawn("SE")).isSmallFailure(), false)
}

func TestWhatStandsInForAnAnswerIsNoAnswer(t *testing.T) {
	marks := []answer{unknown, garbled, crashed, problem.Nonsense, dungeon.Trapped, 0}
	same(t, slices.Compact(slices.Sorted(slices.Values(marks))), marks)
	for _, got := range []answer{unknown, garbled, crashed, dungeon.Trapped, 7} {
		l := when(func(t turn) bool { return t.right == 2 }, got).lab(t, drawn("SE"))
		same(t, int(l.answerAfter(rows(2)...)), int(got))
	}
}

func TestBatchesShrinkAtAFailureAndGrowAgain(t *testing.T) {
	third := func(t turn) bool { return t.right == 3 }
	for _, c := range []struct {
		program fake
		third   answer
		sizes   []int
	}{
		{fake{}, 3, []int{24}},
		{fake{fault: when(third, crashed)}, crashed, []int{24, 21}},
		{fake{fault: when(third, crashed), buffered: true}, crashed, []int{24, 3, 1, 4, 1, 4, 1, 2, 8, 11}},
		{fake{fault: when(third, garbled)}, garbled, []int{24, 3, 1, 4, 1, 4, 1, 1, 4, 16}},
	} {
		l := c.program.lab(t, drawn("SE"))
		want := l.test.With(rows(24)...).Answers
		want[2] = c.third
		if got := l.answersTogether(rows(24)); !slices.Equal(got, want) {
			t.Errorf("got %d, want %d", got, want)
		}
		same(t, c.program.sizes(), c.sizes)
	}
}

func TestAnExperimentIsGivenUpWhenItIsHopelessOrTooCostly(t *testing.T) {
	for _, c := range []struct {
		program        fake
		answered, runs int
	}{
		{fake{fault: always(garbled)}, 6, 8},
		{fake{fault: always(unknown)}, 0, 1},
		// Each run gets through two dungeons, or through one.
		{fake{fault: when(func(t turn) bool { return len(t.earlier) == 1 }, crashed), start: 100 * ms}, 24, 12},
		{fake{problem: problem.Builtin("luogu"), start: 100 * ms}, 36, 36},
	} {
		got := c.program.lab(t, drawn("SE")).answersTogether(copies(drawn("SE"), 50))
		same(t, []int{len(got), slices.Index(got, unknown), len(c.program.files)}, []int{50, c.answered, c.runs})
	}
}

func TestSomeWrongAnswersOfEachKindAreRepeatedAlone(t *testing.T) {
	// At 20 ms a run, two repeats are affordable. A kind that is new gets one anyway.
	for _, c := range []struct {
		file []cave
		want []cave // the repeats
	}{
		{rows(9), []cave{hall(1, 1, 10), hall(1, 1, 9), hall(1, 1, 5)}},
		{rows(3), []cave{hall(1, 1, 4), hall(1, 1, 3)}},
		{append([]cave{drawn("SE"), drawn("S#E")}, rows(3)...), []cave{hall(1, 1, 4), hall(1, 1, 3), drawn("S#E")}},
		{rows(1), nil},
	} {
		program := &fake{fault: always(5), start: 20 * ms}
		l := program.lab(t, drawn("SE"))
		same(t, l.answers(c.file...), slices.Repeat([]answer{5}, len(c.file)))
		same(t, slices.Concat(program.files[1:]...), c.want)
		same(t, l.carriesState, false)
	}
}

func TestAnswersThatDependOnEarlierDungeonsAreAllRepeatedWhileRunsLast(t *testing.T) {
	l := (&fake{fault: when(func(t turn) bool { return len(t.earlier) > 0 }, 0), start: 20 * ms}).lab(t, drawn("SE"))
	same(t, l.allRight(rows(2)...), false)
	want := slices.Concat([]answer{1, unknown, unknown, unknown}, slices.Repeat([]answer{1}, largestExperiment))
	same(t, slices.Equal(l.answers(copies(drawn("SE"), 40)...), want), true)
	same(t, l.carriesState, true)
	same(t, l.allRight(rows(2)...), true)
}

func TestAProbeThatNeedsAnIllegalInputSaysNothing(t *testing.T) {
	program := &fake{problem: flat(9, "")}
	l := program.lab(t, drawn("SE"))
	says(t, l.first(func(l *lab) Findings {
		same(t, l.answers(hall(2, 2, 2))[0] == unknown, true)
		return fact("levels", "")
	}), "")
	says(t, l.first(func(*lab) Findings { return fact("next", "") }), "next")
	same(t, len(program.files), 0)
}

func TestTheTimeForProbesIsTheCPUTimeOfTheirRuns(t *testing.T) {
	silent := scripted(func(string, float64) verdict.Outcome { return verdict.Outcome{CPU: time.Hour} })
	l := labOf(t, silent, verdict.NewTest(drawn("SE")))
	for limit, want := range map[time.Duration]string{0: "no-output", 99 * time.Hour: "no-output", time.Hour: ""} {
		says(t, Failure(t.Context(), silent, l.test, l.run, Options{Time: limit}), want)
	}
}
