package csv

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// cellsOf returns a record's cells by the names of their columns.
func cellsOf(t *testing.T, record *result.Record) map[string]string {
	t.Helper()
	row, err := Row(record)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(Head, "\ufeff") + string(row))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cells := map[string]string{}
	for i, name := range lines[0] {
		cells[name] = lines[1][i]
	}
	return cells
}

func TestEachCellIsUnderItsName(t *testing.T) {
	cells := cellsOf(t, &result.Record{
		Solution: "=1+1", Verdict: "WA", Dungeons: 3, CPUMillis: 7,
		Diagnoses:      []result.Note{{Text: "it never goes up", Cause: "no move up"}},
		Counterexample: &result.Counterexample{Input: strings.Repeat("#", cellBytes+1), Expected: "Trapped!\n", Got: "\n@a\x1b"},
	})
	for name, want := range map[string]string{
		"solution": "'=1+1", "verdict": "WA", "cpu_ms": "7", "likely_cause": "no move up", "diagnosis": "it never goes up",
		"input": "(too large for a cell: see --out, --html or --json)", "expected": "Trapped!", "got": "'\n@a\\x1b",
	} {
		if cells[name] != want {
			t.Errorf("%s is %q, want %q", name, cells[name], want)
		}
	}
}

func TestTheFixAndTheMarksHaveColumns(t *testing.T) {
	record := &result.Record{Solution: "a.c", Student: "ann", Verdict: "WA", Fix: &result.Fix{
		Diff: "--- a.c\n+++ a.c\n@@ -3,2 +3,2 @@\n x\n-\tif (z > L)\n+\tif (z >= L)\n", Lines: []int{4, 12}, Change: "> becomes >=", Verdict: "RE",
	}}
	record.Award(map[string]float64{result.GroupWording: 1, result.GroupSmall: 1, result.GroupFullSize: 0.5, result.GroupSpeed: 1})
	cells := cellsOf(t, record)
	for name, want := range map[string]string{
		"line": "4 and 12", "fix": "Partial fix: > becomes >=\n- if (z > L)\n+ if (z >= L)", "student": "ann",
		"points": "67", "wording": "10", "small_dungeons": "30", "several_in_a_file": "0", "full_size": "12", "speed": "15",
	} {
		if cells[name] != want {
			t.Errorf("%s is %q, want %q", name, cells[name], want)
		}
	}
}

func TestFaultsAndWarningsAfterTheFixAreListed(t *testing.T) {
	cells := cellsOf(t, &result.Record{
		Verdict: "WA",
		Faults:  []result.Fault{{Text: "It steps outside: use >=.", Lines: []int{4}}, {Text: "Probably the marks are kept: clear them."}},
		Fix:     &result.Fix{Complete: true, Change: "use >=", Warnings: []result.Note{{Text: "it fails a long file"}}},
	})
	for name, want := range map[string]string{
		"faults": "Line 4: It steps outside: use >=.\nProbably the marks are kept: clear them.",
		"fix":    "Fix: use >=\nAfter the fix: it fails a long file",
	} {
		if cells[name] != want {
			t.Errorf("%s is %q, want %q", name, cells[name], want)
		}
	}
}

func TestAFixThatWasNotVerifiedIsOnlyPossible(t *testing.T) {
	if got := cellsOf(t, &result.Record{Verdict: "WA", Fix: &result.Fix{Change: "add 1"}})["fix"]; got != "Possible fix: add 1" {
		t.Errorf("got %q", got)
	}
}
