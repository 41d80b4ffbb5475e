package lang

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

func TestMain(m *testing.M) {
	cache, remove, err := proc.TempDir()
	if err == nil {
		err = os.Setenv("DUNGEONFUZZ_CACHE", cache)
	}
	if err == nil {
		m.Run()
		err = errors.Join(pool.Close(), remove())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// write saves a file in a folder of its own, after checking that this machine
// has the compiler for it.
func write(t *testing.T, name, text string) string {
	t.Helper()
	if l := languageOfExtension(name); l != nil {
		testenv.Need(t, l.tool.names[0])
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
