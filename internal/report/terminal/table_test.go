package terminal

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// shown returns what a view prints on a terminal of the given width.
func shown(width int, view func(*Terminal)) string {
	var text strings.Builder
	view(&Terminal{Out: &text, Width: width})
	return text.String()
}

func TestTheTableAlignsWideNamesAndGroupsFailures(t *testing.T) {
	var rows Table
	rows.Add(&result.Record{Solution: "김민준.cpp", Verdict: "WA", CPUMillis: 12, MemoryKiB: 2048, Diagnoses: []result.Note{{Cause: "no move up"}}})
	rows.Add(&result.Record{Solution: "a\x1b.py", Error: "no Python"})
	const want = `solution    verdict      time     memory  likely cause
a\x1b.py    error           -          -  no Python
김민준.cpp  WA          12 ms     2.0 MB  no move up

2 solutions: 1 WA, 1 error

Failures by likely cause
  could not be judged (1)
    a\x1b.py
  no move up (1)
    김민준.cpp
`
	if got := shown(80, func(t *Terminal) { t.Table(rows) }); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheTableQualifiesAFixAndSaysWhyASourceDoesNotCompile(t *testing.T) {
	for want, record := range map[string]result.Record{
		"  7\n":                                 {Verdict: "WA", Fix: &result.Fix{Lines: []int{7}, Complete: true}},
		"  7 (partial)\n":                       {Verdict: "WA", Fix: &result.Fix{Lines: []int{7}, Verdict: "RE"}},
		"  7 (possible)\n":                      {Verdict: "WA", Fix: &result.Fix{Lines: []int{7}}},
		"  does not compile\n":                  {Verdict: "CE"},
		"  does not compile: It is Python 2.\n": {Verdict: "CE", Detail: "It is Python 2.\nSyntaxError"},
	} {
		var rows Table
		rows.Add(&record)
		if got := shown(80, func(t *Terminal) { t.Table(rows) }); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestAParagraphWrapsBetweenWordsOnly(t *testing.T) {
	got := shown(24, func(t *Terminal) { t.paragraph("Note:", "try it with --time-limit 2s\n    kept as it is") })
	if want := "Note: try it with\n  --time-limit 2s\n    kept as it is\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}
