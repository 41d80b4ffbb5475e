package check

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func TestSavingOverwritesNothingAndRepeatsNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a_cpp-2.ans"), []byte("the user's"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{{"first", "a_cpp.in"}, {"second", "a_cpp-3.in"}, {"first", "a_cpp.in"}} {
		record := &result.Record{Solution: "../a.cpp", Counterexample: &result.Counterexample{Input: c[0], Expected: "answer"}}
		err := SaveInput(record, dir)
		if text, _ := os.ReadFile(filepath.Join(dir, c[1])); err != nil || string(text) != c[0] || filepath.Base(record.Counterexample.Saved) != c[1] {
			t.Errorf("%q went to %s: %v", c[0], record.Counterexample.Saved, err)
		}
	}
	if text, _ := os.ReadFile(filepath.Join(dir, "a_cpp-2.ans")); string(text) != "the user's" {
		t.Errorf("the user's file now holds %q", text)
	}
}

func TestAFixIsSavedByteForByteBesideItsInput(t *testing.T) {
	dir := t.TempDir()
	for i, name := range []string{"a_cpp.patch", "a_cpp-2.patch"} {
		record := &result.Record{
			Solution: "a.cpp", Counterexample: &result.Counterexample{Input: name}, Fix: &result.Fix{Diff: "-caf\xe9\r\n"},
		}
		err := errors.Join(SaveInput(record, dir), SaveFix(record, dir))
		if text, _ := os.ReadFile(filepath.Join(dir, name)); err != nil || string(text) != record.Fix.Diff || filepath.Base(record.Fix.Saved) != name {
			t.Errorf("fix %d went to %s as %q: %v", i+1, record.Fix.Saved, text, err)
		}
	}
}

func TestOnlyOldFailuresLeaveTheCache(t *testing.T) {
	t.Setenv("DUNGEONFUZZ_CACHE", t.TempDir())
	saved := func(input string, days int) string {
		record := &result.Record{Counterexample: &result.Counterexample{Input: input}}
		if err := errors.Join(SaveInput(record, ""), os.Chtimes(record.Counterexample.Saved, time.Time{}, time.Now().AddDate(0, 0, -days))); err != nil {
			t.Fatal(err)
		}
		return record.Counterexample.Saved
	}
	recent, mine := saved("recent", 29), saved("mine", 31)
	if err := os.Rename(mine, mine+".kept"); err != nil {
		t.Fatal(err)
	}
	old := saved("old", 31)
	for path, want := range map[string]bool{saved("new", 0): true, recent: true, mine + ".kept": true, old: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}
