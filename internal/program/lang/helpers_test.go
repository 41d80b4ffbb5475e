package lang

import (
	"cmp"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// The test programs read a number and print "twice" and its double.
const input, answer = "21\n", "twice 42\n"

var (
	pool        = proc.NewPool(4)
	judgeLimits = proc.Limits{CPU: 5 * time.Second, Memory: 128 * mebibyte, Output: mebibyte}
	probing     = Options{ProbeInput: []byte(input), ProbeOutput: []byte(answer)}
)

// skipSlowCompiler is SkipUnlessThorough for a file whose compiler or runtime is slow to start.
func skipSlowCompiler(t *testing.T, file string) {
	t.Helper()
	if slices.Contains([]*language{cpp, golang, rust, java, csharp, javascript}, languageOfExtension(file)) {
		testenv.SkipUnlessThorough(t)
	}
}

func TestMain(m *testing.M) {
	testenv.Main(m)
	if err := pool.Close(); err != nil {
		log.Fatal(err)
	}
}

// write saves a file in a folder of its own, after checking that this machine
// has the compiler for it.
func write(t *testing.T, name, text string) string {
	t.Helper()
	if l := languageOfExtension(name); l != nil {
		testenv.Need(t, cmp.Or(l.alternative, l).tool.names[0])
	}
	path := filepath.Join(t.TempDir(), name)
	writeBeside(t, path, name, text)
	return path
}

func writeBeside(t *testing.T, path, name, text string) {
	t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), name), []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, path string, opts Options) *Program {
	t.Helper()
	p, err := Build(t.Context(), pool, path, opts)
	if err != nil {
		t.Fatalf("Build: %v", err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Errorf("Close: %v", err)
		}
	})
	return p
}

func run(t *testing.T, p *Program, input string) proc.Result {
	t.Helper()
	result, err := p.Run(t.Context(), pool, []byte(input), p.Allow(judgeLimits))
	if err != nil {
		t.Fatalf("Run: %v", err)
	}
	return result
}

func wantOutput(t *testing.T, p *Program, input, want string) {
	t.Helper()
	result := run(t, p, input)
	if got := strings.ReplaceAll(string(result.Stdout), "\r", ""); !result.Succeeded() || got != want {
		t.Errorf("printed %q, want %q; exceeded %v; %s\n%s", got, want, result.Exceeded, p.Crash(result), result.Stderr)
	}
}

func noteIDs(p *Program) string {
	var ids []string
	for _, note := range p.Notes {
		ids = append(ids, note.ID)
	}
	return strings.Join(ids, " ")
}

// wantNotJudged checks for an error that does not blame the solution.
func wantNotJudged(t *testing.T, path string, opts Options, mention string) {
	t.Helper()
	_, err := Build(t.Context(), pool, path, opts)
	if _, blamed := errors.AsType[*CompileError](err); err == nil || blamed || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %T %v, want a plain error that mentions %q", err, err, mention)
	}
}

const (
	doubleInC      = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"twice %d\\n\", 2 * n); }\n"
	doubleInPython = "print('twice', 2 * int(input()))\n"
)

// wantCompileError returns the error, after checking that its message has each part.
func wantCompileError(t *testing.T, path string, opts Options, parts ...string) CompileError {
	t.Helper()
	_, err := Build(t.Context(), pool, path, opts)
	failure, ok := errors.AsType[*CompileError](err)
	if !ok {
		t.Fatalf("got %T %v, want a CompileError", err, err)
	}
	for _, part := range parts {
		if !strings.Contains(failure.Message, part) {
			t.Errorf("no %q in:\n%s", part, failure.Message)
		}
	}
	if strings.Contains(failure.Message+failure.Output, "dungeonfuzz-") {
		t.Errorf("a path of ours in:\n%s", failure.Message)
	}
	return *failure
}

// countCompilations wraps the compiler that a variable such as CXX selects.
// The function returns how often it has compiled since the last call.
func countCompilations(t *testing.T, variable, usual string) func() int {
	t.Helper()
	testenv.Need(t, "sh", usual)
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv(variable, write(t, "counted", "#!/bin/sh\n[ \"$1\" = --version ] || echo >>'"+log+"'\nexec "+cmp.Or(os.Getenv(variable), usual)+" \"$@\"\n"))
	return func() int {
		text, _ := os.ReadFile(log)
		_ = os.Remove(log)
		return len(text)
	}
}

// inC returns doubleInC with more statements before it reads.
func inC(statements string) string {
	return strings.Replace(doubleInC, "int n;", "int n = 0; "+statements, 1)
}

func writeAll(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := writeFile(filepath.Join(folder, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}
