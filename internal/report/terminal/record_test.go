package terminal

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func wrongAnswer() *result.Record {
	return &result.Record{Solution: "a.cpp", Verdict: "WA", Counterexample: &result.Counterexample{
		Input: "1 1 2\nSE\n\n0 0 0\n", Expected: "Escaped in 1 minute(s).\n", Got: "Trapped!\n", Cells: 2,
	}}
}

func TestStandardErrorIsShownCappedAndEscaped(t *testing.T) {
	record := wrongAnswer()
	record.Counterexample.Stderr = strings.Repeat("early\n", 100) + strings.Repeat("x", 1000) + "\nat \x1b[2J\n"
	got := shown(80, func(t *Terminal) { t.Record(record) })
	if !strings.Contains(got, "Stderr:   ...") || !strings.Contains(got, `at \x1b[2J`) || len(got) > 600 {
		t.Errorf("got\n%s", got)
	}
}

func TestAGuessIsApartFromItsObservation(t *testing.T) {
	record := wrongAnswer()
	record.Diagnoses = []result.Note{{Cause: "long routes", Text: "it fails from 128 minutes", Guess: "a distance is a char"}}
	got := shown(80, func(t *Terminal) { t.Explanation(record) })
	if want := "Observed: it fails from 128 minutes\nA guess: a distance is a char\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOwnTestsGetALineEachOnlyWithoutThePlan(t *testing.T) {
	record := wrongAnswer()
	record.Tests = []result.TestResult{{Name: "1.in", Verdict: "AC", CPUMillis: 3}, {Name: "2\x1b.in", Verdict: "WA", CPUMillis: 12}}
	for noPlan, want := range map[bool]string{
		false: "Your tests: it fails 1 of 2: 2\\x1b.in\n",
		true:  "1.in      AC           3 ms\n2\\x1b.in  WA          12 ms\n",
	} {
		record.NoPlan = noPlan
		if got := shown(80, func(t *Terminal) { t.Verdict(record) }); !strings.Contains(got, want) {
			t.Errorf("got\n%s", got)
		}
	}
}
