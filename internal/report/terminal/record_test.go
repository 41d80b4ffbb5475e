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

func TestOnlyACertificateIsCertainAndNoLabelComesTwice(t *testing.T) {
	record := wrongAnswer()
	record.Diagnoses = []result.Note{
		{ID: "stale-state", Cause: "state", Text: "it is wrong after another"},
		{ID: "stale-queue", Cause: "queue", Text: "it needs cells waiting", Guess: "a queue is kept"},
		{ID: "asymmetric", Text: "it is right on a mirror image"},
		{ID: "crash-line", Cause: "crash", Text: "it stops at a.py:3"},
		{ID: "route-exists", Text: "here is a route"},
	}
	want := "Observed: it is wrong after another\n  and it needs cells waiting\nA guess: a queue is kept\n" +
		"Observed: it is right on a mirror image\nLikely cause: it stops at a.py:3\nCertain: here is a route\n"
	if got := shown(80, func(t *Terminal) { t.Explanation(record) }); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestASanitizersFindingIsShownOnce(t *testing.T) {
	for text, want := range map[string]int{"index 5 at a.c:2": 0, "index 5 at a.c:2, not elsewhere": 0, "index 5 at a.c:22": 1} {
		record := wrongAnswer()
		record.Diagnoses = []result.Note{{ID: "undefined-behaviour", Text: text}}
		record.Warnings = []result.Note{{ID: "undefined-behaviour", Text: "undefined behaviour: index 5 at a.c:2"}}
		if got := shown(80, func(t *Terminal) { t.Explanation(record) }); strings.Count(got, "Warning:") != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestFilesOfOneDungeonAreNoSequences(t *testing.T) {
	for files, want := range map[int]bool{234: false, 20: true} {
		record := &result.Record{Verdict: "AC", Dungeons: 234, Files: files}
		if got := shown(200, func(t *Terminal) { t.Verdict(record) }); strings.Contains(got, "sequences") != want {
			t.Errorf("got\n%s", got)
		}
	}
}
