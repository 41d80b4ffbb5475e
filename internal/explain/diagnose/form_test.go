package diagnose_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// The sample's answers are 11 and Trapped, which is -1. Nonsense is -2.
func TestAnOutputIsTakenApartIntoAnswersAndFlaws(t *testing.T) {
	const escaped, trapped = "Escaped in 11 minute(s).\n", "Trapped!\n"
	for stdout, want := range map[string]string{
		escaped + trapped:                     "[11 -1]",
		trapped + "Escaped in 3 minute(s).\n": "[-1 3]",
		"Escaped in 11 minutes\n" + trapped:   "[11 -1] wording",
		"Escaped in 12 minutes\ntrapped\n":    "[12 -1] wording wording",
		"11\nno\n":                            "[11 -1] wording wording",
		"12\n" + trapped:                      "[-2 -1]",
		"here\n" + escaped:                    "[11] debug-output",
		"1 2 3\n" + escaped + "x\n" + trapped: "[11 -1] debug-output",
		"Case 1: " + escaped + trapped:        "[11 -1] debug-output",
		escaped + "\n" + trapped:              "[11 -1] whitespace",
		"Escaped in 11 minute(s).Trapped!":    "[11 -1] whitespace",
		"0\n" + trapped + trapped:             "[-1 -1] debug-output",
		"x\nEscaped in 3 minute(s).\n":        "[3] debug-output",
		"hello\nhello\n":                      "[]",
		"":                                    "[]",
	} {
		output := diagnose.ReadOutput(plan.Sample().Test, []byte(stdout))
		got := fmt.Sprintf("%d", output.Answers)
		for _, flaw := range output.Flaws {
			got += " " + string(flaw.Mistake)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", stdout, got, want)
		}
	}
}

func TestAWrongCaseNumberIsNoWrongWordAndNoWrongAnswerIsAdvised(t *testing.T) {
	p, err := problem.Parse("rooms", []byte(`name = "Rooms"
rows = [1, 9]
columns = [1, 9]
open = "."
rock = "#"
start = "S"
exit = "E"
cases = "eof"
input = "{rows} {columns}\n{grid}\n"
escaped = "Room {case}: {moves} moves"
trapped = "Room {case}: stuck"
`))
	if err != nil {
		t.Fatal(err)
	}
	test := verdict.TestOf(p, geometry.Hollow(dungeon.Size{Levels: 1, Rows: 1, Cols: 3}).Dungeon(dungeon.Point{}, dungeon.Point{Col: 2}))
	for printed, want := range map[string]string{
		"Room 0: 5 moves":  `other-number true: it prints "Room 0: 5 moves" for "Room 1: 2 moves"`,
		"Room 2: 1 moves":  `other-number false: it prints "Room 2: 1 moves" for "Room 1: 2 moves"`,
		"Room 1: 5 moves.": `wording true: it prints "Room 1: 5 moves.": the statement has "Room k: x moves"`,
	} {
		solution := runner(func(input []byte) verdict.Outcome {
			if !bytes.Equal(input, test.Input) {
				return verdict.Outcome{}
			}
			return verdict.Outcome{Stdout: []byte(printed + "\n")}
		})
		run, _ := test.Try(t.Context(), solution, 1)
		f := diagnose.Failure(t.Context(), solution, test, run, diagnose.Options{})[0]
		if got := fmt.Sprintf("%s %v: %s: %s", f.Mistake, f.Workaround != nil, f.Wrong, f.Remedy); !strings.HasPrefix(got, want) {
			t.Errorf("got %s", got)
		}
	}
}
