// Package target runs a native fuzz target on the entries of package corpus.
package target

import (
	"bytes"
	"context"
	"flag"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// A Test returns the report of a failure on a file of dungeons, or "" if there is none.
type Test = func(context.Context, []*dungeon.Dungeon) (report string)

// Fuzz seeds the corpus and calls test on every input, until it fails.
func Fuzz(f *testing.F, test Test) {
	f.Helper()
	seeds := corpus.Seeds()
	if leadsFuzzing(f) {
		stopMinimizing(f)
		open(f, seeds, test)
	}
	for _, seed := range seeds {
		f.Add(seed.Args()...)
	}
	failed := false
	f.Fuzz(func(t *testing.T, shape, levels, rows, cols uint8, start, exit, earlier uint16, cells []byte) {
		entry := corpus.Entry{Shape: shape, Levels: levels, Rows: rows, Cols: cols, Start: start, Exit: exit, Earlier: earlier, Cells: cells}
		if stored := t.Name() != f.Name(); stored && failed {
			t.Skip("an earlier input of the corpus has failed")
		}
		if report := test(t.Context(), entry.Dungeons()); report != "" {
			failed = true
			t.Fatal(report + commands(f.Name(), t.Name(), entry))
		}
	})
}

// leadsFuzzing reports whether -fuzz names f, and this is the process that starts the workers.
func leadsFuzzing(f *testing.F) bool {
	pattern := flag.Lookup("test.fuzz").Value.String()
	named, _ := regexp.MatchString(pattern, f.Name()) // Go reports a bad pattern
	return pattern != "" && named && flag.Lookup("test.fuzzworker").Value.String() == "false"
}

// stopMinimizing keeps Go from cutting the bytes of an input. It would spend most of its time on
// inputs that merely reach new code, and save any version of a failure that fails, for whatever reason.
func stopMinimizing(f *testing.F) {
	// The flag's Set refuses 0 once it has been given another value.
	limit := reflect.ValueOf(flag.Lookup("test.fuzzminimizetime").Value).Elem()
	before := reflect.ValueOf(limit.Interface())
	limit.SetZero()
	f.Cleanup(func() { limit.Set(before) })
}

// commands says how to run a failing input again, and how to see it. While fuzzing, Go
// prints the first itself.
func commands(target, test string, entry corpus.Entry) (text string) {
	if test != target {
		text = "Replay: " + RunCommand(test) + "\n"
	}
	if path := savedPath(target, entry, test == target); path != "" {
		text += "Draw the input as found: " + safe.Command("dungeonfuzz", "show", filepath.ToSlash(path)) + "\n"
	}
	return text
}

// RunCommand returns the command that runs one test or subtest.
func RunCommand(test string) string {
	return safe.Command("go", "test", "-run=^"+strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^")+"$")
}

func corpusDir(target string) string { return filepath.Join("testdata", "fuzz", target) }

// storedEntries yields a target's saved inputs by the names of their files. Go reports a damaged one.
func storedEntries(target string) iter.Seq2[string, corpus.Entry] {
	return func(yield func(string, corpus.Entry) bool) {
		files, _ := os.ReadDir(corpusDir(target)) // there may be no such folder yet
		for _, file := range files {
			text, _ := os.ReadFile(filepath.Join(corpusDir(target), file.Name()))
			if entry, err := corpus.Read(bytes.NewReader(text)); err == nil && !yield(file.Name(), entry) {
				return
			}
		}
	}
}

// savedPath returns the file that holds the entry, or that Go is about to write. A seed has none.
func savedPath(target string, entry corpus.Entry, fuzzing bool) string {
	name := entry.FileName()
	same := func(other corpus.Entry) bool { return other.FileName() == name }
	dir := corpusDir(target)
	for file, stored := range storedEntries(target) {
		if same(stored) {
			return filepath.Join(dir, file)
		}
	}
	if !fuzzing || slices.ContainsFunc(corpus.Seeds(), same) {
		return ""
	}
	return filepath.Join(dir, name)
}
