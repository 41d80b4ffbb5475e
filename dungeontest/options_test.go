package dungeontest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// failsOn checks a solver that is wrong on one dungeon alone.
func failsOn(t *testing.T, file *plan.File, opts dungeontest.Options) string {
	var largest *dungeon.Dungeon
	for _, d := range file.Dungeons {
		if largest == nil || d.Size().Cells() > largest.Size().Cells() {
			largest = d
		}
	}
	r := &recorder{TB: t}
	dungeontest.CheckWith(r, func(d *dungeon.Dungeon) dungeon.Answer {
		if d.Equal(largest) {
			return 0
		}
		return solvers.Bitset(d)
	}, opts)
	return r.failure
}

func TestABudgetGoesOnWithFreshDungeonsOfTheSeed(t *testing.T) {
	failure := failsOn(t, plan.Fresh(problem.Default(), 7, 0), dungeontest.Options{Seed: 7, Budget: time.Minute})
	if !strings.Contains(failure, "DUNGEONFUZZ_SEED=7 DUNGEONFUZZ_BUDGET=1m0s go test '-run=^"+t.Name()) {
		t.Errorf("report:\n%s", failure)
	}
}

func TestTheEnvironmentOverridesTheOptions(t *testing.T) {
	t.Setenv("DUNGEONFUZZ_SEED", "9")
	if failure := failsOn(t, plan.JudgeSized(9)[2], dungeontest.Options{Seed: 7}); !strings.Contains(failure, "DUNGEONFUZZ_SEED=9") {
		t.Errorf("report:\n%s", failure)
	}
	t.Setenv("DUNGEONFUZZ_BUDGET", "30")
	if failure := failureOf(solvers.Bitset); failure != `DUNGEONFUZZ_BUDGET is "30": expected a time, such as 30s` {
		t.Errorf("report:\n%s", failure)
	}
}
