package edit

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

const cpp = "right.cpp"

var (
	solutions = []string{"right.c", "right.cpp", "right.java", "right.go.txt", "right.py", "contest.cpp", "flat.cpp", "flat.py"}
	languages = map[string]syntax.Language{"c": syntax.C, "cpp": syntax.CPP, "java": syntax.Java, "go": syntax.Go, "py": syntax.Python}
)

// cluesFor describes a failure on one full-size maze, or on two where a file may hold them. A source may be named for its problem.
func cluesFor(name string) Clues {
	id := cmp.Or(map[string]string{"flat.cpp": "acwing844", "flat.py": "boj2178"}[name], strings.Split(name, ".")[0])
	posed := cmp.Or(problem.Builtin(id), problem.Default())
	side := posed.Most.LongestSide()
	return Clues{Problem: posed, Dungeons: min(posed.MaxCases, 2), MaxSide: side, LongestSide: side, Cells: posed.Most.Cells()}
}

// solution returns a right solution, changed as by [replaced].
func solution(t testing.TB, name string, oldNew ...string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return replaced(t, strings.ReplaceAll(string(source), "\r\n", "\n"), oldNew...)
}

// replaced replaces each old text with the new one that follows it.
func replaced(t testing.TB, text string, oldNew ...string) string {
	t.Helper()
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q in\n%s", pair[0], text)
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func parse(text, name string) *syntax.File {
	return syntax.Parse(text, languages[strings.Split(name, ".")[1]])
}

func propose(text, name string, clues Clues) []*Candidate {
	return Propose(context.Background(), parse(text, name), clues)
}

// rankOf returns the index of the candidate that turns one text into another, or -1.
func rankOf(candidates []*Candidate, from, to string) int {
	return slices.IndexFunc(candidates, func(c *Candidate) bool { return gives(c, from, to) })
}

func gives(c *Candidate, from, to string) bool {
	untouched := strings.LastIndexByte(from[:c.Edits[0].Start], '\n') + 1 // which rules out most at once
	return strings.HasPrefix(to, from[:untouched]) && Apply(from, c.Edits) == to
}

func TestEditsKeepTheFilesLayout(t *testing.T) {
	for _, c := range []struct {
		name, wrong, right string
	}{
		{"a.c", "#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tsolve(seen); // \xb0\xa1\r\n\t}\r\n}",
			"#include <string.h>\r\n#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tmemset(seen, 0, sizeof(seen));\r\n\t\tsolve(seen); // \xb0\xa1\r\n\t}\r\n}"},
		{"a.cpp", "#include <bits/stdc++.h>\nint a[9];\nint main(){ for(;;){ f(a); } }", "#include <bits/stdc++.h>\nint a[9];\nint main(){ for(;;){ memset(a, 0, sizeof(a)); f(a); } }"},
		{"a.c", "int n=0;\nint main(){\n  if(a){\n    f(n); // why\r\n  }\n}", "int n=0;\nint main(){\n  if(a){\n    f(n); // why\r\n    n=0;\r\n  }\n}"},
		{"a.c", "int main() { while (a) if (b) f(); }", "int main() { while (a) if (b) { f(); break; } }"},
		{"a.c", "int main() { int n = 0; if (b) f(n); }", "int main() { int n = 0; if (b) { n = 0; f(n); } }"},
		{"a.c", "int main() { while (a) if (b) {} }", "int main() { while (a) if (b) { break; } }"},
		{"a.c", "int main() { if (b) f(); else g(); }", "int main() { if (b) {} else g(); }"},
		{"a.py", "while a:\n\tif b:\n\t\tf() # why\n", "while a:\n\tif b:\n\t\tf() # why\n\t\tbreak\n"},
		{"a.py", "while a:\n\tif b: f()\n", "while a:\n\tif b: f(); break\n"},
		{"a.py", "if b:\n\tf()\n", "if b:\n\tpass\n"},
	} {
		if rankOf(propose(c.wrong, c.name, cluesFor(c.name)), c.wrong, c.right) < 0 {
			t.Errorf("no candidate gives %q", c.right)
		}
	}
}

func TestCluesLowerCostsByEquality(t *testing.T) {
	text := solution(t, cpp)
	file := parse(text, cpp)
	clues := cluesFor(cpp)
	clues.Suspects, clues.Lines = []mistake.ID{mistake.Bounds, mistake.MissingStatement, "stale"}, []int{22}
	before := map[string]*Candidate{}
	for _, c := range propose(text, cpp, cluesFor(cpp)) {
		before[fmt.Sprint(c.Edits)] = c
	}
	for _, c := range propose(text, cpp, clues) {
		plain := before[fmt.Sprint(c.Edits)]
		want := plain.Cost
		if c.Mistake == mistake.Bounds || c.Mistake == mistake.MissingStatement {
			want = max(want/2, want-1)
		}
		if c.Statement.Kind != syntax.Block && file.Tokens[c.Statement.From].Line == 22 {
			want -= 0.2
		}
		if c.Mistake == plain.Mistake && c.Statement.Span == plain.Statement.Span && fmt.Sprintf("%.2f", c.Cost) != fmt.Sprintf("%.2f", want) {
			t.Fatalf("%s (%s) costs %.2f, not %.2f", c.Change, c.Mistake, c.Cost, want)
		}
	}
}

// allocationsOf measures work in a way that a busy machine does not change.
func allocationsOf(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestProposeStopsWithItsContext(t *testing.T) {
	file := parse(solution(t, cpp), cpp)
	work := func(turns int) (allocations uint64, candidates []*Candidate) {
		allocations = allocationsOf(func() {
			left := turns
			candidates = Propose(countdown{t.Context(), &left}, file, cluesFor(cpp))
		})
		return allocations, candidates
	}
	whole, _ := work(1 << 30)
	if part, candidates := work(100); candidates != nil || part > whole/10 {
		t.Errorf("after its context ended it gave %d candidates, for %d of %d allocations", len(candidates), part, whole)
	}
}

// withHelpers puts so many copies of a few functions into a solution, and calls them if they are to be used.
func withHelpers(t testing.TB, copies int, used bool) string {
	const helpers = `#define TWICE@(x) (2 * (x))
const int unused@ = 7;
template <class T> struct Tree@ { T a[64]; void add(int i, T v) { for (; i > 0; i >>= 1) a[i] += v; } };
long long power@(long long b, long long e, int m) {
    Tree@<int> tree;
    long long r = 1;
    while (e > 0) {
        if (e & 1) r = r * b % m;
        dist[0][0][e % 30] = TWICE@(r);
        e >>= 1;
    }
    return r + NEXT;
}
`
	var before strings.Builder
	next := "0"
	for i := range copies {
		before.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "NEXT", next).Replace(helpers))
		next = fmt.Sprintf("power%d(b, e, m)", i)
	}
	return solution(t, cpp, "int bfs", before.String()+"int bfs", "return INF;", when(used, "return "+next+";", "return INF;"))
}

func TestUnusedCodeGetsNoEdits(t *testing.T) {
	changes := func(copies int) (all []string) {
		for _, c := range propose(withHelpers(t, copies, false), cpp, cluesFor(cpp)) {
			if !strings.HasPrefix(c.Change, "move") { // which names a line
				all = append(all, c.Change)
			}
		}
		slices.Sort(all) // the template parts a declaration from its uses, which shifts costs
		return all
	}
	if bare, long := changes(0), changes(200); !slices.Equal(bare, long) {
		t.Errorf("%d candidates become %d after a template that is never used", len(bare), len(long))
	}
}

func TestProposingIsLinear(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	measure := func(copies int) (bytes int, allocations uint64) {
		var candidates []*Candidate
		allocations = allocationsOf(func() { candidates = propose(withHelpers(t, copies, true), cpp, cluesFor(cpp)) })
		for _, c := range candidates {
			for _, e := range c.Edits {
				bytes += 1 + len(e.Text)
			}
		}
		return bytes, allocations
	}
	// Both are past the sizes at which the operators stop looking further afield.
	bytes, allocations := measure(30)
	moreBytes, moreAllocations := measure(60)
	if 10*moreBytes > 23*bytes || 10*moreAllocations > 23*allocations {
		t.Errorf("twice the source takes %d bytes of edits for %d, and %d allocations for %d", moreBytes, bytes, moreAllocations, allocations)
	}
}

// The rate in MB/s stays level or rises with the size if the work is linear. 200 copies are 64 KB.
func BenchmarkParseAndPropose(b *testing.B) {
	for _, stage := range []string{"parse", "unused", "used"} {
		for _, copies := range []int{0, 50, 100, 200} {
			text := withHelpers(b, copies, stage == "used")
			b.Run(fmt.Sprint(stage, "/", copies), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if file := parse(text, cpp); stage != "parse" {
						Propose(b.Context(), file, cluesFor(cpp))
					}
				}
			})
		}
	}
}

// The parser knows only a part of each language, so it and the operators must get through any text.
func FuzzParseAndPropose(f *testing.F) {
	for i, name := range solutions {
		text := solution(f, name)
		f.Add(text[:len(text)/2], uint8(i))
		f.Add(text[len(text)*2/3:], uint8(i+1))
		f.Add("#define P pair<int, int>\n#define F(i, n) for (i = 0; i < n; i++)\nint main() { F(i, n) a +", uint8(i))
		f.Add("int n; int main() { f(n) printf(\"Escaped %d\", n); }", uint8(i))
		f.Add("int main() { if (a) ; else; return; }\n#define\n) } x = [[", uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		name := solutions[int(choice)%len(solutions)]
		file := parse(text, name)
		for _, s := range file.Statements {
			if inside := s.Parent == nil || s.Kind == syntax.Macro || s.Parent.Has(s.From) && s.Parent.Has(s.To-1); !inside {
				t.Fatalf("statement %v is not within its parent %v", s.Span, s.Parent.Span)
			}
		}
		cost, seen := -1.0, map[string]bool{}
		for _, c := range Propose(t.Context(), file, cluesFor(name)) {
			end := 0
			for _, e := range c.Edits {
				if e.Start < end || e.End < e.Start || e.End > len(text) || text[e.Start:e.End] == e.Text {
					t.Fatalf("%s: %v are out of order, or change nothing", c.Change, c.Edits)
				}
				end = e.End
			}
			if Apply(text, c.Edits) == text && len(c.Edits) == 1 {
				t.Fatalf("%s: %v changes nothing", c.Change, c.Edits)
			}
			key := fmt.Sprint(c.Edits)
			if len(c.Edits) == 0 || seen[key] || c.Cost < cost {
				t.Fatalf("%s: %v is empty, repeated or out of turn", c.Change, c.Edits)
			}
			if c.Mistake.Wrong() == "" || c.Change == "" || c.Statement == nil {
				t.Fatalf("%+v lacks its mistake, its code or its statement", c)
			}
			cost, seen[key] = c.Cost, true
		}
	})
}

func TestWhatIsOfferedForAFewLines(t *testing.T) {
	const unusual = remote + plain // or never
	var crowded strings.Builder
	for i := range 2 * mostVariables {
		fmt.Fprintf(&crowded, "int v%d = 0; f(v%[1]d);\n", i)
	}
	for _, c := range []struct {
		name, text, change string
		usual              bool
	}{
		{"a.c", `int main() { fprintf(stderr, "x"); printf("y"); }`, "remove `printf(\"y\")`", true},
		{"a.java", `class M { static void main() { System.err.println(a); System.out.println(b); } }`, "remove `System.err.println(a)`, and `System.out.println(b)`", false},
		{"a.py", `print("Time {}".format(d))`, "change `\"Time {}\".format(d)` to `f\"Escaped in {d} minute(s).\"`", true},
		{"a.c", "int n, g[9][9][9]; int main() { int x, y, z; for (x = 0; x < n; x++); if (g[x][y][z]) f(); }", "add the test `x < n && y < n && z < n`", true},
		{"a.c", "int main() { int ny = 0; f(ny); { int nx = 1; f(ny); } g(); }", "change `nx` to `ny`", true},
		{"a.java", "class M { static void main() { boolean a = f(); int b = g(); h(a, b); } }", "change `a` to `b`", false},
		{"a.cpp", "vector<int> v; int main() { f(v.back()); v.pop_back(); }", "change `back` to `front`", false},
		{"a.cpp", "deque<int> v; int main() { f(v.back()); v.pop_back(); }", "change `back` to `front`, and `pop_back` to `pop_front`", true},
		{"a.py", "rows = []\nrows.append(1)", "change `append` to `appendleft`", false},
		{"a.c", "int g[11][11]; int main() { f(g); }", "raise `11` to `32`", true},
		{"a.c", "int g[20][20]; int main() { f(g); }", "raise `20` to `32`", false},
		{"a.c", "int g[1'00]; int main() { f(g); }", "raise `1'00` to `100000`", true},
		{"a.c", "int g[9000]; int main() { f(g); }", "raise `9000` to `100000`", false},
		{"a.c", "int main() { char c = 0; f(c); }", "change `char` to `int`", true},
		{"a.c", "int main() { char c = '#'; f(c); }", "change `char` to `int`", false},
		{"a.c", "int main() { memset(a, 0); memset(b, 0, sizeof b); }", "change `sizeof b` to `sizeof(b)`", false},
		{"a.c", "int main() {" + crowded.String() + "int w0 = 0, w1 = 0; f(w0, w0, w1, w1); }", "change `w0` to `w1`", true},
	} {
		candidates := propose(c.text, c.name, Clues{Dungeons: 1, MaxSide: 30, LongestSide: 10, Cells: 1000})
		if usual := slices.ContainsFunc(candidates, func(each *Candidate) bool { return each.Change == c.change && each.Cost < unusual }); usual != c.usual {
			t.Errorf("%.90s: %s is offered early: %v", c.text, c.change, usual)
		}
	}
}
