package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// timedRuns is right on the sample, and takes the given times in turn under a limit of a second.
type timedRuns []time.Duration

func (r *timedRuns) Run(_ context.Context, _ []byte, slack float64) (verdict.Outcome, error) {
	cpu, limit := (*r)[0], time.Duration(slack*float64(time.Second))
	if *r = (*r)[1:]; cpu > limit {
		return verdict.Outcome{CPU: limit, Stopped: verdict.TLE}, nil
	}
	return verdict.Outcome{CPU: cpu, Stdout: plan.Sample().Expected}, nil
}

func TestStoppedRunsAreRepeatedUntilOneIsStoppedAgain(t *testing.T) {
	const ms, forever = time.Millisecond, time.Hour
	tests := slices.Repeat([]*plan.File{plan.Sample()}, 5)
	// The first test is quick, the second was only unlucky, the third is slow, and the last two never end.
	j := &judge.Judge{Jobs: 1, Solution: &timedRuns{5 * ms, 1100 * ms, 1500 * ms, forever, forever, 900 * ms, 1500 * ms, forever}}
	s := &score.Solution{Record: &result.Record{TimeLimitMillis: 1000}}
	if err := errors.Join(runNewTests(t.Context(), j, s, tests), repeatStoppedRuns(t.Context(), j, s, tests, 2)); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, run := range s.Runs {
		got = append(got, fmt.Sprint(run.Verdict, " ", run.Untimed, " ", run.CPUMillis))
	}
	if want := []string{"AC AC 5", "AC AC 900", "TLE AC 1500", "TLE TLE 2000", "TLE TLE 1000"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlySpacingBetweenWordsLeavesTheSameWords(t *testing.T) {
	sample := plan.Sample()
	for output, want := range map[string]bool{
		"Escaped in 11 minute(s).\n\nTrapped!": true, "Escaped in 11 minute(s).Trapped!": false, "Trapped!\nTrapped!\n": false,
	} {
		if got := crossTableRun(sample, sample.Judge(verdict.Outcome{Stdout: []byte(output)})).SameWords; got != want {
			t.Errorf("%q: got %v", output, got)
		}
	}
}
