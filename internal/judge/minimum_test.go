package judge

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// eachFile calls use for every file that goes on from start with exactly that many more cells.
func eachFile(start []*dungeon.Dungeon, cells int, use func([]*dungeon.Dungeon)) {
	if cells == 0 {
		use(start)
		return
	}
	for d := range gen.Exhaustive(cells) {
		if left := cells - d.Size().Cells(); left != 1 {
			eachFile(append(slices.Clip(start), d), left, use)
		}
	}
}

func TestShrinkingReachesTheMinimum(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	needsALargeDungeon := func(m *bugs.Model) bool {
		return m.Kind == bugs.Capacity || m.Kind == bugs.Cost || m.Makes == mistake.Overestimate
	}
	compareWithTheMinimum(t, slices.DeleteFunc(slices.Clone(bugs.All()), needsALargeDungeon), 6, 70)
}

// This prints the whole table, which takes many minutes: there are over 300,000 files of 8 cells.
func BenchmarkMinimum(b *testing.B) {
	for b.Loop() {
		compareWithTheMinimum(b, bugs.All(), 8, 100)
	}
}

// compareWithTheMinimum tries every file of up to searchedCells, which must settle the minimum of so many results.
func compareWithTheMinimum(t testing.TB, models []*bugs.Model, searchedCells, settled int) {
	type trial struct {
		model *bugs.Model
		start string
		*result.Record
		minimum int
	}
	usual := plan.JudgeSized(1)
	large := slices.DeleteFunc(plan.JudgeSized(2), func(f *plan.File) bool { return geometry.TotalCells(f.Dungeons) < 25_000 })
	slices.Reverse(large)

	var trials []*trial
	for _, model := range models {
		for i, files := range [][]*plan.File{usual, large} {
			record, err := findAndShrink(t.Context(), &Judge{Solution: model, ShrinkTime: time.Hour}, files)
			if err != nil || !record.Failed() {
				t.Fatalf("%s: %s, %v", model.ID, record.Verdict, err)
			}
			trials = append(trials, &trial{model, []string{"plan", "large"}[i], record, record.Counterexample.Cells})
		}
		if a, b := trials[len(trials)-2], trials[len(trials)-1]; a.Verdict == b.Verdict {
			a.minimum, b.minimum = min(a.minimum, b.minimum), min(a.minimum, b.minimum)
		}
	}

	for cells := 2; cells <= searchedCells; cells++ {
		open := slices.DeleteFunc(slices.Clone(trials), func(each *trial) bool { return each.minimum <= cells })
		eachFile(nil, cells, func(file []*dungeon.Dungeon) {
			test := verdict.NewTest(file...)
			var run verdict.Result
			for i, each := range open {
				if i == 0 || each.model != open[i-1].model {
					run, _ = test.Try(t.Context(), each.model, 1)
				}
				if run.Verdict == each.Verdict {
					each.minimum = cells
				}
			}
		})
	}

	established, equal := 0, 0
	for _, each := range trials {
		example := each.Counterexample
		row := fmt.Sprintf("%-23s %-5s %7d -> %5d cells in %4d runs", each.model.ID, each.start, example.FoundCells, example.Cells, example.ShrinkRuns)
		if each.minimum > searchedCells+1 {
			t.Logf("%s; the minimum is above %d", row, searchedCells)
			continue
		}
		t.Logf("%s; the minimum is %d", row, each.minimum)
		if established++; example.Cells == each.minimum {
			equal++
		} else if 2*example.Cells > 3*each.minimum {
			t.Errorf("%s from %s: %d cells, but the minimum is %d", each.model.ID, each.start, example.Cells, each.minimum)
		}
	}
	if t.Logf("%d of %d are minimal", equal, established); established < settled || 10*equal < 9*established {
		t.Error("too few are minimal")
	}
}
