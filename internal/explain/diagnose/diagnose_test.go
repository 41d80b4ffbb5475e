package diagnose_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

var files = plan.JudgeSized(1)

// diagnosed skips the shrinking for bugs that need a large input, where it takes long and gains little.
func diagnosed(t *testing.T, solution verdict.Solution, shrink bool) (ids []string, text string) {
	t.Helper()
	j := &judge.Judge{Solution: solution}
	if shrink {
		j.ShrinkTime = time.Hour
	}
	record, err := check.Solution(t.Context(), j, files)
	if err != nil || !record.Failed() {
		t.Fatalf("got %s, %v", record.Verdict, err)
	}
	if !shrink {
		record.Diagnoses = diagnoseOneDungeon(t, solution, record)
	}
	for _, note := range record.Diagnoses {
		if text += note.Text + "\n"; note.Cause != "" {
			ids = append(ids, note.ID)
		}
	}
	return ids, text
}

func diagnoseOneDungeon(t *testing.T, solution verdict.Solution, record *result.Record) []result.Note {
	file, _ := dungeon.Parse([]byte(record.Counterexample.Input))
	corridor := files[slices.IndexFunc(files, func(f *plan.File) bool { return f.Name == "longest" })].Dungeons[0]
	for _, d := range append(file[record.Counterexample.Dungeon-1:], corridor) {
		test := verdict.NewTest(d)
		if run, _ := test.Try(t.Context(), solution, 1); run.Verdict != verdict.AC {
			return diagnose.Failure(t.Context(), solution, test, run)
		}
	}
	return nil
}

// Every cause given must be the model itself, or a general one that is true of it.
func TestEveryModelGetsATrueCause(t *testing.T) {
	general := map[string]string{
		"no-newline": "whitespace", "no-newline-trapped": "whitespace", "debug-print": "extra-output",
		"linear-queue-1000": "searched-threshold", "linear-queue-10000": "searched-threshold", "linear-queue-26000": "searched-threshold",
		"ring-queue-100": "layer-threshold", "ring-queue-1000": "layer-threshold", "ring-queue-4096": "layer-threshold",
		"array-30": "side-threshold", "mark-on-pop": "revisits", "dfs-relaxation": "revisits", "marks-in-list": "quadratic", "no-marks": "endless-search",
	}
	byKind := map[bugs.Kind]string{bugs.Output: "wrong-text", bugs.State: "stale-state", bugs.Capacity: "answer-threshold"}
	figures := map[string]string{
		"infinity-10000": "right up to 9,999 minutes, and wrong from 10,000", "int8-distance": "right up to 127 minutes",
		"ring-queue-4096": "about 4,096 cells", "linear-queue-26000": "right when 26,000 cells", "array-30": "L or R or C is 30",
		"missing-period": "minute(s)\n" + strings.Repeat(" ", 33) + "^", "no-up": "as if it never moves up",
		"one-too-few": "no route of 0 exists", "dfs": "here is a route of",
	}
	for _, model := range bugs.All() {
		t.Run(model.ID, func(t *testing.T) {
			t.Parallel()
			allowed := []string{model.ID, byKind[model.Kind]}
			if id, found := general[model.ID]; found {
				allowed[1] = id
			}
			large := model.Kind == bugs.Cost || strings.Contains(model.ID, "-queue-") || model.ID == "infinity-10000"
			ids, text := diagnosed(t, model, !large)
			if len(ids) == 0 || slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(allowed, id) }) || !strings.Contains(text, figures[model.ID]) {
				t.Errorf("got %v, want some of %v:\n%s", ids, allowed, text)
			}
		})
	}
}

// A rule is a program that no model describes. It stops at an answer of crash.
type rule func(d *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer

const crash dungeon.Answer = -9

func (r rule) Run(_ context.Context, input []byte, _ float64) (out verdict.Outcome, _ error) {
	file, _ := dungeon.Parse(input)
	for _, d := range file {
		answer := r(d, solvers.Bitset(d))
		if answer == crash {
			out.Stopped = verdict.RE
			break
		}
		out.Stdout = answer.AppendLine(out.Stdout)
	}
	return out, nil
}

func TestBugsWithoutAModel(t *testing.T) {
	when := func(condition func(*dungeon.Dungeon, dungeon.Answer) bool, wrong dungeon.Answer) rule {
		return func(d *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer {
			if condition(d, right) {
				return wrong
			}
			return right
		}
	}
	type cave = *dungeon.Dungeon
	for _, c := range []struct {
		solution rule
		id, text string
	}{
		{when(func(d cave, _ dungeon.Answer) bool { return d.Size().Cols == 30 }, crash), "side-threshold", "when C is 30 "},
		{when(func(_ cave, a dungeon.Answer) bool { return a > 61 }, dungeon.Trapped), "answer-threshold", "up to 61 minutes"},
		{when(func(_ cave, a dungeon.Answer) bool { return a == dungeon.Trapped }, 1e9), "infinity-printed", "no route exists"},
		{when(func(d cave, _ dungeon.Answer) bool { return d.Start().Col == d.Size().Cols-1 }, crash), "off-the-edge", "bounds check"},
		{when(func(_ cave, a dungeon.Answer) bool { return a == 999 }, dungeon.Trapped), "sentinel", "on one of 999"},
		// Nothing explains these, so nothing may be said.
		{when(func(_ cave, a dungeon.Answer) bool { return a == 5 }, 3), "", "no route of 3 exists"},
		{when(func(d cave, a dungeon.Answer) bool { return d.Size().Rows == 12 && a > 0 }, 0), "", ""},
		{when(func(d cave, a dungeon.Answer) bool {
			return a > 2000 || a > 50 && a < 90 && geometry.CountOpen(d) > 2*int(a)
		}, 0), "", ""},
		{when(func(d cave, _ dungeon.Answer) bool { return d.Size().Rows == 1 }, crash), "", ""},
	} {
		if ids, text := diagnosed(t, c.solution, true); strings.Join(ids, " ") != c.id || !strings.Contains(text, c.text) {
			t.Errorf("got %v, want %q with %q:\n%s", ids, c.id, c.text, text)
		}
	}
}

func TestArraysSizedForAnotherJudge(t *testing.T) {
	overruns := rule(func(d *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer {
		if size := d.Size(); size.Levels > 32 || size.Cols > 31 {
			return crash
		}
		return right
	})
	test := verdict.NewTest(geometry.Hollow(dungeon.Size{Levels: 40, Rows: 1, Cols: 1}).Dungeon(dungeon.Point{}, dungeon.Point{Level: 1}))
	run, _ := test.Try(t.Context(), overruns, 1)
	if notes := diagnose.Failure(t.Context(), overruns, test, run); len(notes) != 1 || !strings.Contains(notes[0].Text, "stop at 30") {
		t.Errorf("got %v", notes)
	}
}

// An edited program is right until its outcome is changed.
type edited func(dungeons int, out *verdict.Outcome)

func (edit edited) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	file, err := dungeon.Parse(input)
	out := verdict.Outcome{Stdout: verdict.NewTest(file...).Expected}
	edit(len(file), &out)
	return out, err
}

func TestFaultsAroundTheSearch(t *testing.T) {
	for want, solution := range map[string]edited{
		"bad-ending":  func(_ int, out *verdict.Outcome) { out.Stopped = verdict.RE },
		"never-stops": func(_ int, out *verdict.Outcome) { *out = verdict.Outcome{Stopped: verdict.TLE} },
		"no-output":   func(_ int, out *verdict.Outcome) { out.Stdout = nil },
		"extra-output": func(_ int, out *verdict.Outcome) {
			out.Stdout = []byte("size: " + strings.ReplaceAll(string(out.Stdout), "\n", "\nsize: "))
		},
		"wrong-text": func(_ int, out *verdict.Outcome) {
			out.Stdout = bytes.ReplaceAll(out.Stdout, []byte(" 1000 "), []byte(" 1,000 "))
		},
		"sentinel": func(_ int, out *verdict.Outcome) {
			out.Stdout = bytes.ReplaceAll(out.Stdout, []byte(" 999 minute(s).\n"), []byte(" 999 minute(s).\nTrapped!\n"))
		},
		"stale-state": func(dungeons int, out *verdict.Outcome) {
			if dungeons > 10 {
				*out = verdict.Outcome{Stopped: verdict.RE}
			}
		},
	} {
		if ids, text := diagnosed(t, solution, true); strings.Join(ids, " ") != want {
			t.Errorf("got %v, want %s:\n%s", ids, want, text)
		}
	}
}

// A file with no dungeon is not one that a judge has, so hanging on it explains nothing alone.
func TestHangingOnAnEmptyFileIsNotTheCauseOfAnotherFailure(t *testing.T) {
	solution := edited(func(dungeons int, out *verdict.Outcome) {
		if dungeons == 0 || bytes.Contains(out.Stdout, []byte("Trapped")) {
			*out = verdict.Outcome{Stopped: verdict.TLE}
		}
	})
	if ids, text := diagnosed(t, solution, true); slices.Contains(ids, "never-stops") {
		t.Errorf("got %v:\n%s", ids, text)
	}
}

type picky struct{ hated string }

func (p picky) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	if bytes.Contains(input, []byte(p.hated)) {
		return verdict.Outcome{Stopped: verdict.RE}, nil
	}
	return rule(func(_ *dungeon.Dungeon, right dungeon.Answer) dungeon.Answer { return right }).Run(ctx, input, slack)
}

func TestBrittlenessNamesWhatBreaks(t *testing.T) {
	for hated, want := range map[string]string{"\r": "with CRLF line ends (", ". \n": "with trailing spaces (", "E\n1": "with missing blank lines ("} {
		if note := diagnose.Brittleness(t.Context(), picky{hated}); note == nil || !strings.Contains(note.Text, want) {
			t.Errorf("%q: got %v", hated, note)
		}
	}
	if note := diagnose.Brittleness(t.Context(), picky{"?"}); note != nil {
		t.Errorf("a robust program got %v", note)
	}
}
