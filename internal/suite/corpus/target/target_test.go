package target_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus/target"
)

func reportOf(file []*dungeon.Dungeon) string {
	return fmt.Sprintf("fails on %x\n", sha256.Sum256(dungeon.Format(file...)))
}

// FuzzPlanted fails on the first input that is no seed, or whose report PLANTED holds. From then on
// it fails on everything, as a solver that has hung does. With "late" it passes the opening, with
// "exit" it ends the process instead, and with "never" it passes.
func FuzzPlanted(f *testing.F) {
	planted := os.Getenv("PLANTED")
	if planted == "" {
		f.Skip("the test below runs it")
	}
	passes := map[string]bool{}
	for _, seed := range corpus.Seeds() {
		passes[reportOf(seed.Dungeons())] = true
	}
	delete(passes, planted)
	opening := !slices.Contains(os.Args, "-test.fuzzworker")
	target.Fuzz(f, func(_ context.Context, file []*dungeon.Dungeon) string {
		if planted == "never" || planted == "late" && opening || passes[reportOf(file)] {
			return ""
		}
		if planted == "exit" {
			fmt.Print(reportOf(file))
			os.Exit(3)
		}
		clear(passes)
		return reportOf(file)
	})
}

// runIn runs this test binary, which must fail unless nothing is planted, and returns its output.
func runIn(t *testing.T, dir, planted string, args ...string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(self, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "PLANTED="+planted)
	out, err := command.CombinedOutput()
	if (err == nil) != (planted == "never") {
		t.Fatalf("%v: %v after\n%s", args, err, out)
	}
	return string(out)
}

func TestFuzzingTriesEverySeedAndNamesTheOneThatFails(t *testing.T) {
	dir, seeds := t.TempDir(), corpus.Seeds()
	last := seeds[len(seeds)-2]
	want := reportOf(last.Dungeons())
	replay := fmt.Sprintf("^FuzzPlanted$/^seed#%d$", len(seeds)-2)
	for _, args := range [][]string{{"-test.run=^$", "-test.fuzz=FuzzPlanted", "-test.fuzztime=1x", "-test.fuzzcachedir=" + dir}, {"-test.run=" + replay}} {
		if out := runIn(t, dir, want, args...); !strings.Contains(out, want) || !strings.Contains(out, "Replay: go test '-run="+replay) {
			t.Errorf("%v:\n%s", args, out)
		}
	}
}

func TestTheOpeningKeepsJustTheMutantThatFails(t *testing.T) {
	for _, planted := range []string{"early", "exit", "never"} {
		dir := t.TempDir()
		fuzz := []string{"-test.run=^$", "-test.fuzz=Planted", "-test.fuzztime=1x", "-test.parallel=1", "-test.fuzzcachedir=" + t.TempDir()}
		out := runIn(t, dir, planted, fuzz...)
		if planted == "never" {
			if left, _ := os.ReadDir(dir); len(left) > 0 {
				t.Errorf("a run that passed left %v", left)
			}
			continue
		}
		runIn(t, dir, planted, fuzz...) // this stops at the saved input, and saves no other
		saved, _ := filepath.Glob(filepath.Join(dir, "testdata", "fuzz", "FuzzPlanted", "*"))
		if len(saved) != 1 {
			t.Fatalf("%s: saved %v after:\n%s", planted, saved, out)
		}
		replay := "^FuzzPlanted$/^" + filepath.Base(saved[0]) + "$"
		report := regexp.MustCompile(`fails on \w+`).FindString(runIn(t, dir, planted, "-test.run="+replay))
		if report == "" || !strings.Contains(out, report) || planted == "early" && !strings.Contains(out, replay) {
			t.Errorf("%s: the saved input %s, after:\n%s", planted, report, out)
		}
	}
}

func TestTheSavedInputIsTheOneReportedAndFailsAgain(t *testing.T) {
	dir := t.TempDir()
	// An input in Go's cache is tried before any mutation, and has bytes for Go to cut.
	cache := filepath.Join(dir, "cache")
	cached := "go test fuzz v1\n" + strings.Repeat("byte(3)\n", 4) + strings.Repeat("uint16(0)\n", 3) + `[]byte("bytes to cut")`
	if err := os.CopyFS(cache, fstest.MapFS{"FuzzPlanted/input": {Data: []byte(cached)}}); err != nil {
		t.Fatal(err)
	}
	out := runIn(t, dir, "late", "-test.run=^$", "-test.fuzz=FuzzPlanted", "-test.fuzztime=5000x", "-test.fuzzminimizetime=1s", "-test.parallel=1", "-test.fuzzcachedir="+cache)
	shown := regexp.MustCompile(`dungeonfuzz show (\S+)`).FindStringSubmatch(out)
	if shown == nil {
		t.Fatalf("no command in:\n%s", out)
	}
	text, err := os.ReadFile(filepath.Join(dir, shown[1]))
	if err != nil {
		t.Fatalf("%v, after:\n%s", err, out)
	}
	file, err := corpus.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || !strings.Contains(out, reportOf(file)) {
		t.Errorf("the saved input (%v) is not the one in:\n%s", err, out)
	}

	// A stored input may be renamed, and stops the inputs after it.
	stored := filepath.Join(dir, "testdata", "fuzz", "FuzzPlanted")
	if err := os.WriteFile(filepath.Join(stored, "0-renamed"), text, 0o666); err != nil {
		t.Fatal(err)
	}
	out = runIn(t, dir, "early", "-test.run=FuzzPlanted")
	for _, want := range []string{reportOf(file), "show testdata/fuzz/FuzzPlanted/0-renamed\n", "go test '-run=^FuzzPlanted$/^0-renamed$'", "--- FAIL: FuzzPlanted/"} {
		if strings.Count(out, want) != 1 {
			t.Errorf("not one %q in:\n%s", want, out)
		}
	}
}
