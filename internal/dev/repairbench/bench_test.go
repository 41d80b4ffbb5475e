package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestEverySlipIsPlantedAndListed(t *testing.T) {
	examples, mazes := t.TempDir(), t.TempDir()
	if err := errors.Join(plantSlips(examples, dungeonfuzz.Examples(), plantings), plantSlips(mazes, strict, mazePlantings)); err != nil {
		t.Fatal(err)
	}
	for folder, firstProblem := range map[string]string{examples: "dungeon", mazes: "abc007c"} {
		slips, err := readIndex(folder)
		if files, _ := os.ReadDir(folder); err != nil || len(slips) != len(files)-1 || slips[0].line < 2 || slips[0].problem != firstProblem {
			t.Errorf("%d files, but the index has %v, %v", len(files), slips, err)
		}
	}
}

func TestAWrongFixIsRefuted(t *testing.T) {
	testenv.Need(t, "patch", "python3", "sh")
	b := &bench{scratch: t.TempDir(), tests: map[string][]test{"": {{expected: []byte("Trapped!\n")}}}}
	path := filepath.Join(b.scratch, "a.py")
	if err := os.WriteFile(path, []byte("print(0)\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for code, right := range map[string]bool{`print("Trapped!")`: true, `print("Trapped")`: false} {
		if _, err := b.tryByHand(slip{path: path}, "--- a.py\n+++ a.py\n@@ -1 +1 @@\n-print(0)\n+"+code+"\n"); (err == nil) != right {
			t.Errorf("%s: got %v", code, err)
		}
	}
}
