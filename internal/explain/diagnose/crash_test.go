package diagnose_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func row(cells int) *dungeon.Dungeon {
	return geometry.Hollow(dungeon.Size{Levels: 1, Rows: 1, Cols: cells}).Dungeon(dungeon.Point{}, dungeon.Point{Col: cells - 1})
}

// told diagnoses a failure on one dungeon, and words its causes, or else its first fact.
func told(t *testing.T, solution verdict.Solution, d *dungeon.Dungeon, opts diagnose.Options) string {
	test := verdict.NewTest(d)
	run, _ := test.Try(t.Context(), solution, 1)
	findings := diagnose.Failure(t.Context(), solution, test, run, opts)
	if causes := findings.Causes(); len(causes) > 0 {
		return fmt.Sprintf("%v %v: %s", findings.Suspects(), findings.Lines(), causes[0].Wrong)
	}
	return append(findings, diagnose.Finding{})[0].Text
}

func TestASanitizersReportIsACauseOnlyIfRightRunsLackIt(t *testing.T) {
	index := func(index, size, line int) lang.SanitizerReport {
		return lang.SanitizerReport{Text: fmt.Sprintf("index %d out of bounds for type 'int [%d]'", index, size), File: "a.c", Line: line}
	}
	store := lang.SanitizerReport{Text: "store to a bad address", File: "a.c", Line: 7}
	overflow := lang.SanitizerReport{Text: "stack-overflow", File: "a.c", Line: 9}
	type reports = []lang.SanitizerReport
	for _, c := range []struct {
		cells          int
		outcome        dungeon.Answer
		always, onlyIt reports
		want           string
	}{
		{7, 0, nil, reports{index(31, 31, 7)}, "[bad-access bounds late-bounds] [7]: it uses the index 31 in an array of 31"},
		{7, 0, reports{index(-1, 31, 5)}, nil, "it has undefined behaviour on this input, which may not be the cause: index -1"},
		{7, crash, reports{index(-1, 31, 5)}, reports{store, index(40, 31, 7), index(50, 31, 8)}, "[bad-access bounds late-bounds] [7]: it uses the index 40"},
		{7, crash, nil, reports{store}, "[bad-access] [7]: it does something undefined here (store to a bad address)"},
		{7, crash, nil, reports{index(143, 143, 7)}, "[bad-access marks] [7]"},
		{7, crash, nil, reports{index(142, 142, 7)}, "[bad-access bounds late-bounds] [7]"},
		{7, crash, nil, reports{index(-1, 999, 7)}, "[bad-access bounds late-bounds] [7]"},
		{23, crash, nil, reports{overflow}, "[marks] [9]: the recursion never ends"},
		{24, crash, nil, reports{overflow}, "[deep-recursion] [9]"},
	} {
		d := row(c.cells)
		solution := rule(func(given *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer {
			if given.Equal(d) {
				return c.outcome
			}
			return right
		})
		sanitize := func(test *verdict.Test) reports {
			if slices.ContainsFunc(test.Dungeons, d.Equal) {
				return slices.Concat(c.always, c.onlyIt)
			}
			return c.always
		}
		if got := told(t, solution, d, diagnose.Options{Sanitize: sanitize, Flaky: true}); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAnyReportCountsIfTheProgramAlwaysCrashes(t *testing.T) {
	solution := rule(func(*dungeon.Dungeon, dungeon.Answer) dungeon.Answer { return crash })
	sanitize := func(*verdict.Test) []lang.SanitizerReport {
		return []lang.SanitizerReport{{Text: "null pointer", Line: 3}}
	}
	if got := told(t, solution, row(2), diagnose.Options{Sanitize: sanitize, Flaky: true}); !strings.HasPrefix(got, "[bad-access] [3]") {
		t.Errorf("got %s", got)
	}
}

func TestARecursiveSearchIsToldByWhatItDoes(t *testing.T) {
	stopping := func(v verdict.Verdict, stops func(*dungeon.Dungeon) bool) runner {
		return func(input []byte) verdict.Outcome {
			file, _ := dungeon.Parse(input)
			if slices.ContainsFunc(file, stops) {
				return verdict.Outcome{Stopped: v, Detail: "RecursionError"}
			}
			return verdict.Outcome{Stdout: verdict.NewTest(file...).Expected}
		}
	}
	strays := rule(func(d *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer {
		if right > 0 && geometry.CountOpen(d) > int(right)+1 {
			return right + 2
		}
		return right
	})
	room := geometry.Hollow(geometry.Cube(4)).Dungeon(dungeon.Point{}, dungeon.Point{Col: 2})
	for want, solution := range map[string]verdict.Solution{
		"[depth-first] []: the search goes depth first": strays,
		"[every-route] []: the search tries every":      stopping(verdict.TLE, func(d *dungeon.Dungeon) bool { return geometry.CountOpen(d) > 50 }),
		"[every-route] []: the search comes back":       stopping(verdict.RE, func(d *dungeon.Dungeon) bool { return geometry.CountOpen(d) > 2 }),
	} {
		if got := told(t, solution, room, diagnose.Options{Recursive: true}); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := told(t, solution, room, diagnose.Options{}); strings.HasPrefix(got, want) {
			t.Errorf("a search with a queue got %s", got)
		}
	}
}
