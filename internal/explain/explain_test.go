package explain_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

var smallFiles = slices.DeleteFunc(plan.JudgeSized(1), func(file *plan.File) bool { return file.Cells() > 20_000 })

// A program is a bug model, with more faults around it.
type program struct {
	model    string
	printing *strings.Replacer
	// trips says that it crashes at a blank line.
	trips bool
}

func (p program) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	if p.trips && bytes.Contains(input, []byte("\n\n")) {
		return verdict.Outcome{Stopped: verdict.RE, Detail: "IndexError", Stderr: []byte(`File "a.py", line 2`)}, nil
	}
	models := bugs.All()
	out, err := models[slices.IndexFunc(models, func(m *bugs.Model) bool { return m.ID == p.model })].Run(ctx, input, slack)
	if p.printing != nil {
		out.Stdout = []byte(p.printing.Replace(string(out.Stdout)))
	}
	return out, err
}

var noFullStop = strings.NewReplacer("(s).", "(s)")

type repairer = func(context.Context, *repair.Failure) repair.Result

func explained(t *testing.T, p program, source string, mend repairer) *result.Record {
	t.Helper()
	j := &judge.Judge{Solution: p, ShrinkTime: time.Hour}
	record, failure, err := j.Examine(t.Context(), smallFiles)
	if err != nil {
		t.Fatal(err)
	}
	subject := explain.Subject{Judge: j, Files: smallFiles, Source: patch.NewSource("a.py", []byte(source)), Language: "Python", Repair: mend}
	explain.Faults(t.Context(), subject, failure, record)
	return record
}

// listed gives each fault's id and lines, with + if it is mended and ? if it is uncertain.
func listed(record *result.Record) string {
	var faults []string
	for _, f := range record.Faults {
		mark := map[bool]string{true: "+"}[f.Mended] + map[bool]string{true: "?"}[strings.HasPrefix(f.Text, "Probably")]
		faults = append(faults, fmt.Sprint(mark, f.ID, f.Lines))
	}
	return strings.Join(faults, " ")
}

const (
	plain     = "a = 1\nb = 2\nprint('Escaped in %d minute(s)' % a)\n"
	recursive = plain + "def walk(p):\n    for d in moves:\n        walk(p + d)\nwalk(0)\n"
)

func TestEachFaultIsSteppedAroundToFindTheNext(t *testing.T) {
	for want, p := range map[string]program{
		"?moves[]":                               {model: "no-up"},
		"wording[3] ?moves[]":                    {model: "no-up", printing: noFullStop},
		"blank-line[] wording[3] ?stale-queue[]": {model: "stale-queue", printing: noFullStop, trips: true},
		"debug-output[] one-dungeon[]":           {model: "first-only", printing: strings.NewReplacer("Escaped", "here\nEscaped")},
	} {
		if got := listed(explained(t, p, plain, nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheWrongAlgorithmComesFirstAndGetsNoEdit(t *testing.T) {
	record := explained(t, program{model: "dfs", printing: noFullStop}, recursive, func(context.Context, *repair.Failure) repair.Result {
		panic("edits were searched for")
	})
	if got := listed(record); got != "depth-first[4 5 6] wording[3]" || !strings.HasPrefix(record.Faults[0].Text, "`walk` goes depth first") || record.NoFix == "" {
		t.Errorf("got %s: %+v", got, record)
	}
}

func step(before, old, changed string, m mistake.ID) repair.Step {
	return repair.Step{Before: before, After: strings.Replace(before, old, changed, 1), Mistake: m, Change: "write `" + changed + "`"}
}

func TestAVerifiedFixDecidesTheCause(t *testing.T) {
	for m, keepsProbe := range map[mistake.ID]bool{mistake.Moves: true, mistake.WrongValue: true, mistake.Bounds: false} {
		only := step(plain, "b = 2", "b = 3", m)
		passed := &repair.Check{Verified: "it passes.", Warnings: []result.Note{{ID: "many-dungeons"}}}
		record := explained(t, program{model: "no-up"}, plain, func(context.Context, *repair.Failure) repair.Result {
			return repair.Result{Steps: []repair.Step{only}, Text: only.After, Passed: passed}
		})
		fault, fix := record.Faults[0], record.Fix
		if listed(record) != "+"+string(m)+"[2]" || !strings.HasSuffix(fault.Text, ": write `b = 3`.") || strings.Contains(fault.Hint, "b = 3") {
			t.Errorf("got %+v", record.Faults)
		}
		if !fix.Complete || fix.Verified != "With this change it passes." || len(fix.Warnings) != 1 || string(fix.After) != only.After {
			t.Errorf("got %+v", fix)
		}
		if slices.ContainsFunc(record.Diagnoses, func(n result.Note) bool { return n.ID == "no-up" }) != keepsProbe {
			t.Errorf("%s: got %+v", m, record.Diagnoses)
		}
	}
}

func TestTheFaultsAfterAPartialFixHaveTheLinesOfTheOriginal(t *testing.T) {
	first := step(plain, "a = 1\n", "input()\ninput()\na = 1\n", mistake.BlankLine)
	first.Certain = true
	record := explained(t, program{model: "no-up", printing: noFullStop, trips: true}, plain, func(ctx context.Context, _ *repair.Failure) repair.Result {
		j := &judge.Judge{Solution: program{model: "no-up", printing: noFullStop}, ShrinkTime: time.Hour}
		rest, failure, _ := j.Examine(ctx, smallFiles)
		return repair.Result{Steps: []repair.Step{first}, Text: first.After, Remaining: explain.Subject{Judge: j}.Diagnose(ctx, first.After, failure, rest)}
	})
	if got := listed(record); got != "+blank-line[1] wording[3] ?moves[]" || record.Fix.Complete || record.Fix.Verdict != verdict.WA {
		t.Errorf("got %s, with %+v", got, record.Fix)
	}
}

func TestAnEditStaysBeforeTheWrongAlgorithmThatItUncovers(t *testing.T) {
	source := strings.Replace(recursive, "        walk(p", "        print(p)\n        walk(p", 1)
	first := step(source, "        print(p)\n", "", mistake.DebugOutput)
	first.Certain = true
	record := explained(t, program{model: "no-up"}, source, func(context.Context, *repair.Failure) repair.Result {
		findings := diagnose.Findings{{Mistake: mistake.DepthFirst, Wrong: mistake.DepthFirst.Wrong(), Certain: true}}
		return repair.Result{Steps: []repair.Step{first}, Text: first.After, Remaining: &repair.Failure{Verdict: verdict.WA, Findings: findings}}
	})
	if got := listed(record); got != "+debug-output[6] depth-first[4 5 6 7]" {
		t.Errorf("got %s", got)
	}
}

func TestNoGuessAboutTheQueueIsToldOfASearchThatHasNone(t *testing.T) {
	record := explained(t, program{model: "no-up"}, plain, func(context.Context, *repair.Failure) repair.Result {
		var findings diagnose.Findings
		for _, m := range []mistake.ID{mistake.PastExit, mistake.Moves, mistake.Rescans} {
			findings = append(findings, diagnose.Finding{Mistake: m, Wrong: m.Wrong()})
		}
		return repair.Result{Text: plain, Remaining: &repair.Failure{Verdict: verdict.WA, Findings: findings}}
	})
	if got := listed(record); got != "?rescans[] ?moves[]" {
		t.Errorf("got %s", got)
	}
}

func TestAnswersInUnknownWordsAreNoDebuggingOutput(t *testing.T) {
	explained(t, program{model: "no-up", printing: strings.NewReplacer("Trapped!", "Stuck", "Escaped in", "Out", "minute(s).", "")}, plain,
		func(_ context.Context, first *repair.Failure) repair.Result {
			if suspects := first.Findings.Suspects(); !slices.Equal(suspects, []mistake.ID{mistake.Wording}) {
				t.Errorf("got %v", suspects)
			}
			return repair.Result{Text: plain, Remaining: first}
		})
}

func TestStepsThatUndoOneMistakeAreOneFaultAndAnUnverifiedOneSaysSo(t *testing.T) {
	first := step(plain, "a = 1\n", "", mistake.DebugOutput)
	second := step(first.After, "b = 2\n", "", mistake.DebugOutput)
	third := step(second.After, "(s)", "(s).", mistake.Wording)
	record := explained(t, program{model: "no-up"}, plain, func(context.Context, *repair.Failure) repair.Result {
		return repair.Result{Steps: []repair.Step{first, second, third}, Text: third.After, Unverified: true}
	})
	if got := listed(record); got != "+?debug-output[1 2] ?wording[3]" || record.Fix.Complete || !strings.Contains(record.Fix.Verified, "before that was verified") {
		t.Errorf("got %s, with %+v", got, record.Fix)
	}
}
