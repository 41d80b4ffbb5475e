package diagnose_test

import (
	"fmt"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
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
