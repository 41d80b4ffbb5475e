package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A student's solution is given the right answers, and spoils them.
type student func(test *verdict.Test) verdict.Outcome

func (s student) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	if string(input) == "0 0 0\n" {
		return s(verdict.NewTest()), nil
	}
	file, err := dungeon.Parse(input)
	if err != nil {
		return verdict.Outcome{Stopped: verdict.RE}, nil //nolint:nilerr // a probe has changed the layout
	}
	return s(verdict.NewTest(file...)), nil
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

// firstOnly answers one dungeon of a file, in the given time if that is of full size.
func firstOnly(cpu time.Duration) student {
	return func(test *verdict.Test) (outcome verdict.Outcome) {
		for _, d := range test.Dungeons[:min(len(test.Dungeons), 1)] {
			outcome.Stdout = test.With(d).Expected
			outcome.CPU, outcome.TimeLimit = cpu*time.Duration(d.Size().Cells())/27000, time.Second
		}
		return outcome
	}
}

// noBlankLines is a student's solution that crashes on a blank line.
type noBlankLines struct{ student }

func (s noBlankLines) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	if bytes.Contains(input, []byte("\n\n")) {
		return verdict.Outcome{Stopped: verdict.RE}, nil
	}
	return s.student.Run(ctx, input, slack)
}

// pointsOf returns the points for wording, small, several, full size and speed.
func pointsOf(t *testing.T, j *judge.Judge, files []*plan.File) string {
	t.Helper()
	record, failure, err := j.Examine(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	mark(t.Context(), j, files, failure, record)
	points, sum := []int{}, 0
	for _, group := range record.Groups {
		points, sum = append(points, group.Points), sum+group.Points
	}
	if record.Points == nil || *record.Points != sum {
		t.Errorf("the total is not that of %v: %v", points, record.Warnings)
	}
	return fmt.Sprint(points)
}

func TestOneMistakeCostsItsOwnGroup(t *testing.T) {
	kept := []string{"sample", "small-sequences", "near-misses", "medium-mix", "thin", "sides", "boundaries", "lures", "large-lures", "any-size", "longest", "ten-full-size"}
	files := slices.DeleteFunc(judge.Sites[0].Plan(1), func(f *plan.File) bool {
		return len(f.Dungeons) > plan.JudgeDungeons || !testenv.Thorough() && !slices.Contains(kept, f.Name)
	})
	smallInfinity := trappedIf(func(_ int, _ *dungeon.Dungeon, a dungeon.Answer) bool { return a > 1000 })
	pastTheEnd := student(func(test *verdict.Test) verdict.Outcome {
		return verdict.Outcome{Stdout: append(test.Expected, "Trapped!\n"...), Stopped: verdict.RE}
	})
	for name, c := range map[string]struct {
		solution verdict.Solution
		want     string
	}{
		"right":                     {misspelling("", ""), "[10 30 20 25 15]"},
		"no full stop":              {misspelling(".", ""), "[0 30 20 25 15]"},
		"unrecognisable":            {misspelling("Escaped", "Esacped"), "[0 30 20 25 15]"},
		"blank lines":               {misspelling("T", "\nT"), "[0 30 20 25 15]"},
		"singular":                  {misspelling(" 1 minute(s)", " 1 minute"), "[0 30 20 25 15]"},
		"state left over":           {trappedIf(func(i int, _ *dungeon.Dungeon, _ dungeon.Answer) bool { return i > 0 }), "[10 30 0 25 15]"},
		"small infinity":            {smallInfinity, "[10 30 20 12 15]"},
		"a rare slip":               {trappedIf(func(_ int, _ *dungeon.Dungeon, a dungeon.Answer) bool { return a == 5 }), "[10 15 0 12 15]"},
		"always trapped":            {trappedIf(func(int, *dungeon.Dungeon, dungeon.Answer) bool { return true }), "[10 0 0 0 0]"},
		"always Traped":             {printing(func(int, *dungeon.Dungeon, dungeon.Answer) string { return "Traped!" }), "[0 0 0 0 0]"},
		"only the first":            {firstOnly(time.Millisecond), "[10 30 0 25 15]"},
		"only the first, slowly":    {firstOnly(500 * time.Millisecond), "[10 30 0 25 0]"},
		"silent":                    {student(func(*verdict.Test) verdict.Outcome { return verdict.Outcome{} }), "[0 0 0 0 0]"},
		"unread blank line":         {noBlankLines{misspelling("", "")}, "[10 30 0 25 15]"},
		"that and no full stop":     {noBlankLines{misspelling(".", "")}, "[0 30 0 25 15]"},
		"no stop at 0 0 0":          {pastTheEnd, "[10 30 0 25 15]"},
		"that and a small infinity": {noBlankLines{smallInfinity}, "[10 30 0 12 15]"},
		"the sample's output":       {student(func(*verdict.Test) verdict.Outcome { return verdict.Outcome{Stdout: plan.Sample().Expected} }), "[10 0 0 0 0]"},
		"slow on a full file": {student(func(test *verdict.Test) verdict.Outcome {
			if len(test.Input) > 100_000 {
				return verdict.Outcome{Stopped: verdict.TLE}
			}
			return verdict.Outcome{Stdout: test.Expected}
		}), "[10 30 20 25 0]"},
	} {
		if got := pointsOf(t, &judge.Judge{Solution: c.solution}, files); got != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

// A solver prints the right output of any problem, and then spoils it.
type solver struct {
	*problem.Problem
	spoil func(test *verdict.Test) []byte
}

func (s solver) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	test, err := verdict.ReadTest(s.Problem, string(input))
	if err != nil {
		return verdict.Outcome{}, err
	}
	return verdict.Outcome{Stdout: s.spoil(test)}, nil
}

func TestOtherProblemsAreMarkedInTheirOwnWords(t *testing.T) {
	for _, name := range testenv.Effort([]string{"swea5105"}, problem.Names()) {
		p := problem.Builtin(name)
		files := plan.For(p, 1)
		for want, spoil := range map[string]func(*verdict.Test) []byte{
			"[0 30 20 25 15]": func(test *verdict.Test) []byte { return bytes.ReplaceAll(test.Expected, []byte("\n"), []byte(" ;\n")) },
			"[10 30 20 0 0]": func(test *verdict.Test) []byte {
				if isSmall(test) {
					return test.Expected
				}
				return nil
			},
		} {
			if got := pointsOf(t, &judge.Judge{Solution: solver{p, spoil}, Problem: p}, files); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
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
