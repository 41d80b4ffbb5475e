package lang

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestCompileErrorsNameTheUsersFile(t *testing.T) {
	for _, tc := range []struct{ file, source, want string }{
		{"my a.c", "int main(void) {\nreturn missing; }", "my a.c:2:"},
		{"typo.cpp", "int constexpr;\nint main() { return missing; }", "missing"},
		{"no main.c", "int n;", "main"},
		{"my.go", "package main\nfunc main() { missing() }", "my.go:2:"},
		{"my.rs", "fn main() {\nmissing() }", "my.rs:2:"},
		{"my.java", "public class Other {\nint n = missing; }", "my.java:2:"},
		{"my.py", "pass\nprint 'old'", `"my.py", line 2`},
		{"my.js", ";\nlet let = (;", "my.js:2"},
		{"excuse.c", "int main(void) {\nreturn missing; /* No space left on device */ }", "excuse.c:2:"},
	} {
		t.Run(tc.file, func(t *testing.T) {
			t.Parallel()
			_, err := Build(t.Context(), pool, write(t, tc.file, tc.source), probing)
			failure, ok := errors.AsType[*CompileError](err)
			if !ok || !strings.Contains(failure.Message, tc.want) || strings.Contains(failure.Message, "dungeonfuzz-") {
				t.Errorf("got %T, want a CompileError with %q and no path of ours:\n%v", err, tc.want, err)
			}
		})
	}
}

func TestWhatCannotBeJudgedIsNoCompileError(t *testing.T) {
	path := write(t, "a.c", "/* never cached */"+doubleInC)
	wantNotJudged(t, path+".gone.c", Options{}, "gone")
	wantNotJudged(t, filepath.Dir(path), Options{}, "not a regular file")
	wantNotJudged(t, write(t, "a.txt", "text"), Options{}, ".cpp")
	wantNotJudged(t, path, Options{Flags: []string{"--no-such-flag"}}, "check the flags")
	t.Setenv("CC", "no-such-compiler")
	wantNotJudged(t, path, Options{}, "CC=no-such-compiler")
	t.Setenv("CC", "")
	t.Setenv("PATH", t.TempDir())
	wantNotJudged(t, path, Options{}, "install GCC")
}

// useCompiler sets CC to a script that runs before and then the real compiler.
func useCompiler(t *testing.T, before string) {
	t.Helper()
	testenv.Need(t, "sh", "gcc")
	t.Setenv("CC", write(t, "my cc", "#!/bin/sh\nif [ \"$1\" != --version ]; then\n"+before+"\nfi\nexec gcc \"$@\"\n"))
}

func TestACompilerInTroubleIsNoCompileErrorAndIsNotCached(t *testing.T) {
	for mention, trouble := range map[string]string{
		"SIGKILL":       "kill -KILL $$",
		"No space left": "echo 'a.c:1:1: fatal error: error writing to a.s: No space left on device' >&2; exit 1",
		"Killed signal": "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
	} {
		t.Run(mention, func(t *testing.T) {
			path := write(t, "a.c", doubleInC)
			useCompiler(t, "if mkdir '"+path+".once' 2>/dev/null; then "+trouble+"; fi")
			wantNotJudged(t, path, Options{}, mention)
			wantOutput(t, build(t, path, Options{}), input, answer)
		})
	}
}

func TestCacheGoesByContentFlagsAndCompiler(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	compilations := func(source string, flags ...string) int {
		wantOutput(t, build(t, write(t, "a.c", source), Options{Flags: flags}), input, answer)
		text, _ := os.ReadFile(log)
		return len(text)
	}
	useCompiler(t, "echo >>'"+log+"'")
	got := []int{compilations(doubleInC), compilations(doubleInC), compilations(doubleInC + "\n"), compilations(doubleInC, "-O1")}
	useCompiler(t, "echo >>'"+log+"'")
	got = append(got, compilations(doubleInC))
	if want := [...]int{1, 1, 2, 3, 4}; [5]int(got) != want {
		t.Errorf("the compiler had run %v times, want %v", got, want)
	}
}

func TestConcurrentBuildsOfOneSource(t *testing.T) {
	t.Parallel()
	path := write(t, "a.c", "/* raced */"+doubleInC)
	programs, errs := make([]*Program, 4), make([]error, 4)
	var wg sync.WaitGroup
	for i := range programs {
		wg.Go(func() { programs[i], errs[i] = Build(t.Context(), pool, path, Options{}) })
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	for _, p := range programs {
		wantOutput(t, p, input, answer)
	}
}

func TestAnUnwritableCacheGivesWayToATemporaryOne(t *testing.T) {
	path := write(t, "a.c", doubleInC)
	t.Setenv("DUNGEONFUZZ_CACHE", path) // a file, which even root cannot use as a folder
	p := build(t, path, Options{})
	wantOutput(t, p, input, answer)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(p.args[0]); err == nil {
		t.Errorf("%s outlived Close", p.args[0])
	}
}

func TestACancelledBuildSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, pool, write(t, "a.c", "/* cancelled */"+doubleInC), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
