// Package target runs a native fuzz target on the entries of package corpus.
package target

import (
	"bytes"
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

// Fuzz seeds the corpus and calls test on every input, until it returns the report of a failure.
func Fuzz(f *testing.F, test func(*testing.T, []*dungeon.Dungeon) (report string)) {
	f.Helper()
	for _, seed := range corpus.Seeds() {
		f.Add(seed.Args()...)
	}
	var failed corpus.Entry
	var report string
	f.Fuzz(func(t *testing.T, shape, levels, rows, cols uint8, start, exit, earlier uint16, cells []byte) {
		entry := corpus.Entry{Shape: shape, Levels: levels, Rows: rows, Cols: cols, Start: start, Exit: exit, Earlier: earlier, Cells: cells}
		fuzzing := t.Name() == f.Name() // stored inputs run as subtests
		switch {
		case report != "" && !fuzzing:
			t.Skip("an earlier input of the corpus has failed")
		case report != "" && reflect.DeepEqual(entry, failed):
			t.Fatal(report)
		case report != "" && sameNumbers(entry, failed):
			// Go is cutting the failure's bytes, and would save any version that failed, for
			// whatever reason. The input must stay the one that was reported.
			t.Skip()
		}
		if found := test(t, entry.Dungeons()); found != "" {
			failed, report = entry, found+commands(f.Name(), t.Name(), entry)
			failed.Cells = bytes.Clone(cells) // Go reuses them
			t.Fatal(report)
		}
	})
}

func sameNumbers(a, b corpus.Entry) bool {
	a.Cells, b.Cells = nil, nil
	return reflect.DeepEqual(a, b)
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

// savedPath returns the file that holds the entry, or that Go is about to write. A seed has none.
func savedPath(target string, entry corpus.Entry, fuzzing bool) string {
	name := entry.FileName()
	same := func(other corpus.Entry) bool { return other.FileName() == name }
	dir := filepath.Join("testdata", "fuzz", target)
	files, _ := os.ReadDir(dir) // there may be no such folder yet
	for _, file := range files {
		text, _ := os.ReadFile(filepath.Join(dir, file.Name()))
		if stored, err := corpus.Read(bytes.NewReader(text)); err == nil && same(stored) {
			return filepath.Join(dir, file.Name())
		}
	}
	if !fuzzing || slices.ContainsFunc(corpus.Seeds(), same) {
		return ""
	}
	return filepath.Join(dir, name)
}
