package diagnose

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestEachLayoutRewritesAFileAsItsFindingSays(t *testing.T) {
	const file = "2 1 3\nS..\n\n..E\n\n0 0 0\n"
	want := []struct{ change, file string }{
		{"after the last level", "2 1 3\nS..\n\n..E\n0 0 0\n"},
		{"the blank lines are taken out", "2 1 3\nS..\n..E\n0 0 0\n"},
		{"between levels", "2 1 3\nS..\n..E\n\n0 0 0\n"},
		{"the newlines before the rows", "2 1 3S....E\n\n0 0 0\n"},
		{"the number of dungeons", "1\n" + file},
		{"as L C R,", "2 3 1" + file[5:]},
		{"as R L C,", "1 2 3" + file[5:]},
		{"as R C L,", "1 3 2" + file[5:]},
		{"as C L R,", "3 2 1" + file[5:]},
		{"as C R L,", "3 1 2" + file[5:]},
	}
	for i, v := range (space{problem.Default()}).layouts() {
		says(t, v.findings, want[i].change)
		same(t, string(v.workaround().rewrite([]byte(file))), want[i].file)
	}
}

func TestTheEasyDungeonsDifferInMoveAndLength(t *testing.T) {
	for i, end := range []dungeon.Point{point(3, 1, 1), point(1, 4, 1), point(1, 1, 5)} {
		same(t, easyDungeons()[i].Exit(), end)
	}
}

// reading is a program that gets its dungeons from what undo makes of its input. It is wrong on those with the listed answers.
func reading(undo func(string) string, wrongOn ...answer) scripted {
	return func(input string, _ float64) (out verdict.Outcome) {
		file, err := problem.Default().ReadExact(strings.NewReader(undo(input)))
		if err != nil {
			return verdict.Outcome{Stopped: verdict.RE}
		}
		for _, right := range verdict.NewTest().Part(file...).Answers {
			if slices.Contains(wrongOn, right) {
				right = dungeon.Trapped
			}
			out.Stdout = right.AppendLine(out.Stdout)
		}
		return out
	}
}

func TestALayoutMustGainTwoEasyDungeonsAndAnOrderAllThree(t *testing.T) {
	skipsCount := func(input string) string { _, rest, _ := strings.Cut(input, "\n"); return rest }
	header := regexp.MustCompile(`(\d+) (\d+) (\d+)`)
	swapsSides := func(input string) string { return header.ReplaceAllString(input, "$1 $3 $2") }
	// This one also reads the first easy dungeon as it is.
	lucky := func(input string) string {
		if strings.HasPrefix(input, "6 4 5") {
			return input
		}
		return skipsCount(input)
	}
	for _, c := range []struct {
		program scripted
		want    string
	}{
		{reading(skipsCount), "expects-a-count"},
		{reading(skipsCount, 2), "expects-a-count"},
		{reading(skipsCount, 2, 3), ""},
		{reading(lucky), "expects-a-count"},
		{reading(lucky, 4), ""},
		{reading(swapsSides), "header-order … it takes the sides to be L C R"},
		{reading(swapsSides, 3), ""},
	} {
		l := labOf(t, c.program, verdict.TestOf(problem.Default(), drawn("S.E")))
		says(t, probeLayout(l), c.want)
		if w := Misreading(t.Context(), c.program, l.test, l.run); (w != nil) != (c.want != "") {
			t.Errorf("want %q; the workaround is %v", c.want, w)
		}
	}
}

func TestAProgramThatHangsGetsLittleMoreTimeForALayoutThanToStart(t *testing.T) {
	for _, c := range []struct {
		bare  verdict.Outcome // on a file without dungeons
		slack float64
	}{
		{verdict.Outcome{CPU: 10 * ms, TimeLimit: time.Second}, 0.04},
		{verdict.Outcome{}, 0.075},
		{verdict.Outcome{Stopped: verdict.TLE, TimeLimit: time.Second}, 0.075},
	} {
		var last float64
		hangs := scripted(func(input string, slack float64) verdict.Outcome {
			if last = slack; input == "0 0 0\n" {
				return c.bare
			}
			return verdict.Outcome{Stopped: verdict.TLE}
		})
		says(t, probeLayout(labOf(t, hangs, verdict.TestOf(problem.Default(), drawn("SE")))), "")
		same(t, last, c.slack)
	}
}
