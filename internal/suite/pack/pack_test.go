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
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

var tests = plan.JudgeSized(1)

// newPackage is New without the proof that the tests catch the models, and with the notes kept.
func newPackage(format, dest string, notes *string) *Package {
	passes := func(string, []byte, []string, *plan.File) (*result.Record, error) {
		return &result.Record{Verdict: verdict.AC}, nil
	}
	return &Package{Problem: problem.Default(), Tests: slices.Clip(tests), RunAlone: passes, dest: dest, format: formats[format], seed: 1, note: func(text string) { *notes += text + "\n" }}
}

func arranged(t *testing.T, p *Package) map[string]string {
	t.Helper()
	if err := p.arrange(); err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for name, file := range p.files {
		texts[name] = string(file.Data)
	}
	return texts
}

func requireTexts(t *testing.T, files, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got, there := files[name]; !there || !strings.Contains(got, text) {
			t.Errorf("%s does not hold %q", name, text)
		}
	}
}

// Later tests are appended, so the first keep their names and bytes.
func TestASeedGivesTheSameTestsForEver(t *testing.T) {
	hash := sha256.New()
	for _, file := range tests[:24] {
		fmt.Fprintf(hash, "%s %s %s", file.Name, file.Input, file.Expected)
	}
	if got, want := fmt.Sprintf("%.6x", hash.Sum(nil)), "619112763b3b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFormatsHaveWhatTheirJudgesLookFor(t *testing.T) {
	for format, want := range map[string]map[string]string{
		"kattis": {
			"problem.yaml": "time_limit: 1\n  time_resolution: 1\n", "statement/problem.en.tex": "$100$ dungeons, with at most $270000$",
			"data/secret/test_group.yaml": "case_sensitive", "data/sample/1.ans": "Escaped in 11",
			"data/secret/13-longest.ans": "13038", "submissions/accepted/layers.py": "Trapped",
		},
		"kattis-legacy": {
			"problem.yaml": "validator_flags: case_sensitive", "problem_statement/problem.en.tex": "Trapped!",
			"input_validators/validate.cpp": "42", "submissions/accepted/bfs.cpp": "main",
			"domjudge-problem.ini": "timelimit=1\n", "problem_statement/problem.html": "<pre>3 4 5\nS....",
		},
		"flat": {"1.in": "3 4 5", "1.out": "Escaped in 11"},
	} {
		var notes string
		files := arranged(t, newPackage(format, "dungeon", &notes))
		requireTexts(t, files, want)
		for name, text := range files {
			if format == "flat" && !regexp.MustCompile(`^\d+\.(in|out)$`).MatchString(name) {
				t.Errorf("Luogu would not take %s", name)
			}
			if placeholder := regexp.MustCompile(`{{[a-z ]+}}`).FindString(text); placeholder != "" {
				t.Errorf("%s: %s still has %s", format, name, placeholder)
			}
		}
		if notes != "" {
			t.Errorf("%s: %s", format, notes)
		}
	}
}

func TestOwnTestsAndLimitsReachThePackage(t *testing.T) {
	var notes string
	p := newPackage("kattis", "My Problem", &notes)
	p.TimeLimit = 300 * time.Millisecond
	many := verdict.NewTest(slices.Repeat(tests[0].Dungeons, 75)...)
	p.AddTest(&plan.File{Test: many, Name: "tests/so many?.txt", Own: true})
	p.AddTest(&plan.File{Test: tests[0].Test, Name: "copy.in", Own: true})
	wrong := []*score.Solution{{Path: "s/a.cpp", Record: &result.Record{Verdict: verdict.WA, Counterexample: &result.Counterexample{Input: "1 1 4\nS##E\n\n0 0 0\n"}}}}
	if _, err := p.AddCounterexamples(wrong); err != nil || len(p.Tests) != len(tests)+2 {
		t.Fatalf("%d tests were added: %v", len(p.Tests)-len(tests), err)
	}
	files := arranged(t, p)
	requireTexts(t, files, map[string]string{
		"data/secret/own-01-so-many.in": string(many.Input), "data/secret/own-01-so-many.ans": string(many.Expected),
		"data/secret/own-02-catches-a.in": "1 1 4\nS##E\n\n0 0 0\n",
		"input_validators/validate.cpp":   "kMaxCases = 150,", "statement/problem.en.tex": "$150$",
		"problem.yaml": "time_limit: 0.3\n  time_resolution: 0.3\n",
	})
	if files["submissions/accepted/layers.py"] != "" {
		t.Error("the Python example is promised to pass a limit that it was not made for")
	}
	if !regexp.MustCompile(`(?s)copy.in is the same test as sample.*allow 150 dungeons.*"My Problem"`).MatchString(notes) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestOnlyAKattisZipHasATopFolder(t *testing.T) {
	for format, top := range map[string]string{"kattis": "dungeon/", "kattis-legacy": ""} {
		p := newPackage(format, filepath.Join(t.TempDir(), "dungeon.zip"), new(string))
		p.Tests = p.Tests[:2]
		if _, err := p.Write(t.Context()); err != nil {
			t.Fatal(err)
		}
		archive, err := zip.OpenReader(p.dest)
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{top + "problem.yaml", top + "submissions/accepted/"} {
			if !slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return entry.Name == want }) {
				t.Errorf("%s: there is no %s", format, want)
			}
		}
		_ = archive.Close()
	}
}

func TestStoreWritesAllOrNothing(t *testing.T) {
	home, files := t.TempDir(), fstest.MapFS{"a/1.in": {Data: []byte("text")}}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"folder", "data.zip"} {
		if err := store(cancelled, filepath.Join(home, name), files, ""); err == nil {
			t.Errorf("%s: an interrupt was ignored", name)
		}
	}
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Fatalf("an interrupt left %v", left)
	}

	folder, zipped, empty := filepath.Join(home, "new", "folder"), filepath.Join(home, "data.zip"), t.TempDir()
	for _, dest := range []string{folder, zipped, empty} {
		if err := errors.Join(checkVacant(dest), store(t.Context(), dest, files, "")); err != nil {
			t.Fatal(err)
		}
		if _, err := New(problem.Default(), dest, "flat", 1, nil); !strings.Contains(fmt.Sprint(err), "will not") {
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
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "g++")
	validator := filepath.Join(t.TempDir(), "validate.exe")
	compile := exec.Command("g++", "-o", validator, "-x", "c++", "-")
	compile.Stdin = strings.NewReader(arranged(t, newPackage("kattis", "dungeon", new(string)))["input_validators/validate.cpp"])
	if out, err := compile.CombinedOutput(); err != nil {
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
