package check_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// causesOf checks a program of testdata/explain, after replacing pairs of strings in it.
// It returns a line for each cause, and one for each fact about undefined behaviour.
func causesOf(t *testing.T, siteName, name string, edits ...string) string {
	t.Helper()
	testenv.Need(t, map[string]string{".cpp": "g++", ".py": "python3"}[filepath.Ext(name)])
	source, err := os.ReadFile(filepath.Join("testdata", "explain", name))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(strings.NewReplacer(edits...).Replace(string(source))), 0o666); err != nil {
		t.Fatal(err)
	}
	checker := &check.Checker{Pool: proc.NewPool(1), Seed: 1, Jobs: 1, ShrinkTime: time.Hour}
	defer func() { _ = checker.Pool.Close() }()
	for _, site := range judge.Sites {
		if site.Name == siteName {
			checker.Site, checker.Files = site, func() []*plan.File { return site.Plan(1) }
		}
	}
	record := checker.Check(t.Context(), check.Submission{Path: path}, func(string, float64) {})
	if !record.Failed() || hasFailedProbe(record) {
		t.Fatalf("got %+v", record)
	}
	var lines string
	for _, note := range record.Diagnoses {
		if note.Cause != "" {
			lines += note.ID + ": " + note.Text + "\n"
		} else if note.ID == "undefined-behaviour" {
			lines += "fact: " + note.Text + "\n"
		}
	}
	return lines
}

func hasFailedProbe(record *result.Record) bool {
	return slices.ContainsFunc(record.Warnings, func(n result.Note) bool { return n.ID == "probe-failed" })
}

func TestRealProgramsGetTheirTrueCause(t *testing.T) {
	const swapped, staleQueue = `swapped-rows-columns: it limits rows by C and columns by R.*\n`, `stale-queue: .*cells still waiting.*\n`
	for _, c := range []struct {
		name, file, site, want string
		edits                  []string
	}{
		{file: "bounds-swapped.cpp", want: swapped},
		{file: "bounds-swapped.py", want: swapped},
		{file: "one-level-too-far.cpp", want: `out-of-grid: it walks outside the grid, past the last level:.*\n`},
		{file: "no-lower-bounds.cpp", want: `out-of-grid: .*before the first row and before the first column.*\n.*index -\d+ .* at no-lower-bounds.cpp:\d+.*\n`},
		{file: "walks-on-newline.py", want: `out-of-grid: it walks outside the grid, past the last column:.*\n`},
		{file: "header-reversed.cpp", want: `header-order: .* C R L, not L R C\n`},
		{file: "expects-a-count.cpp", want: `expects-a-count: .*\n`},
		{file: "answer-overwritten.py", want: `answer-overwritten: .*later arrival at E.*\n`},
		{file: "depth-when-trapped.py", want: `depth-when-trapped: .*\n`},
		{file: "two-bugs.cpp", want: swapped + staleQueue},
		{file: "debug-on-stderr.cpp", want: `stale-state: .*\n` + staleQueue},
		{file: "crash.cpp", want: `(searched-threshold: .*\n)?undefined-behaviour: index \d+ out of bounds .*\[1000\]' at crash.cpp:12,.*\n`},
		{file: "one-dungeon.cpp", want: `first-only: .*--judge luogu\n`},
		{file: "one-blank-line.py", want: `blank-line-as-row: .* between levels are taken out\ncrash-line: .*\n`},
		{file: "ring-8192.cpp", want: `layer-threshold: .* has 8,\d+ cells, .*\n`},
		{file: "twenty-answers.cpp", want: `stale-state: .*\nundefined-behaviour: index 20 .* at twenty-answers.cpp:27,.*\n`},
		{
			name: "a harmless index -1 does not hide the overflow", file: "crash.cpp",
			edits: []string{"if(z<0||", "volatile char peek=g[0][y][0]; if(z<0||"},
			want:  `(searched-threshold: .*\n)?undefined-behaviour: .* at crash.cpp:12,.*\n`,
		},
		{
			name: "harmless undefined behaviour is no cause", file: "one-level-too-far.cpp",
			edits: []string{"if(z<0||", "volatile char peek=g[1][y][0]; if(z<0||"},
			want:  `out-of-grid: .*\nfact: .*may not be the cause: index -1 .*:17\n`,
		},
		{
			name: "a traceback gives the line", file: "bounds-swapped.py",
			edits: []string{"n[1] < C and 0 <= n[2] < R", "n[1] <= R and 0 <= n[2] < C"},
			want:  `off-the-edge: it crashes .* when they lie against the last row,.*\ncrash-line: it stops with IndexError at bounds-swapped.py:22\n`,
		},
		{
			name: "Python 2 is named", file: "bounds-swapped.py",
			edits: []string{"range(", "xrange("},
			want:  `crash-line: it is written for Python 2, so it stops with NameError at bounds-swapped.py:\d+\n`,
		},
		{
			name: "one dungeon a file", file: "one-dungeon.cpp", site: "luogu",
			edits: []string{"{0,0,-1}}", "{0,1,-1}}"},
			want:  `mistyped-move: it never moves west \(column -1\), but it does go \(row \+1, column -1\) in one step\n`,
		},
	} {
		t.Run(cmp.Or(c.name, c.file), func(t *testing.T) {
			t.Parallel()
			if got := causesOf(t, cmp.Or(c.site, "boj"), c.file, c.edits...); !regexp.MustCompile(`^` + c.want + `$`).MatchString(got) {
				t.Errorf("got\n%swant\n%s", got, c.want)
			}
		})
	}
}
