package terminal

import (
	"fmt"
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

func mended() *result.Record {
	record := wrongAnswer()
	record.Reproduce, record.Seed = "dungeonfuzz check a.cpp", 1
	record.Diagnoses = []result.Note{{ID: "no-east", Text: "it never moves east"}, {ID: "route-exists", Text: "here is a route"}}
	record.Faults = []result.Fault{{
		Text: "The moves are wrong: change `5` to `6`.", Hint: "The moves are wrong.", Lines: []int{7}, Mended: true,
		Code: []result.DiffLine{{Sign: "-", Number: 7, Text: "i < 5"}, {Sign: "+", Text: "i < 6"}},
	}}
	record.Fix = &result.Fix{Complete: true, Verified: "With this change it passes.", Apply: "patch a.cpp a.patch"}
	return record
}

func TestAFaultComesFirstAndItsEvidenceOnRequest(t *testing.T) {
	const want = "WA (Wrong Answer)  a.cpp\n\nLine 7: The moves are wrong: change `5` to `6`.\n    7 - i < 5\n      + i < 6\n" +
		"With this change it passes.\nApply: patch a.cpp a.patch\n\nInput (2 cells):\n1 1 2\nSE\n\n0 0 0\n\n  level 1\n  SE\n\n" +
		"Expected: Escaped in 1 minute(s).\nGot:      Trapped!\n"
	for verbose, more := range map[bool]string{
		false: "",
		true:  "Observed: it never moves east\nCertain: here is a route\nReproduce: dungeonfuzz check a.cpp\n",
	} {
		if got := shown(80, func(t *Terminal) { t.Verbose = verbose; t.Record(mended()) }); got != want+more {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestOneFaultFitsAScreen(t *testing.T) {
	for rows, want := range map[int]string{3: "level 1", 7: "Input (2 cells):\n", 13: "printf '1 13 1\\nS\\n"} {
		record := mended()
		record.Counterexample.Input = fmt.Sprintf("1 %d 1\nS\n%sE\n\n0 0 0\n", rows, strings.Repeat(".\n", rows-2))
		if got := shown(80, func(t *Terminal) { t.Record(record) }); lineCount(got) > screenLines || !strings.Contains(got, want) {
			t.Errorf("%d rows give\n%s", rows, got)
		}
	}
}

func TestAnotherSeedNeedsItsCommand(t *testing.T) {
	record := mended()
	record.Seed = 7
	if got := shown(80, func(t *Terminal) { t.Record(record) }); !strings.Contains(got, "Reproduce:") {
		t.Errorf("got\n%s", got)
	}
}

func TestAFixComesWithItsWarnings(t *testing.T) {
	record := mended()
	record.Fix.Warnings = []result.Note{{ID: "many-dungeons", Text: "it fails at dungeon 101"}}
	if got := shown(80, func(t *Terminal) { t.Record(record) }); !strings.Contains(got, "it passes.\nAfter the fix: it fails at dungeon 101\nApply:") {
		t.Errorf("got\n%s", got)
	}
}

func TestARuntimesOwnFramesAreLeftOut(t *testing.T) {
	record := wrongAnswer()
	record.Counterexample.Stderr = "TypeError: no\n    at bfs (a.js:12:3)\n" + strings.Repeat("    at Module._load (node:internal/modules/cjs/loader:1:2)\n", 6) + "\nNode.js v20.1.0\n"
	if got := shown(80, func(t *Terminal) { t.Record(record) }); !strings.HasSuffix(got, "Stderr:   TypeError: no\n              at bfs (a.js:12:3)\n") {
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
		if got := shown(80, func(t *Terminal) { t.Record(record) }); !strings.Contains(got, want) {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestASanitizersFindingIsShownOnce(t *testing.T) {
	for text, want := range map[string]int{"index 5 at a.c:2": 0, "index 5 at a.c:2, not elsewhere": 0, "index 5 at a.c:22": 1} {
		record := wrongAnswer()
		record.Diagnoses = []result.Note{{ID: "undefined-behaviour", Text: text}}
		record.Warnings = []result.Note{{ID: "undefined-behaviour", Text: "undefined behaviour: index 5 at a.c:2"}}
		if got := shown(80, func(t *Terminal) { t.Verbose = true; t.Record(record) }); strings.Count(got, "Warning:") != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestFilesOfOneDungeonAreNoSequences(t *testing.T) {
	for files, want := range map[int]bool{234: false, 20: true} {
		record := &result.Record{Verdict: "AC", Dungeons: 234, Files: files}
		if got := shown(200, func(t *Terminal) { t.Record(record) }); strings.Contains(got, "sequences") != want {
			t.Errorf("got\n%s", got)
		}
	}
}
