package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A student's solution is given the right answers, and spoils them.
type student func(test *verdict.Test) verdict.Outcome

func (s student) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	file, err := dungeon.Parse(input)
	return s(verdict.NewTest(file...)), err
}

func printing(line func(index int, d *dungeon.Dungeon, answer dungeon.Answer) string) student {
	return func(test *verdict.Test) (outcome verdict.Outcome) {
		for i, d := range test.Dungeons {
			outcome.Stdout = append(outcome.Stdout, line(i, d, test.Answers[i])+"\n"...)
		}
		return outcome
	}
}

func misspelling(from, to string) student {
	return printing(func(_ int, _ *dungeon.Dungeon, answer dungeon.Answer) string {
		return strings.Replace(answer.String(), from, to, 1)
	})
}

func trappedIf(wrong func(index int, d *dungeon.Dungeon, answer dungeon.Answer) bool) student {
	return printing(func(index int, d *dungeon.Dungeon, answer dungeon.Answer) string {
		if wrong(index, d, answer) {
			answer = dungeon.Trapped
		}
		return answer.String()
	})
}

func TestOneMistakeCostsItsOwnGroup(t *testing.T) {
	files := slices.DeleteFunc(judge.Sites[0].Plan(1), func(f *plan.File) bool { return len(f.Dungeons) > plan.JudgeDungeons })
	for name, c := range map[string]struct {
		solution student
		want     string // the points for wording, small, several, full size and speed
	}{
		"right":               {misspelling("", ""), "[10 30 20 25 15]"},
		"no full stop":        {misspelling(".", ""), "[0 30 20 25 15]"},
		"unrecognisable":      {misspelling("Escaped", "Esacped"), "[0 30 20 25 15]"},
		"blank lines":         {misspelling("T", "\nT"), "[0 30 20 25 15]"},
		"singular":            {misspelling(" 1 minute(s)", " 1 minute"), "[0 30 20 25 15]"},
		"state left over":     {trappedIf(func(i int, _ *dungeon.Dungeon, _ dungeon.Answer) bool { return i > 0 }), "[10 30 0 25 15]"},
		"small infinity":      {trappedIf(func(_ int, _ *dungeon.Dungeon, a dungeon.Answer) bool { return a > 1000 }), "[10 30 20 12 15]"},
		"a rare slip":         {trappedIf(func(_ int, _ *dungeon.Dungeon, a dungeon.Answer) bool { return a == 5 }), "[10 15 0 12 15]"},
		"always trapped":      {trappedIf(func(int, *dungeon.Dungeon, dungeon.Answer) bool { return true }), "[0 0 0 0 0]"},
		"the sample's output": {func(*verdict.Test) verdict.Outcome { return verdict.Outcome{Stdout: plan.Sample().Expected} }, "[10 0 0 0 0]"},
		"slow on a full file": {func(test *verdict.Test) verdict.Outcome {
			if len(test.Input) > 100_000 {
				return verdict.Outcome{Stopped: verdict.TLE}
			}
			return verdict.Outcome{Stdout: test.Expected}
		}, "[10 30 20 25 0]"},
	} {
		j := &judge.Judge{Solution: c.solution}
		record, failure, err := judgeAndShrink(t.Context(), j, files)
		if err != nil {
			t.Fatal(err)
		}
		mark(t.Context(), j, files, failure, record)
		points, sum := []int{}, 0
		for _, group := range record.Groups {
			points, sum = append(points, group.Points), sum+group.Points
		}
		if fmt.Sprint(points) != c.want || *record.Points != sum {
			t.Errorf("%s: got %v, want %s", name, points, c.want)
		}
	}
}

func TestAFailureThatDoesNotShowAgainStillCostsPoints(t *testing.T) {
	record, sample := new(result.Record), plan.Sample()
	failure := &judge.Failure{Test: sample.Test, Result: verdict.Result{Verdict: verdict.WA}}
	mark(t.Context(), &judge.Judge{Solution: misspelling("", "")}, []*plan.File{sample}, failure, record)
	if *record.Points != 80 {
		t.Errorf("got %+v", record.Groups)
	}
}
