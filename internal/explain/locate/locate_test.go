package locate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func spell(f Function, found bool) string {
	if !found {
		return ""
	}
	return fmt.Sprintf("%s %d-%d", f.Name, f.Lines[0], f.Lines[len(f.Lines)-1])
}

func TestARecursiveSearchIsFoundInEachLanguage(t *testing.T) {
	for _, c := range [][3]string{
		{"C++", "int n;\nvoid dfs(int p) {\n for (int i = 0; i < 6; i++)\n  dfs(p + d[i]);\n}\nint main() { dfs(0); }", "dfs 2-5"},
		{"C", "void go(int p) {\n go(p+1); go(p-1); go(p+w); go(p-w);\n}\nint main() { go(0); }", "go 1-3"},
		{"Python", "def walk(p):\n    for d in moves:\n        walk(p + d)\nwalk(0)\n", "walk 1-3"},
		{"Python 2", "def walk(p):\n    for d in moves:\n        walk(p + d)\nwalk(0)\n", "walk 1-3"},
		{"Go", "package main\nfunc walk(p int) int {\n for _, d := range moves {\n  walk(p + d)\n }\n return 0\n}\nfunc main() { walk(0) }", "walk 2-7"},
		{"JavaScript", "const dfs = (p) => {\n for (const d of moves) dfs(p + d);\n};\ndfs(0);", "dfs 1-3"},
		{"Rust", "fn walk(p: i32) -> i32 {\n for d in MOVES { walk(p + d); }\n 0\n}\nfn main() { walk(0); }", "walk 1-4"},
		// None of these is a depth-first search.
		{"C++", "void dfs(int p) { for (;;) dfs(p); }\nint main() { return 0; }", ""},
		{"C++", "int gcd(int a, int b) { return gcd(b, a % b); }\nint main() { gcd(1, 2); }", ""},
		{"C++", "void bfs() { p = q.front(); for (;;) bfs(); }\nint main() { bfs(); }", ""},
		{"Python", "def layer(cells):\n    for c in cells:\n        pass\n    layer(more)\nlayer([s])\n", ""},
	} {
		if got := spell(Read(c[1], c[0]).RecursiveSearch()); got != c[2] {
			t.Errorf("got %q, want %q in\n%s", got, c[2], c[1])
		}
	}
}

func TestTheDeepestLoopNamesItsFunction(t *testing.T) {
	const text = "void read() { for (;;) for (;;) x(); }\nvoid scan() {\n while (a) for (;;) { for (;;) y(); }\n}\nint main() { read(); scan(); }"
	if got := spell(Read(text, "C").DeepestLoop()); got != "scan 2-4" {
		t.Errorf("got %q", got)
	}
}

func TestALineIsNamedOnlyIfNoOtherFits(t *testing.T) {
	for _, c := range []struct {
		language, text string
		queue, fill    int
	}{
		{"Python", "a.sort()\nwhile q:\n    p = q.pop(0)\n    q.pop()\n", 3, 0},
		{"C++", "int main() {\n while (n)\n  sort(q, q + n);\n}", 3, 0},
		{"C++", "int main() {\n while (n) {\n  sort(q, q + n);\n  v.erase(v.begin());\n }\n}", 0, 0},
		{"JavaScript", "a.fill(0);\nconst seen = Array(l).fill(Array(r).fill(false));", 0, 2},
		{"JavaScript", "a = Array(l).fill([]);\nb = Array(l).fill([]);", 0, 0},
	} {
		if s := Read(c.text, c.language); s.WholeQueueStep() != c.queue || s.SharedFill() != c.fill {
			t.Errorf("got %d and %d in\n%s", s.WholeQueueStep(), s.SharedFill(), c.text)
		}
	}
}

func TestLiteralsAreNotCommentsOrNames(t *testing.T) {
	s := Read("// Trapped\nint Trapped;\nputs(\"Trapped\"); puts(\"Trapped\");\nputs(\"Escaped\");", "C")
	if got := s.Literals(func(text string) bool { return strings.Contains(text, "Trapped") }); !slices.Equal(got, []int{3}) {
		t.Errorf("got %v", got)
	}
}
