package lang

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesBesideTheSource(t *testing.T) {
	for _, tc := range []struct{ file, source, neighbour, content string }{
		{"a.c", "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\\n\", N + 0); }", "n.h", "#define N ?"},
		{"a.rs", `mod solution; fn main() { println!("{}", solution::N + 0); }`, "solution.rs", "pub const N: i32 = ?;"},
		{"a.py", "import sys, n\nprint(n.N + 0)", "n.py", "N = ?"},
		{"a.js", `console.log(require("./n") + 0)`, "n.js", "module.exports = ?"},
		{"a.mjs", `import n from "../n.js"; console.log(n + 0)`, "../n.js", "export default ?"},
	} {
		t.Run(tc.file, func(t *testing.T) {
			t.Parallel()
			skipSlowCompiler(t, tc.file)
			path := write(t, tc.file, tc.source)
			var p *Program
			for _, value := range []string{"1", "2"} { // the second must not come from the cache
				writeBeside(t, path, tc.neighbour, strings.Replace(tc.content, "?", value, 1))
				p = build(t, path, Options{})
				wantOutput(t, p, "", value+"\n")
			}
			wantOutput(t, build(t, path, Options{Text: []byte(strings.Replace(tc.source, "+ 0", "+ 5", 1)), Like: p}), "", "7\n")
			if beside, _ := os.ReadDir(filepath.Dir(path)); len(beside) > 2 {
				t.Errorf("the source's folder holds %v", beside)
			}
		})
	}
}

func TestHelpers(t *testing.T) {
	const main = " public static void main(String[] a) {} "
	folder := t.TempDir()
	writeAll(t, folder, map[string]string{
		"Main.java":   "class Main { Tokens t; Bob b; Node n; /* Unused */" + main + "}\nclass Node {}",
		"Tokens.java": "class Tokens { Buffer b; Main m; }",
		"Buffer.java": "class Buffer {} // no main()",
		"Bob.java":    "class Bob {" + main + "}",
		"Node.java":   "class Node {}",
		"Unused.java": "class Unused {}",
		"a.py":        "import queue\nfrom grid import read\nprint(read())\n",
		"grid.py":     "MOVES = []\ndef read():\n    return input()\n",
		"queue.py":    "while True:\n    pass\n",
		"a.cpp":       "#include \"bfs.cpp\"\nint main() {}",
		"bfs.cpp":     "int bfs();",
	})
	for file, want := range map[string]string{
		"Main.java": "Tokens.java Buffer.java", "Tokens.java": "", "Bob.java": "", "a.py": "grid.py", "a.cpp": "bfs.cpp", "gone.java": "", "a.txt": "",
	} {
		got := strings.ReplaceAll(strings.Join(Helpers(filepath.Join(folder, file)), " "), folder+string(filepath.Separator), "")
		if got != want {
			t.Errorf("%s has the helpers %q, want %q", file, got, want)
		}
	}
}
