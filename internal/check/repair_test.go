package check

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestRepairRestoresTheRightProgram(t *testing.T) {
	for _, c := range []struct {
		file, faults string
		slips        []string
		quick        bool
	}{
		{inC, "wording[35] moves[16]", slices.Concat(fiveMoves, []string{"Trapped!", "Trapped"}), true},
		{inC, "bounds[18]", []string{"z >= L || y >= R || x >= C", "z > L || y > R || x > C"}, false},
		{inC, "missing-statement[9]", []string{"    memset(minutes, -1, sizeof(minutes));\n", ""}, false},
		{inC, "newline-as-cell[31] wording[36] wrong-side[18]", slices.Concat(swappedSides, []string{`" %c"`, `"%c"`, "(s).", "s"}), false},
		{inPython, "blank-line[11] stack-for-queue[16]", []string{"        read()\n", "", "popleft", "pop"}, false},
	} {
		t.Run(c.faults, func(t *testing.T) {
			if t.Parallel(); !c.quick {
				testenv.SkipUnlessThorough(t)
			}
			checker, s := slipped(t, c.file, c.slips...)
			checker.Fix = true
			record := checker.Check(t.Context(), s, quiet)
			if record.Fix == nil || !record.Fix.Complete || faultsOf(record) != c.faults {
				t.Fatalf("got %+v, %q", record.Faults, record.NoFix)
			}
			if right := testenv.Edited(t, filepath.Join("testdata", c.file)); string(record.Fix.After) != right {
				t.Errorf("the fix is\n%s", record.Fix.Diff)
			}
			files, _ := os.ReadDir(filepath.Dir(s.Path))
			if after, _ := os.ReadFile(s.Path); !slices.Equal(after, record.Fix.Before) || len(files) != 1 {
				t.Errorf("the source or its folder changed: %v", files)
			}
		})
	}
}

// verified checks the text of right.c with these slips, as a fix of the same with a move missing too.
func verified(t *testing.T, old, added []string) repair.Check {
	checker, s := slipped(t, inC, slices.Concat(old, fiveMoves)...)
	source, sanitized := readSource(s), checker.newSanitizer(t.Context(), s)
	defer sanitized.close()
	v := checker.newVerifier(s, explain.Subject{Judge: new(judge.Judge), Source: source}, sanitized)
	defer v.close()
	v.first, v.files = &repair.Failure{Test: plan.Sample().Test}, checker.Files
	check, err := v.verify(t.Context(), testenv.Edited(t, filepath.Join("testdata", inC), slices.Concat(old, added)...), v.first.Test, false)
	if err != nil || check.Failed != nil {
		t.Fatalf("got %+v, %v", check, err)
	}
	return check
}

func TestAFixSaysWhatANewCheckWould(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	for want, c := range map[string]struct {
		old, added []string
		warning    string
	}{
		"dungeons tried. The sanitizers report nothing.": {},
		"but see the warning.":                           {old: keepsAnswers(100), warning: "many-dungeons"},
		"but undefined behaviour remains.":               {old: earlyRead, warning: "undefined-behaviour"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			check := verified(t, c.old, c.added)
			if check.Unsound || !strings.Contains(check.Verified, want) || (len(check.Warnings) > 0) != hasNote(check.Warnings, c.warning) || (len(check.Warnings) > 0) != (c.warning != "") {
				t.Errorf("got %+v", check)
			}
		})
	}
}

func TestAnEditWithUndefinedBehaviourIsNoFix(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	t.Parallel()
	if check := verified(t, nil, earlyRead); !check.Unsound {
		t.Errorf("got %+v", check)
	}
}

func TestSanitizersThatDieAtStartDidNotRun(t *testing.T) {
	testenv.Need(t, "gcc", "sh")
	gcc, _ := exec.LookPath("gcc")
	folder := t.TempDir()
	for name, text := range map[string]string{
		"dies.c": "__attribute__((constructor)) void dies(void) { __builtin_trap(); }\n",
		"cc":     "#!/bin/sh\ncase \"$*\" in *-fsanitize=*) set -- \"$@\" " + filepath.Join(folder, "dies.c") + ";; esac\nexec " + gcc + " \"$@\"\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CC", filepath.Join(folder, "cc"))
	if check := verified(t, earlyRead, nil); !strings.Contains(check.Verified, "But the sanitizers did not run") {
		t.Errorf("got %+v", check)
	}
	checker, s := slipped(t, inC)
	checker.Sanitize, checker.Files = true, sampleOnly
	if record := checker.Check(t.Context(), s, quiet); record.Verdict != verdict.AC || !hasNote(record.Warnings, "not-sanitized") {
		t.Errorf("got %+v", record)
	}
}

func sampleOnly() []*plan.File { return []*plan.File{plan.Sample()} }

func TestARightSolutionIsNotSearched(t *testing.T) {
	checker, s := slipped(t, inC)
	checker.Fix, checker.Files = true, sampleOnly
	if record := checker.Check(t.Context(), s, quiet); record.Verdict != verdict.AC || record.Fix != nil || record.NoFix != "" || len(record.Faults) > 0 {
		t.Errorf("got %+v", record)
	}
}

func TestAnInterruptOrAPanicInTheSearchKeepsTheVerdictAndTheFault(t *testing.T) {
	for want, stop := range map[string]func(context.CancelFunc){
		"the search was interrupted": func(cancel context.CancelFunc) { cancel() },
		"the search failed":          func(context.CancelFunc) { panic("our bug") },
	} {
		checker, s := slipped(t, inC, "at.x + dx[i]", "at.x + dx[i * i % 6]")
		checker.Fix = true
		ctx, cancel := context.WithCancel(t.Context())
		record := checker.Check(ctx, s, func(stage string, _ float64) {
			if strings.Contains(stage, "seeking") {
				stop(cancel)
			}
		})
		if cancel(); record.Verdict != verdict.WA || faultsOf(record) != "moves[]" || !strings.HasPrefix(record.NoFix, want) {
			t.Errorf("got %+v", record)
		}
	}
}
