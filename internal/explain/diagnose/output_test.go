package diagnose

import (
	"bytes"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func printing(t *testing.T, p *problem.Problem, text string) *lab {
	return labOf(t, scripted(func(string, float64) verdict.Outcome { return verdict.Outcome{Stdout: []byte(text)} }), verdict.TestOf(p, drawn("SE")))
}

func TestEachFlawOfFormIsShown(t *testing.T) {
	for want, change := range map[string][2]string{
		"there is a blank line among the answers":                                  {"\nTrapped", "\n\nTrapped"},
		`no newline follows "Escaped in 11 minute(s)."`:                            {"\nTrapped", "Trapped"},
		`the spacing is not … the statement has "Escaped in x minute(s)."`:         {" in ", "  in "},
		"printed  Trapped.\n                  ^; … the statement has \"Trapped!\"": {"!", "."},
	} {
		says(t, probeForm(edited(t, problem.Default(), func(_ int, out *verdict.Outcome) {
			out.Stdout = bytes.ReplaceAll(out.Stdout, []byte(change[0]), []byte(change[1]))
		}, drawn("SE"))), want)
	}
}

func TestALineThatTheSampleDoesNotBringOutIsStillChecked(t *testing.T) {
	// Each is wrong on the sample, so that it prints there only the line that it words rightly.
	for want, c := range map[string]struct {
		onSample answer
		from, to string
	}{
		`it prints "Escaped in 2 minutes."`: {dungeon.Trapped, "(s)", "s"},
		`it prints "Trapped."`:              {5, "!", "."},
	} {
		program := &fake{problem: problem.Default(), fault: when(func(t turn) bool { return t.Size().Cells() < 100 }, c.onSample)}
		says(t, probeForm(labOf(t, scripted(func(input string, slack float64) verdict.Outcome {
			out, _ := program.Run(t.Context(), []byte(input), slack)
			return verdict.Outcome{Stdout: []byte(strings.ReplaceAll(string(out.Stdout), c.from, c.to))}
		}), verdict.TestOf(program.problem, drawn("SE")))), want)
	}
}

func TestOneLineWithTheRightNumberMayBeLuck(t *testing.T) {
	says(t, probeForm(printing(t, problem.Default(), "step 1\n")), "")
	says(t, probeForm(edited(t, problem.Default(), func(_ int, out *verdict.Outcome) {
		out.Stdout = []byte(strings.NewReplacer("Escaped in", "step", " minute(s).", "").Replace(string(out.Stdout)))
	}, drawn("SE"))), `it prints "step 1"`)
}

func TestAnExtraAnswerFollowsTheRightOne(t *testing.T) {
	says(t, probeExtraAnswer(printing(t, problem.Default(), "Escaped in 1 minute(s).\nTrapped!\n")), `another for the same dungeon: "Trapped!"`)
	says(t, probeExtraAnswer(printing(t, problem.Default(), "Trapped!\nTrapped!\n")), "")
}

func TestUnknownTextIsMetWithTheLinesThatAreAllowed(t *testing.T) {
	one, two := probeUnknownText(printing(t, problem.Default(), "hello\n")), probeUnknownText(printing(t, flat(9, ""), "hello\nagain\n"))
	says(t, one, `it prints "hello", which is neither answer … print only "Escaped in x minute(s)." or "Trapped!"`)
	says(t, two, `print only the number or "stuck"`)
	same(t, []bool{one[0].Workaround == anyWords, two[0].Workaround == nil}, []bool{true, true})
}
