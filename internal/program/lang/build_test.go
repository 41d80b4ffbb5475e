package lang

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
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
		{"my.cs", "class A {\nint n = missing; }", "my.cs(2,"},
		{"my.py", "pass\nprint 'old'", `"my.py", line 2`},
		{"my.js", ";\nlet let = (;", "my.js:2"},
		{"excuse.c", "int main(void) {\nreturn missing; /* No space left on device */ }", "excuse.c:2:"},
	} {
		t.Run(tc.file, func(t *testing.T) {
			t.Parallel()
			skipSlowCompiler(t, tc.file)
			wantCompileError(t, write(t, tc.file, tc.source), probing, tc.want)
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

func TestACancelledBuildSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, pool, write(t, "a.c", "/* cancelled */"+doubleInC), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCausesOfCompileErrors(t *testing.T) {
	for _, tc := range []struct {
		file, source string
		want         []string
	}{
		{"scanf_s.cpp", inC(`scanf_s("%d", &n);`), []string{"Visual C++ only", "scanf_s (", ":2:"}},
		{"scanf_s.c", inC(`scanf_s("%d", &n);`), []string{"Visual C++ only", "scanf_s ("}},
		{"project.cpp", "#include \"stdafx.h\"\n__int64 n;\nvoid main() {}", []string{"stdafx.h (", "__int64 (write long long)", "void main ("}},
		{"plus.c", "#include <iostream>\nint main() { std::cout << 1; }", []string{"This is C++"}},
		{"empty.cpp", "\r\n", []string{"The file is empty"}},
		{"int64.c", "__int64 big;\n" + doubleInC, []string{"__int64 ("}},
		{"two.py", "import sys\nif 1: print \"%d\" % 2\n", []string{"This is Python 2", "PYTHON="}},
		{"pasted.cpp", "// \u00a0\nint main() {\nreturn 0； }", []string{"Line 3 has the character U+FF1B"}},
		{"pasted.py", "if 1:\n\u00a0\u00a0pass\n", []string{"Line 2 has the character U+00A0"}},
		{"unmarked.py", strings.Join(strings.Split(doubleInPython, ""), "\x00"), []string{"UTF-16"}},
		{"textedit.c", `{\rtf1\ansi int main() \{\}}`, []string{"rich text"}},
	} {
		t.Run(tc.file, func(t *testing.T) {
			t.Parallel()
			skipSlowCompiler(t, tc.file)
			wantCompileError(t, write(t, tc.file, tc.source), Options{}, tc.want...)
		})
	}
}

func TestNoCauseIsInvented(t *testing.T) {
	for file, source := range map[string]string{
		"a.cpp": "#define scanf_s scanf\nint main() { return missing; } // 끝；",
		"a.py":  "print('print x；') # print y\nif\n",
	} {
		message := wantCompileError(t, write(t, file, source), Options{}).Message
		if first, _, _ := strings.Cut(message, "\n"); !strings.Contains(first, file) {
			t.Errorf("the compiler's words do not come first:\n%s", message)
		}
	}
}

func TestATypoCostsOneCompilation(t *testing.T) {
	compilations := countCompilations(t, "CXX", "g++")
	for _, typo := range []string{"n = 1 n++;", "cnt++;", "struct P { int x; } p; p.y = 1;", `puts("a);`, "n + 1 = 2;"} {
		wantCompileError(t, write(t, "a.cpp", inC(typo)), Options{}, "a.cpp:2:")
		if got := compilations(); got != 1 {
			t.Errorf("%s took %d compilations", typo, got)
		}
	}
}

func TestAnEmptyScriptIsPointedOut(t *testing.T) {
	if p := build(t, write(t, "a.py", ""), probing); noteIDs(p) != "empty-file" {
		t.Errorf("notes %v", p.Notes)
	}
}
