package diagnose

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// edited is the lab of a right program whose outcome is then changed.
func edited(t *testing.T, p *problem.Problem, edit func(dungeons int, out *verdict.Outcome), file ...cave) *lab {
	right := &fake{problem: p}
	return labOf(t, scripted(func(input string, slack float64) verdict.Outcome {
		out, _ := right.Run(t.Context(), []byte(input), slack)
		edit(strings.Count(string(out.Stdout), "\n"), &out)
		return out
	}), verdict.TestOf(p, file...))
}

func TestAFaultAfterTheLastAnswerMustShowOnOtherFiles(t *testing.T) {
	crash := func(out *verdict.Outcome) { out.Stopped = verdict.RE }
	oneMore := func(out *verdict.Outcome) { out.Stdout = dungeon.Trapped.AppendLine(out.Stdout) }
	for _, c := range []struct {
		problem *problem.Problem
		fault   func(*verdict.Outcome)
		unless  int // the number of dungeons in a file that it gets through
		want    string
	}{
		{problem.Default(), crash, -1, `bad-ending … as it does on "0 0 0" alone`},
		{problem.Default(), crash, 0, ""},
		{problem.Default(), oneMore, -1, "answers-the-zeros"},
		{problem.Default(), oneMore, 0, ""},
		{problem.Default(), oneMore, 2, ""},
		{flat(9, ""), crash, -1, "bad-ending … here and on the sample"},
		{flat(9, ""), crash, 2, ""},
	} {
		says(t, probeEnding(edited(t, c.problem, func(dungeons int, out *verdict.Outcome) {
			if dungeons != c.unless {
				c.fault(out)
			}
		}, drawn("SE"))), c.want)
	}
}

func TestAProgramThatEndsEarlyIsToldByWhatEndsIt(t *testing.T) {
	after := func(ends func(cave) bool) fault {
		return when(func(t turn) bool { return len(t.earlier) > 0 && ends(t.earlier[0]) }, garbled)
	}
	trapped := func(d cave) bool { return newTrial(d).isTrapped() }
	says(t, probeFirstOnly(afterSoMany(1, garbled).lab(t, rows(2)...)), "first-only")
	says(t, probeFirstOnly(after(trapped).lab(t, drawn("S#E"), drawn("SE"))), `once it has printed "Trapped!"`)
	says(t, probeFirstOnly(after(func(d cave) bool { return !trapped(d) }).lab(t, rows(2)...)), "once it has printed an escape")
	says(t, probeFirstOnly(afterSoMany(2, garbled).lab(t, rows(3)...)), "")
}
