package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestEverySlipIsPlantedAndListed(t *testing.T) {
	folder := t.TempDir()
	if err := plantSlips(folder); err != nil {
		t.Fatal(err)
	}
	slips, err := readIndex(folder)
	if files, _ := os.ReadDir(folder); err != nil || len(slips) != len(files)-1 || slips[0].line < 2 {
		t.Errorf("%d files, but the index has %v, %v", len(files), slips, err)
	}
}

func TestAWrongFixIsRefuted(t *testing.T) {
	testenv.Need(t, "patch", "python3", "sh")
	b := &bench{scratch: t.TempDir(), expected: []byte("Trapped!\n")}
	path := filepath.Join(b.scratch, "a.py")
	if err := os.WriteFile(path, []byte("print(0)\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for code, right := range map[string]bool{`print("Trapped!")`: true, `print("Trapped")`: false} {
		if _, err := b.tryByHand(path, "--- a.py\n+++ a.py\n@@ -1 +1 @@\n-print(0)\n+"+code+"\n"); (err == nil) != right {
			t.Errorf("%s: got %v", code, err)
		}
	}
}
