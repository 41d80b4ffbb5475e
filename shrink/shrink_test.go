package shrink_test

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Shrinking is measured against exhaustive search in internal/judge, on the bug models.

type file = []*dungeon.Dungeon

func mazes(count int) file {
	generator, _ := gen.New(1, gen.Options{Families: []string{"loops"}, Size: geometry.Cube(15)})
	return generator.Take(count)
}

func hasLongRoute(f file) bool {
	return slices.ContainsFunc(f, func(d *dungeon.Dungeon) bool { return solvers.Bitset(d) >= 12 })
}

func ExampleMinimize() {
	needsADetour := func(file []*dungeon.Dungeon) bool {
		return slices.ContainsFunc(file, func(d *dungeon.Dungeon) bool { return int(solvers.Queue(d)) > d.Start().Distance(d.Exit()) })
	}
	small := shrink.Minimize(context.Background(), mazes(8), needsADetour, shrink.Options{Batch: true}).File
	fmt.Printf("%s", dungeon.Format(small...))
	// Output:
	// 1 2 3
	// ...
	// E#S
	//
	// 0 0 0
}

func TestEveryCandidateIsValidAndTriedOnce(t *testing.T) {
	for _, batch := range []bool{false, true} {
		tried := map[string]bool{}
		small := shrink.Minimize(t.Context(), mazes(5), func(f file) bool {
			text := dungeon.Format(f...)
			if again, err := dungeon.Parse(text); err != nil || len(again) == 0 || tried[string(text)] {
				t.Fatalf("invalid (%v), empty or repeated:\n%s", err, text)
			}
			tried[string(text)] = true
			return hasLongRoute(f)
		}, shrink.Options{Batch: batch}).File
		// The least is a line of 13 cells.
		if !hasLongRoute(small) || geometry.TotalCells(small) > 2*13 {
			t.Errorf("batch %t: shrunk to\n%s", batch, dungeon.Format(small...))
		}
	}
}

func TestTheResultDoesNotDependOnJobs(t *testing.T) {
	for _, maxRuns := range []int{25, 0} {
		want := shrink.Minimize(t.Context(), mazes(5), hasLongRoute, shrink.Options{MaxRuns: maxRuns})
		got := shrink.Minimize(t.Context(), mazes(5), hasLongRoute, shrink.Options{MaxRuns: maxRuns, Jobs: 5})
		if got.Runs != want.Runs || !slices.EqualFunc(got.File, want.File, (*dungeon.Dungeon).Equal) {
			t.Errorf("five jobs gave %v, and one %v", got, want)
		}
	}
}

func TestStoppingEarlyGivesTheBestSoFar(t *testing.T) {
	const allowed = 6
	for _, opts := range []shrink.Options{{}, {MaxRuns: allowed}} {
		ctx, cancel := context.WithCancel(t.Context())
		var runs atomic.Int32
		best := shrink.Minimize(ctx, mazes(5), func(f file) bool {
			if runs.Add(1) == allowed && opts.MaxRuns == 0 {
				cancel()
			}
			return hasLongRoute(f)
		}, opts)
		if cancel(); runs.Load() != allowed || best.Runs != allowed || !best.Stopped || len(best.File) != 1 || !hasLongRoute(best.File) {
			t.Errorf("%+v: %d runs gave %+v", opts, runs.Load(), best)
		}
	}
}

func TestCandidatesLeadDownToTwoCells(t *testing.T) {
	d := mazes(1)[0]
	for range 1000 {
		candidates := slices.Collect(shrink.Candidates(d))
		if len(candidates) == 0 {
			break
		}
		d = candidates[len(candidates)/2]
	}
	if d.Size().Cells() != 2 {
		t.Errorf("they stopped at\n%v", d)
	}
}
