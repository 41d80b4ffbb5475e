package edit

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

var fullSize = Clues{MaxSide: 30, LongestSide: 30, Cells: 27_000}

func suspecting(ids ...mistake.ID) Clues {
	clues := fullSize
	clues.Suspects = ids
	return clues
}

// solution returns the right solution in a language, after replacing each old text with the new one that follows it.
func solution(t testing.TB, language syntax.Language, oldNew ...string) string {
	t.Helper()
	extension := map[syntax.Language]string{syntax.C: "c", syntax.CPP: "cpp", syntax.Java: "java", syntax.Go: "go.txt", syntax.Python: "py"}
	source, err := os.ReadFile("testdata/right." + extension[language])
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(source), "\r\n", "\n")
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the solution in %s has no %q", language, pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func propose(text string, language syntax.Language, clues Clues) []*Candidate {
	return Propose(context.Background(), syntax.Parse(text, language), clues)
}

// rankOf returns the index of the candidate that turns one text into another, or -1.
func rankOf(candidates []*Candidate, from, to string) int {
	return slices.IndexFunc(candidates, func(c *Candidate) bool { return Apply(from, c.Edits) == to })
}

func TestEditsKeepTheFilesLayout(t *testing.T) {
	for _, c := range []struct {
		language     syntax.Language
		wrong, right string
	}{
		{syntax.C, "#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tsolve(seen); // \xb0\xa1\r\n\t}\r\n}",
			"#include <string.h>\r\n#include<stdio.h>\r\nint seen[9];\r\nint main(){\r\n\twhile(more()){\r\n\t\tmemset(seen, 0, sizeof(seen));\r\n\t\tsolve(seen); // \xb0\xa1\r\n\t}\r\n}"},
		{syntax.CPP, "#include <bits/stdc++.h>\nint a[9];\nint main(){ for(;;){ f(a); } }", "#include <bits/stdc++.h>\nint a[9];\nint main(){ for(;;){ memset(a, 0, sizeof(a)); f(a); } }"},
		{syntax.C, "int n=0;\nint main(){\n  if(a){\n    f(n); // why\r\n  }\n}", "int n=0;\nint main(){\n  if(a){\n    f(n); // why\r\n    n=0;\r\n  }\n}"},
		{syntax.C, "int main() { while (a) if (b) f(); }", "int main() { while (a) if (b) { f(); break; } }"},
		{syntax.C, "int main() { int n = 0; if (b) f(n); }", "int main() { int n = 0; if (b) { n = 0; f(n); } }"},
		{syntax.C, "int main() { while (a) if (b) {} }", "int main() { while (a) if (b) { break; } }"},
		{syntax.C, "int main() { if (b) f(); else g(); }", "int main() { if (b) {} else g(); }"},
		{syntax.Python, "while a:\n\tif b:\n\t\tf() # why\n", "while a:\n\tif b:\n\t\tf() # why\n\t\tbreak\n"},
		{syntax.Python, "while a:\n\tif b: f()\n", "while a:\n\tif b: f(); break\n"},
		{syntax.Python, "if b:\n\tf()\n", "if b:\n\tpass\n"},
	} {
		if rankOf(propose(c.wrong, c.language, fullSize), c.wrong, c.right) < 0 {
			t.Errorf("no candidate gives %q", c.right)
		}
	}
}

func TestCluesLowerCostsByEquality(t *testing.T) {
	text := solution(t, syntax.CPP)
	file := syntax.Parse(text, syntax.CPP)
	clues := suspecting(mistake.Bounds, mistake.MissingStatement, "stale")
	clues.Lines = []int{22}
	before := map[string]*Candidate{}
	for _, c := range propose(text, syntax.CPP, fullSize) {
		before[fmt.Sprint(c.Edits)] = c
	}
	for _, c := range propose(text, syntax.CPP, clues) {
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
	file := syntax.Parse(solution(t, syntax.CPP), syntax.CPP)
	work := func(turns int) (allocations uint64, candidates []*Candidate) {
		allocations = allocationsOf(func() {
			left := turns
			candidates = Propose(countdown{t.Context(), &left}, file, fullSize)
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
	return solution(t, syntax.CPP, "int bfs", before.String()+"int bfs", "return INF;", when(used, "return "+next+";", "return INF;"))
}

func TestUnusedCodeGetsNoEdits(t *testing.T) {
	changes := func(copies int) (all []string) {
		for _, c := range propose(withHelpers(t, copies, false), syntax.CPP, fullSize) {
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
	measure := func(copies int) (bytes int, allocations uint64) {
		var candidates []*Candidate
		allocations = allocationsOf(func() { candidates = propose(withHelpers(t, copies, true), syntax.CPP, fullSize) })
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
					if file := syntax.Parse(text, syntax.CPP); stage != "parse" {
						Propose(b.Context(), file, fullSize)
					}
				}
			})
		}
	}
}

// The parser knows only a part of each language, so it and the operators must get through any text.
func FuzzParseAndPropose(f *testing.F) {
	for i, language := range syntax.Languages {
		text := solution(f, language)
		f.Add(text[:len(text)/2], uint8(i))
		f.Add(text[len(text)*2/3:], uint8(i+1))
		f.Add("int main() { if (a) ; else; return; }\n#define\n) } x = [[", uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		file := syntax.Parse(text, syntax.Languages[int(choice)%len(syntax.Languages)])
		for _, s := range file.Statements {
			if inside := s.Parent == nil || s.Kind == syntax.Macro || s.Parent.Has(s.From) && s.Parent.Has(s.To-1); !inside {
				t.Fatalf("statement %v is not within its parent %v", s.Span, s.Parent.Span)
			}
		}
		cost, seen := -1.0, map[string]bool{}
		for _, c := range Propose(t.Context(), file, fullSize) {
			end := 0
			for _, e := range c.Edits {
				if e.Start < end || e.End < e.Start || e.End > len(text) || text[e.Start:e.End] == e.Text {
					t.Fatalf("%s: %v are out of order, or change nothing", c.Change, c.Edits)
				}
				end = e.End
			}
			key := fmt.Sprint(c.Edits)
			if len(c.Edits) == 0 || seen[key] || c.Cost < cost {
				t.Fatalf("%s: %v is empty, repeated or out of turn", c.Change, c.Edits)
			}
			if c.Mistake.Wrong() == "" || !strings.Contains(c.Change, "`") || c.Statement == nil {
				t.Fatalf("%+v lacks its mistake, its code or its statement", c)
			}
			cost, seen[key] = c.Cost, true
		}
	})
}
