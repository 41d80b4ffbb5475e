package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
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
	c := &Checker{Pool: proc.NewPool(1), Site: judge.Sites[0], Files: planOfSeedOne, Seed: 1, Jobs: 1, ShrinkTime: time.Second, FixTime: time.Hour}
	t.Cleanup(func() { _ = c.Pool.Close() })
	s := Submission{Path: filepath.Join(t.TempDir(), "a.c")}
	if err := os.WriteFile(s.Path, []byte(strings.NewReplacer(slips...).Replace(rightC)), 0o666); err != nil {
		t.Fatal(err)
	}
	return c, s
}

func quiet(string, float64) {}

func TestRepairRestoresTheRightProgram(t *testing.T) {
	for name, c := range map[string]struct {
		slips []string
		lines []int
	}{
		"an operator":     {[]string{"i < 6", "i < 5"}, []int{13}},
		"a missing reset": {[]string{"        memset(cells, '#', sizeof(cells));\n", ""}, []int{28}},
		"a small queue":   {[]string{"SLOTS 100000", "SLOTS 100"}, []int{3}},
		"two slips":       {[]string{"Trapped!", "Trapped", "'.') continue", "'.') break"}, []int{16, 32}},
	} {
		t.Run(name, func(t *testing.T) {
			checker, s := wrongC(t, c.slips...)
			before, _ := os.ReadFile(s.Path)
			record := checker.Shrink(t.Context(), s, checker.Files(), quiet)
			record.Diagnoses = []result.Note{{Text: "observed", Guess: "guessed"}}
			checker.Repair(t.Context(), s, record, quiet)
			if record.Fix == nil || !record.Fix.Complete || !slices.Equal(record.Fix.Lines, c.lines) || record.Diagnoses[0].Guess != "" {
				t.Fatalf("got %+v, %q", record.Fix, record.NoFix)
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

// No operator could mend the second slip, so the search is interrupted once it has gone past the first.
func TestAnInterruptedRepairKeepsThePartThatItMended(t *testing.T) {
	checker, s := wrongC(t, "minute(s).", "minutes", "int next = cell + moves[i]", "int next = cell + moves[i * i % 6]")
	record := checker.Shrink(t.Context(), s, checker.Files(), quiet)
	ctx, interrupt := context.WithCancel(t.Context())
	checker.Repair(ctx, s, record, func(stage string, _ float64) {
		if strings.Contains(stage, " 1,") { // a thousand edits
			interrupt()
		}
	})
	fix := record.Fix
	if fix == nil || fix.Complete || !slices.Equal(fix.Lines, []int{33}) || fix.Verdict != verdict.WA || !strings.Contains(fix.Counterexample.Got, "Trapped!") {
		t.Errorf("got %+v, %q", fix, record.NoFix)
	}
}

func TestAnEditThatPassesByLuckIsNoFix(t *testing.T) {
	checker, s := wrongC(t, "i < 6", "i < 5")
	source, _ := os.ReadFile(s.Path)
	v := &verifier{Checker: checker, original: s, source: source, sanitizes: true, fresh: func() []*plan.File { return nil }}
	overrun := strings.Replace(rightC, "    return 0;", "    { volatile int past = 6, spare = moves[past]; }\n    return 0;", 1)
	ruling, err := v.verify(t.Context(), []byte(overrun), plan.Sample().Dungeons, repair.Hopeful)
	if err != nil || ruling.Record.Verdict != verdict.AC || !ruling.Rejected {
		t.Errorf("got %+v, %v", ruling, err)
	}
}

func TestARightSolutionIsNotSearched(t *testing.T) {
	record := &result.Record{Verdict: verdict.AC, Language: "C"}
	(&Checker{FixTime: time.Hour}).Repair(t.Context(), Submission{}, record, func(string, float64) { t.Error("it searched") })
	if record.Fix != nil || record.NoFix != "" {
		t.Errorf("got %+v", record)
	}
}
