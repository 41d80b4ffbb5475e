package lang

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	callsTwice   = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"twice %d\\n\", twice(n)); }\n"
	definesTwice = "int twice(int n) { return 2 * n; }\n"
)

func TestAProgramInSeveralFilesOfC(t *testing.T) {
	for name, c := range map[string]struct {
		main, helpers string
		files         map[string]string
	}{
		"by a header": {"main.c", "bfs.h bfs.c", map[string]string{
			"main.c": "#include \"bfs.h\"\n" + callsTwice, "bfs.h": "int twice(int);", "bfs.c": "\uFEFF#include \"bfs.h\"\n" + definesTwice,
			"a_first_try.c": "#include \"bfs.h\"\nint twice(int n) { return 0; }", "other.c": "another student's broken solution",
		}},
		"undeclared, and through another": {"main.c", "solution.c add.c", map[string]string{
			"main.c": callsTwice, "solution.c": "int twice(int n) { return add(n, n); }", "add.c": "int add(int a, int b) { return a + b; }",
			"gen.c": definesTwice + "int main() {}",
		}},
		"a class, with a folder of headers": {"src/main.cpp", "include/maze.hpp src/grid.cc", map[string]string{
			"src/main.cpp":     "#include \"maze.hpp\"\n#define twice Maze().twice\n" + callsTwice,
			"include/maze.hpp": "struct Maze { int twice(int) const; };", "src/grid.cc": "#include \"maze.hpp\"\nint Maze::twice(int n) const { return 2 * n; }",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			writeAll(t, folder, c.files)
			path := filepath.Join(folder, c.main)
			if got := strings.ReplaceAll(filepath.ToSlash(strings.Join(Helpers(path), " ")), filepath.ToSlash(folder)+"/", ""); got != c.helpers {
				t.Errorf("the helpers are %q", got)
			}
			p := build(t, path, Options{})
			if wantOutput(t, p, input, answer); noteIDs(p) != "several-files" {
				t.Errorf("notes %v", p.Notes)
			}
		})
	}
}

func TestAnotherFileOfCIsPartOfTheBuild(t *testing.T) {
	t.Parallel()
	path := write(t, "main.c", callsTwice)
	writeBeside(t, path, "bfs.c", definesTwice)
	wantOutput(t, build(t, path, Options{}), input, answer)
	writeBeside(t, path, "bfs.c", "int twice(int n) {\n return n n; }") // this must not come from the cache
	wantCompileError(t, path, Options{}, "bfs.c:2:")
}
