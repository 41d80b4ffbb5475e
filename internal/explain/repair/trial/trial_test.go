package trial

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Each program adds the numbers below its input to a global 10. Its last statement, on line 8, never runs.
var programs = []struct{ name, tool, source string }{
	{"a.c", "gcc", "#include <stdio.h>\nint sum = 10, a[1], open, close; int read() { return 0; }\nint main() {\nint n, i = 0; scanf(\"%d\", &n);\n" +
		"while (i < n) { sum += i; i += 1; }\nprintf(\"%d\\n\", sum + a[0]);\nif (n == 99)\nsum = 5;\nreturn 0; }\n"},
	{"files.c", "gcc", "#include <stdio.h>\nint sum = 10, a[1];\nint main() { freopen(\"in.txt\", \"r\", stdin); freopen(\"out.txt\", \"w\", stdout);\nint n, i = 0; scanf(\"%d\", &n);\n" +
		"while (i < n) { sum += i; i += 1; }\nprintf(\"%d\\n\", sum + a[0]);\nif (n == 99)\nsum = 5;\nreturn 0; }\n"},
	{"a.go", "go", "package main\nimport \"fmt\"\nvar sum, a = 10, []int{0}\nfunc main() { n, i := 0, 0; fmt.Scan(&n)\n" +
		"for i < n { sum += i; i += 1 }\nfmt.Println(sum + a[0])\nif n == 99 {\nsum = 5\n}}\n"},
	{"A.java", "javac", "class A {\nstatic int sum = 10; static int[] a = {0};\npublic static void main(String[] args) throws Exception {\n" +
		"int n = System.in.read() - '0', i = 0;\nfor (int k = 0, step; i < n; ) { step = k; sum += i; i += 1; k = step; }\nSystem.out.println(sum + a[0]);\nif (n == 99)\nsum = 5;\nSystem.exit(0); }}\n"},
	{"a.py", "python3", "sum, a = 10, [0]\nn, i = int(input()), 0\nwhile i < n:\n  sum += i\n  i += 1\nprint(sum + a[0])\nif n == 99:\n  sum = 5\n"},
}

func TestABatchRunsAsEachOfItsCandidates(t *testing.T) {
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			if p.tool == "javac" || p.tool == "go" {
				testenv.SkipUnlessThorough(t)
			}
			testenv.Need(t, p.tool)
			t.Parallel()
			pool, path := proc.NewPool(1), filepath.Join(t.TempDir(), p.name)
			defer func() { _ = pool.Close() }()
			if err := os.WriteFile(path, []byte(p.source), 0o666); err != nil {
				t.Fatal(err)
			}
			original, err := lang.Build(t.Context(), pool, path, lang.Options{Text: []byte(p.source), ProbeInput: []byte("4\n"), ProbeOutput: []byte("16\n")})
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = original.Close() }()
			bench := NewBench(syntax.Parse(p.source, syntax.Language(original.Language)), verdict.NewProcess(original, pool, time.Second, 128<<20),
				func(ctx context.Context, text string, flags []string) (*lang.Program, error) {
					return lang.Build(ctx, pool, path, lang.Options{Text: []byte(text), Like: original, Flags: flags})
				})

			change := func(from, to string) *edit.Candidate {
				at := strings.Index(p.source, from)
				return &edit.Candidate{Edits: []edit.Edit{{Start: at, End: at + len(from), Text: to}}}
			}
			invalid := change("sum += i", "sum += )")
			if p.tool != "python3" {
				invalid = change("sum += i", "sum += unknown")
			}
			candidates := []*edit.Candidate{change("i < n", "i <= n"), change("i += 1", "i += 0"), change("sum + a[0]", "sum + a[n*200000000]"), change("sum += i", "sum -= i")}
			batch, err := bench.Build(t.Context(), append(candidates, invalid))
			if err != nil {
				t.Fatal(err)
			}
			defer batch.Close()
			if slices.Contains(batch.Candidates, invalid) != (p.tool == "python3") {
				t.Errorf("the batch has %d candidates", len(batch.Candidates))
			}

			test := &verdict.Test{Input: []byte("4\n")}
			outcomes, err := batch.Run(t.Context(), append(candidates, nil), test, 150*time.Millisecond)
			var got []string
			for _, outcome := range outcomes {
				got = append(got, string(outcome.Ending)+" "+string(outcome.Output))
			}
			if want := []string{"ok 20\n", "slow ", "crash ", "ok 4\n", "ok 16\n"}; err != nil || !slices.Equal(got, want) {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
			if reached, err := batch.Reached(t.Context(), test, time.Second); err != nil || !reached[6] || reached[8] {
				t.Errorf("reached %v, %v", reached, err)
			}
		})
	}
}
