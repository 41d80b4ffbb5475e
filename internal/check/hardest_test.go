package check

import (
	"bytes"
	"context"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// slowOnRock takes 100 ms to start, and 10 ms for each cell of rock.
type slowOnRock struct{}

func (slowOnRock) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	return verdict.Outcome{CPU: time.Duration(100+10*bytes.Count(input, []byte("#"))) * time.Millisecond}, nil
}

func TestAHarderTestRepeatsTheCostliestDungeon(t *testing.T) {
	sample := plan.Sample()
	s := &score.Solution{
		Record: &result.Record{Counterexample: &result.Counterexample{Input: "1 1 3\nS#E\n\n0 0 0\n"}},
		Runs:   []score.Run{{TestResult: result.TestResult{CPUMillis: 600}}},
	}
	test, err := harderTest(t.Context(), slowOnRock{}, s, []*plan.File{sample})
	if err != nil || len(test.Dungeons) != 10 || test.Dungeons[9] != sample.Dungeons[0] {
		t.Fatalf("got %v, %v", test, err)
	}
	run, _ := test.Try(t.Context(), slowOnRock{}, 1)
	s.Runs[0].CPUMillis = run.CPU.Milliseconds()
	if test, err = harderTest(t.Context(), slowOnRock{}, s, []*plan.File{{Test: test}}); test != nil || err != nil {
		t.Errorf("the hardest test gave way to %v, %v", test, err)
	}
}
