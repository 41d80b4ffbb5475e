package score

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func solution(onPlan verdict.Verdict, millis int64, onTests ...verdict.Verdict) *Solution {
	s := &Solution{Name: "a.cpp", Record: &result.Record{Verdict: onPlan}}
	if onPlan != verdict.AC {
		s.Record.Counterexample = &result.Counterexample{Input: "small"}
	}
	for i, v := range onTests {
		s.Runs = append(s.Runs, Run{TestResult: result.TestResult{Name: string(rune('1' + i)), Verdict: v, CPUMillis: millis}, Untimed: v})
	}
	return s
}

func TestRedundantTestsCanAllGo(t *testing.T) {
	const ac, wa = verdict.AC, verdict.WA
	sample := plan.Sample().Test
	tests := []*plan.File{
		{Test: sample, Name: "1"}, {Test: sample, Name: "2"}, {Test: sample, Name: "3"}, {Test: sample, Name: "4"},
		{Test: verdict.NewTest(slices.Collect(gen.Exhaustive(2))...), Name: "5"}, // rejects no solution, but more models
	}
	card := NewCard(problem.Default())
	card.AddWithSolutions(tests, []*Solution{solution(wa, 1, wa, wa, ac, ac, ac), solution(wa, 1, ac, wa, ac, ac, ac), solution(wa, 1, ac, ac, ac, wa, ac)})
	if want := []string{"1", "3"}; !slices.Equal(card.Redundant, want) {
		t.Errorf("got %v, want %v", card.Redundant, want)
	}
}

func TestOnlyASolutionThatGetsThroughHasACounterexample(t *testing.T) {
	for start, s := range map[string]*Solution{
		`{"solution":"a.cpp","verdict":"WA","failed_by":["2"]`: solution(verdict.WA, 1, verdict.AC, verdict.RE),
		`{"solution":"a.cpp","verdict":"WA","failed_by":[]`:    solution(verdict.WA, 1, verdict.AC),
	} {
		text, err := json.Marshal(s)
		if !strings.HasPrefix(string(text), start) || strings.Contains(string(text), "small") != strings.HasSuffix(start, "[]") {
			t.Errorf("got %s, %v", text, err)
		}
	}
}

func TestTheSuggestedLimitKeepsBothMargins(t *testing.T) {
	for _, c := range []struct {
		right    int64
		slow     []int64
		want     int64
		tooClose int
	}{
		{right: 0, want: 1000},
		{right: 1700, slow: []int64{6000}, want: 4000},
		{right: 1700, slow: []int64{5400}, want: 3600},
		{right: 20, slow: []int64{2000, 700}, want: 400},
		{right: 300, slow: []int64{800, 2000}, want: 1000, tooClose: 1},
	} {
		solutions := []*Solution{solution(verdict.AC, c.right, verdict.AC), solution(verdict.WA, 9000, verdict.AC)}
		for _, millis := range c.slow {
			solutions = append(solutions, solution(verdict.TLE, millis, verdict.AC))
		}
		if got := SuggestTimeLimit(solutions); got.Millis != c.want || len(got.TooClose) != c.tooClose {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
	if got := SuggestTimeLimit([]*Solution{solution(verdict.AC, 1, verdict.WA)}); got != nil {
		t.Errorf("with no right solution, got %+v", got)
	}
}
