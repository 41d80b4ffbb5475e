package pack

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

var tests = plan.JudgeSized(1)

func arranged(t *testing.T, format string) fstest.MapFS {
	c := &contents{files: fstest.MapFS{}}
	if err := formats[format](c, tests, 1); err != nil {
		t.Fatal(err)
	}
	return c.files
}

func TestASeedGivesTheSameTestsForEver(t *testing.T) {
	hash := sha256.New()
	for _, file := range tests {
		fmt.Fprintf(hash, "%s %s %s", file.Name, file.Input, file.Expected)
	}
	if got, want := fmt.Sprintf("%.6x", hash.Sum(nil)), "619112763b3b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLayoutsHaveWhatTheirJudgesLookFor(t *testing.T) {
	for format, want := range map[string]map[string]string{
		"kattis": {
			"problem.yaml": "problem_format_version: 2025-09", "statement/problem.en.tex": "Trapped!",
			"data/secret/test_group.yaml": "case_sensitive", "data/sample/1.ans": "Escaped in 11",
			"data/secret/13-longest.ans": "13038", "submissions/wrong_answer/ring_queue.cpp": "main",
		},
		"kattis-legacy": {
			"problem.yaml": "validator_flags: case_sensitive", "problem_statement/problem.en.tex": "Trapped!",
			"input_validators/validate.cpp": "42", "submissions/accepted/bfs.cpp": "main",
		},
		"flat": {"1.in": "3 4 5", "1.out": "Escaped in 11"},
	} {
		files := arranged(t, format)
		for name, text := range want {
			if !strings.Contains(string(files[name].Data), text) {
				t.Errorf("%s: %s does not hold %q", format, name, text)
			}
		}
	}
	for name := range arranged(t, "flat") {
		if !regexp.MustCompile(`^\d+\.(in|out)$`).MatchString(name) {
			t.Errorf("Luogu would not take %s", name)
		}
	}
}

func TestStoreWritesAllOrNothing(t *testing.T) {
	home, files := t.TempDir(), fstest.MapFS{"a/1.in": {Data: []byte("text")}}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"folder", "data.zip"} {
		if err := store(cancelled, filepath.Join(home, name), files); err == nil {
			t.Errorf("%s: an interrupt was ignored", name)
		}
	}
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Fatalf("an interrupt left %v", left)
	}

	folder, zipped, empty := filepath.Join(home, "new", "folder"), filepath.Join(home, "data.zip"), t.TempDir()
	for _, dest := range []string{folder, zipped, empty} {
		if err := errors.Join(checkVacant(dest), store(t.Context(), dest, files)); err != nil {
			t.Fatal(err)
		}
		if _, err := Write(t.Context(), dest, "flat", 1); !strings.Contains(fmt.Sprint(err), "will not") {
			t.Errorf("a second package at %s: %v", dest, err)
		}
	}
	archive, err := zip.OpenReader(zipped)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	for _, tree := range []fs.FS{os.DirFS(folder), archive, os.DirFS(empty)} {
		top, _ := fs.ReadDir(tree, ".")
		if text, err := fs.ReadFile(tree, "a/1.in"); string(text) != "text" || len(top) != 1 {
			t.Errorf("got %q among %v: %v", text, top, err)
		}
	}
}

func TestTheValidatorTakesOnlyTheExactFormat(t *testing.T) {
	testenv.Need(t, "g++")
	validator := filepath.Join(t.TempDir(), "validate.exe")
	if out, err := exec.Command("g++", "-o", validator, "files/validate.cpp").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	valid := func(input string) bool {
		command := exec.Command(validator)
		command.Stdin = strings.NewReader(input)
		_ = command.Run()
		return command.ProcessState.ExitCode() == 42
	}
	for _, file := range tests {
		if !valid(string(file.Input)) {
			t.Errorf("it rejects %s", file.Name)
		}
	}
	sample := string(tests[0].Input)
	for _, edit := range [][2]string{
		{"\n", "\r\n"}, {"\n\n", "\n"}, {"0 0 0\n", ""}, {"0 0 0\n", "0 0 0"}, {"0 0 0\n", "0 0 0\n\n"}, {"3 4", "03 4"}, {"3 4", "3  4"},
		{"S", "."}, {"E", "S"}, {".", "E"}, {".", "x"}, {"S.", "S"}, {"1 3 3\nS##\n#E#\n###", "1 1 31\nSE" + strings.Repeat(".", 29)},
	} {
		if valid(strings.Replace(sample, edit[0], edit[1], 1)) {
			t.Errorf("it takes %q for %q", edit[1], edit[0])
		}
	}
}
