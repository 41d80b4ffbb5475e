package diagnose_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

var files = sync.OnceValue(func() []*plan.File { return plan.JudgeSized(1) })

// examined judges a solution, shrinks its failure for so long, and diagnoses it.
func examined(t *testing.T, j *judge.Judge, files []*plan.File) diagnose.Findings {
	t.Helper()
	failure := testenv.Effort(quickFailure, judgedFailure)(t, j, files)
	if j.ShrinkTime == 0 {
		return diagnoseOneDungeon(t, j.Solution, failure)
	}
	return diagnose.Failure(t.Context(), j.Solution, failure.Test, failure.Result, diagnose.Options{Warn: func(n result.Note) { t.Error(n.Text) }})
}

func judgedFailure(t *testing.T, j *judge.Judge, files []*plan.File) *judge.Failure {
	t.Helper()
	record := new(result.Record)
	failure, err := j.FindFailure(t.Context(), files, record)
	if err == nil && failure != nil {
		failure, err = j.Shrink(t.Context(), failure, record)
	}
	if err != nil || failure == nil {
		t.Fatalf("got %s, %v", record.Verdict, err)
	}
	return failure
}

// quickFailure stops at the first file that fails, and shrinks it without the search
// through every tiny dungeon. That search takes longer than all the probes.
func quickFailure(t *testing.T, j *judge.Judge, files []*plan.File) *judge.Failure {
	t.Helper()
	try := func(test *verdict.Test) *judge.Failure {
		run, _ := test.Try(t.Context(), j.Solution, 1)
		return &judge.Failure{Test: test, Result: run}
	}
	for _, file := range files {
		found := try(file.Test)
		switch {
		case found.Verdict == verdict.AC:
			continue
		case j.ShrinkTime == 0:
			return found
		case found.Verdict.IsCost() || file.HasSameCell():
			return judgedFailure(t, j, []*plan.File{file})
		}
		fails := func(part []*dungeon.Dungeon) bool { return try(file.With(part...)).Verdict == found.Verdict }
		return try(file.With(judge.Minimize(t.Context(), file.Problem, file.Dungeons, fails, shrink.Options{}).File...))
	}
	t.Fatal("it passes every file")
	return nil
}

func diagnosed(t *testing.T, solution verdict.Solution) (ids []string, text string) {
	t.Helper()
	return spelled(examined(t, &judge.Judge{Solution: solution, ShrinkTime: time.Hour}, files()))
}

// diagnosedModel skips the shrinking for bugs that need a large input, where it takes long and gains little.
// The default run also skips the files before the one that shows such a bug.
func diagnosedModel(t *testing.T, model *bugs.Model) (ids []string, text string) {
	t.Helper()
	first := map[string]string{"astar-least-overestimate": "far-lures", "astar-no-requeue": "requeue-lures", "ring-queue-4096": "widest", "infinity-10000": "longest"}
	if !strings.Contains(model.ID, "-queue-") && model.ID != "infinity-10000" && model.Makes != mistake.Overestimate {
		return diagnosed(t, model)
	}
	return spelled(examined(t, &judge.Judge{Solution: model}, testenv.Effort(filesFrom(first[model.ID]), files())))
}

// filesFrom returns the plan from the file with that name, or else all of it.
func filesFrom(name string) []*plan.File {
	return files()[max(0, slices.IndexFunc(files(), func(f *plan.File) bool { return f.Name == name })):]
}

func spelled(findings diagnose.Findings) (ids []string, text string) {
	for _, f := range findings {
		if text += fmt.Sprintln(f.Text, f.Mistake, f.Others, f.Wrong+":", f.Remedy); f.Mistake != "" {
			ids = append(ids, f.ID)
		}
	}
	return ids, text
}

func diagnoseOneDungeon(t *testing.T, solution verdict.Solution, failure *judge.Failure) diagnose.Findings {
	corridor := filesFrom("longest")[0].Dungeons[0]
	for _, d := range append(slices.Clone(failure.Test.Dungeons[failure.Index:]), corridor) {
		test := verdict.NewTest(d)
		if run, _ := test.Try(t.Context(), solution, 1); run.Verdict != verdict.AC {
			return diagnose.Failure(t.Context(), solution, test, run, diagnose.Options{})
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
		"array-30": "side-threshold", "astar-no-requeue": "not-shortest", "astar-tie-break": "not-shortest", "astar-least-overestimate": "not-shortest",
	}
	byKind := map[bugs.Kind]string{bugs.Output: "wrong-text", bugs.State: "stale-state", bugs.Capacity: "answer-threshold"}
	figures := map[string]string{
		"infinity-10000": "right up to 9,999 minutes, and wrong from 10,000", "int8-distance": "right up to 127 minutes",
		"ring-queue-4096": "a layer of the search has 4,", "linear-queue-26000": "right when 26,000 cells", "array-30": "L, R or C is 30",
		"missing-period": "minute(s)\n" + strings.Repeat(" ", 33) + "^", "no-up": "it never moves up (level +1)", "short-memset": "through 7 levels",
		"one-too-few": "no route of 0 exists", "dfs": "here is a route of",
	}
	// Each of these is slow, and another model has its fault at another size.
	twins := []string{
		"infinity-100", "infinity-1000", "uint8-distance", "ring-queue-100", "ring-queue-1000", "linear-queue-1000", "linear-queue-10000", "astar-tie-break",
	}
	for _, model := range bugs.All() {
		if model.Kind == bugs.Cost || slices.Contains(twins, model.ID) && !testenv.Thorough() {
			continue
		}
		t.Run(model.ID, func(t *testing.T) {
			t.Parallel()
			allowed := []string{model.ID, byKind[model.Kind], general[model.ID]}
			ids, text := diagnosedModel(t, model)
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
		{func(d cave, a dungeon.Answer) dungeon.Answer {
			return map[bool]dungeon.Answer{true: dungeon.Answer(len(oracle.Certify(d).Layers())), false: a}[a == dungeon.Trapped]
		}, "depth-when-trapped", "how far its search got"},
		{func(d cave, a dungeon.Answer) dungeon.Answer {
			if beside := func(move point) bool { return d.Open(d.Exit().Add(move)) }; a > 0 && len(slices.DeleteFunc(slices.Clone(geometry.Moves[:]), beside)) < 5 {
				return a + 2
			}
			return a
		}, "answer-overwritten", "a later arrival at E"},
		{when(func(d cave, _ dungeon.Answer) bool { return d.Start().Col == d.Size().Cols-1 }, crash), "off-the-edge", "check the bounds test there"},
		{when(func(_ cave, a dungeon.Answer) bool { return a == 999 }, dungeon.Trapped), "sentinel", "on one of 999"},
		{when(func(_ cave, a dungeon.Answer) bool { return a == 5 }, 3), "shared-trait", "only when the answer is 5:"},
		{when(func(d cave, _ dungeon.Answer) bool { return d.Size().Rows == 1 }, crash), "shared-trait", "only when R is 1:"},
		{when(func(d cave, _ dungeon.Answer) bool { return d.Size().Levels > d.Size().Cols }, crash), "shared-trait", "only when L is greater than C:"},
		{when(func(d cave, a dungeon.Answer) bool { return d.Size().Rows == 12 && a > 0 }, 0), "shared-trait", "R is 12"},
		// Nothing explains these, so nothing may be said.
		{when(func(d cave, _ dungeon.Answer) bool { return (geometry.CountOpen(d)+d.Size().Cells())%5 == 4 }, 0), "", ""},
		{when(func(d cave, a dungeon.Answer) bool {
			return a > 2000 || a > 50 && a < 90 && geometry.CountOpen(d) > 2*int(a)
		}, 0), "", ""},
	} {
		if ids, text := diagnosed(t, c.solution); strings.Join(ids, " ") != c.id || !strings.Contains(text, c.text) {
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
	if notes := diagnose.Failure(t.Context(), overruns, test, run, diagnose.Options{}); len(notes) != 1 || !strings.Contains(notes[0].Wrong+notes[0].Remedy, "30") {
		t.Errorf("got %v", notes)
	}
}

// An edited program is right until its outcome is changed.
type edited func(dungeons int, out *verdict.Outcome)

func (edit edited) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	file, _ := dungeon.Parse(input)
	out := verdict.Outcome{Stdout: verdict.NewTest(file...).Expected}
	edit(len(file), &out)
	return out, nil
}

func TestFaultsAroundTheSearch(t *testing.T) {
	for want, solution := range map[string]edited{
		"bad-ending":         func(_ int, out *verdict.Outcome) { out.Stopped = verdict.RE },
		"unknown-text":       func(n int, out *verdict.Outcome) { out.Stdout = bytes.Repeat([]byte("No way\n"), n) },
		"stops-after-answer": func(_ int, out *verdict.Outcome) { out.Stdout = bytes.SplitAfter(out.Stdout, []byte("!\n"))[0] },
		"extra-answer":       func(_ int, out *verdict.Outcome) { out.Stdout = bytes.Repeat(out.Stdout, 2) },
		"no-output":          func(_ int, out *verdict.Outcome) { out.Stdout = nil },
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
		if ids, text := diagnosed(t, solution); strings.Join(ids, " ") != want {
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
	if ids, text := diagnosed(t, solution); !slices.Equal(ids, []string{"endless-search"}) || !strings.Contains(text, "no way out") {
		t.Errorf("got %v:\n%s", ids, text)
	}
}

func TestOnlyAMissingLastNewlineIsBrittle(t *testing.T) {
	needs := func(form func(input []byte) bool) verdict.Solution {
		return runner(func(input []byte) verdict.Outcome {
			if !form(input) {
				return verdict.Outcome{Stopped: verdict.RE}
			}
			return verdict.Outcome{Stdout: plan.Sample().Expected}
		})
	}
	if note := diagnose.Brittleness(t.Context(), needs(func(input []byte) bool { return bytes.HasSuffix(input, []byte("\n")) }), problem.Default()); note == nil || note.ID != "brittle" {
		t.Errorf("got %v", note)
	}
	if note := diagnose.Brittleness(t.Context(), needs(func(input []byte) bool { return bytes.HasPrefix(plan.Sample().Input, input) }), problem.Default()); note != nil {
		t.Errorf("a program that needs only the exact format got %v", note)
	}
}

type runner func(input []byte) verdict.Outcome

func (r runner) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	return r(input), nil
}

func TestAProbeThatPanicsCostsOnlyItself(t *testing.T) {
	test, runs := plan.Sample().Test, 0
	solution := runner(func([]byte) verdict.Outcome {
		if runs++; runs == 1 {
			panic("S and E are both at 1,1,1")
		}
		return verdict.Outcome{}
	})
	var record result.Record
	notes := diagnose.Failure(t.Context(), solution, test, test.Judge(verdict.Outcome{}), diagnose.Options{Warn: record.Warn})
	if len(notes) != 1 || notes[0].ID != "no-output" || len(record.Warnings) != 1 || !strings.Contains(record.Warnings[0].Text, "both at") {
		t.Errorf("got %v and %v", notes, record.Warnings)
	}
}

func TestATracebackGivesTheInnermostLineOfTheSource(t *testing.T) {
	for source, stderr := range map[string]string{
		"a b.py":    "  File \"/x/a b.py\", line 30, in <module>\n  File \"/x/a b.py\", line 12, in bfs\n  File \"/usr/lib/queue.py\", line 7, in get\n",
		"Main.java": "\tat java.base/java.util.Scanner.next(Scanner.java:1478)\n\tat Main.bfs(Main.java:12)\n\tat Main.main(Main.java:30)\n",
		"main.go":   "\t/usr/go/src/domain.go:5 +0x1\nmain.bfs()\n\t/x/main.go:12 +0x1d\nmain.main()\n\t/x/main.go:30 +0x2\n",
		"a.rs":      "thread 'main' panicked at a.rs:12:9:\n",
	} {
		test := plan.Sample().Test
		run := test.Judge(verdict.Outcome{Stopped: verdict.RE, Detail: "Error: why", Stderr: []byte(stderr)})
		notes := diagnose.Failure(t.Context(), nil, test, run, diagnose.Options{Source: source, Flaky: true})
		if len(notes) != 1 || notes[0].Text != "it stops with Error at "+source+":12" {
			t.Errorf("%s: got %v", source, notes)
		}
	}
}
