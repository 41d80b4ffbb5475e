package check

import (
	"fmt"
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
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const inC, inPython = "right.c", "right.py"

var planOfSeedOne = sync.OnceValue(func() []*plan.File { return judge.Sites[0].Plan(1) })

// slipped saves a right program of testdata with pairs of strings replaced, and returns a checker that searches for no fix.
func slipped(t *testing.T, name string, slips ...string) (*Checker, Submission) {
	t.Helper()
	testenv.Need(t, map[string]string{inC: "gcc", inPython: "python3"}[name])
	c := &Checker{Pool: proc.NewPool(1), Site: judge.Sites[0], Files: planOfSeedOne, Seed: 1, Jobs: 1, ShrinkTime: time.Hour}
	t.Cleanup(func() { _ = c.Pool.Close() })
	s := Submission{Path: filepath.Join(t.TempDir(), "a"+filepath.Ext(name))}
	if err := os.WriteFile(s.Path, []byte(testenv.Edited(t, filepath.Join("testdata", name), slips...)), 0o666); err != nil {
		t.Fatal(err)
	}
	return c, s
}

func quiet(string, float64) {}

func faultsOf(record *result.Record) string {
	var faults []string
	for _, fault := range record.Faults {
		faults = append(faults, fmt.Sprint(fault.ID, fault.Lines))
	}
	return strings.Join(faults, " ")
}

func hasNote(notes []result.Note, id string) bool {
	return slices.ContainsFunc(notes, func(n result.Note) bool { return n.ID == id })
}

// Slips of right.c that several tests use.
var (
	swappedSides = []string{"y >= R || x >= C", "y >= C || x >= R"}
	staleQueue   = []string{"head = tail = 0;", "if (head == tail) head = tail = 0;"}
	oneDungeon   = []string{"while (scanf", "if (scanf"}
	fiveMoves    = []string{"i < 6", "i < 5"}
	earlyRead    = []string{"if (z < 0 ||", "volatile char peek = grid[1][y][0]; if (z < 0 ||"}
)

// keepsAnswers prints the answers at the end, from an array of that size.
func keepsAnswers(size int) []string {
	return []string{
		"int main(void) {", fmt.Sprintf("int count, answers[%d]; int main(void) {", size),
		"int answer = escape();", "answers[count++] = escape(); } for (int i = 0; i < count; i++) { int answer = answers[i];",
	}
}
