package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const rightC = `#include <stdio.h>
#include <string.h>
#define SLOTS 100000
int moves[6] = {1, -1, 32, -32, 1024, -1024}, queue[SLOTS], minutes[32768];
char cells[32768];
int escape(int start) {
    int head = 0, tail = 1, i;
    queue[0] = start;
    minutes[start] = 0;
    while (head != tail) {
        int cell = queue[head];
        head = (head + 1) % SLOTS;
        for (i = 0; i < 6; i++) {
            int next = cell + moves[i];
            if (cells[next] == 'E') return minutes[cell] + 1;
            if (cells[next] != '.') continue;
            cells[next] = '#';
            minutes[next] = minutes[cell] + 1;
            queue[tail] = next;
            tail = (tail + 1) % SLOTS;
        }
    }
    return -1;
}
int main(void) {
    int levels, rows, columns, i, answer;
    while (scanf("%d %d %d", &levels, &rows, &columns) == 3 && levels) {
        memset(cells, '#', sizeof(cells));
        for (i = 0; i < levels * rows; i++)
            scanf("%s", cells + (i / rows + 1) * 1024 + (i % rows + 1) * 32 + 1);
        answer = escape((char *)memchr(cells, 'S', sizeof cells) - cells);
        if (answer < 0) puts("Trapped!");
        else printf("Escaped in %d minute(s).\n", answer);
    }
    return 0;
}
`

var planOfSeedOne = sync.OnceValue(func() []*plan.File { return judge.Sites[0].Plan(1) })

// wrongC saves rightC with pairs of strings replaced.
func wrongC(t *testing.T, slips ...string) (*Checker, Submission) {
	t.Helper()
	testenv.Need(t, "gcc")
	t.Parallel()
	c := &Checker{Pool: proc.NewPool(1), Site: judge.Sites[0], Files: planOfSeedOne, Seed: 1, Jobs: 1, ShrinkTime: time.Second, Fix: true}
	t.Cleanup(func() { _ = c.Pool.Close() })
	s := Submission{Path: filepath.Join(t.TempDir(), "a.c")}
	if err := os.WriteFile(s.Path, []byte(strings.NewReplacer(slips...).Replace(rightC)), 0o666); err != nil {
		t.Fatal(err)
	}
	return c, s
}

func quiet(string, float64) {}

func faultIDs(record *result.Record) (ids []string) {
	for _, fault := range record.Faults {
		ids = append(ids, fault.ID)
	}
	return ids
}

func TestRepairRestoresTheRightProgram(t *testing.T) {
	for name, c := range map[string]struct {
		slips    []string
		lines    []int
		faults   int
		thorough bool
	}{
		"two slips":       {slips: []string{"Trapped!", "Trapped", "'.') continue", "'.') break"}, lines: []int{16, 33}, faults: 2},
		"an operator":     {slips: []string{"i < 6", "i < 5"}, lines: []int{13}, faults: 1, thorough: true},
		"a missing reset": {slips: []string{"        memset(cells, '#', sizeof(cells));\n", ""}, lines: []int{28}, faults: 1, thorough: true},
		"a small queue":   {slips: []string{"SLOTS 100000", "SLOTS 100"}, lines: []int{3}, faults: 1, thorough: true},
	} {
		t.Run(name, func(t *testing.T) {
			if c.thorough {
				testenv.SkipUnlessThorough(t)
			}
			checker, s := wrongC(t, c.slips...)
			before, _ := os.ReadFile(s.Path)
			record := checker.Check(t.Context(), s, quiet)
			if record.Fix == nil || !record.Fix.Complete || !slices.Equal(record.Fix.Lines, c.lines) || len(record.Faults) != c.faults {
				t.Fatalf("got %+v, %v, %q", record.Fix, faultIDs(record), record.NoFix)
			}
			for _, line := range record.Fix.DiffLines() {
				if line.Sign == "+" && !strings.Contains(rightC, line.Text+"\n") {
					t.Errorf("it adds %q", line.Text)
				}
			}
			files, _ := os.ReadDir(filepath.Dir(s.Path))
			if after, _ := os.ReadFile(s.Path); string(after) != string(before) || len(files) != 1 {
				t.Errorf("the source or its folder changed: %v", files)
			}
		})
	}
}

func TestARightSolutionIsNotSearched(t *testing.T) {
	checker, s := wrongC(t)
	checker.Files = func() []*plan.File { return []*plan.File{plan.Sample()} }
	if record := checker.Check(t.Context(), s, quiet); record.Verdict != verdict.AC || record.Fix != nil || record.NoFix != "" || len(record.Faults) > 0 {
		t.Errorf("got %+v", record)
	}
}
