package check

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// HarderTests returns, for each slow solution, a judge-sized test that should take it longer
// than the tests it has run. A solution for which none is found is not in the map.
func (c *Checker) HarderTests(ctx context.Context, slow []*score.Solution, tests []*plan.File, progress Progress) (map[*score.Solution]*verdict.Test, error) {
	var lock sync.Mutex
	harder := map[*score.Solution]*verdict.Test{}
	return harder, c.forEach(ctx, slow, "choosing tests", progress, func(s *score.Solution, j *judge.Judge) error {
		test, err := harderTest(ctx, j.Solution, s, tests)
		lock.Lock()
		defer lock.Unlock()
		if test != nil {
			harder[s] = test
		}
		return err
	})
}

// harderTest fills a file with copies of the costliest dungeon of the solution's slowest test and its counterexample.
func harderTest(ctx context.Context, program verdict.Solution, s *score.Solution, tests []*plan.File) (*verdict.Test, error) {
	const worthwhile = 1.2 // a smaller gain may be noise
	slowest := slices.MaxFunc(s.Runs, func(a, b score.Run) int { return cmp.Compare(a.CPUMillis, b.CPUMillis) })
	p := tests[0].Problem
	example, err := verdict.ReadTest(p, s.Record.Counterexample.Input)
	if err != nil {
		return nil, err
	}
	candidates := slices.Concat(example.Dungeons, tests[slices.Index(s.Runs, slowest)].Dungeons)
	meter, err := verdict.MeterOf(ctx, p, program, verdict.TLE)
	if err != nil {
		return nil, err
	}

	var hardest []*dungeon.Dungeon
	longest := time.Duration(worthwhile * float64(slowest.CPUMillis) * float64(time.Millisecond))
	for _, d := range candidates {
		run, err := meter.Measure(ctx, 1, d)
		if err != nil {
			return nil, err
		}
		copies := plan.Split(slices.Repeat([]*dungeon.Dungeon{d}, plan.FullSizeDungeons), p.MaxCases, plan.CellsOf(p))[0]
		if cpu := meter.Start.CPU + time.Duration(len(copies))*(run.CPU-meter.Start.CPU); cpu > longest {
			hardest, longest = copies, cpu
		}
		if run.Slow() {
			break
		}
	}
	if hardest == nil {
		return nil, nil
	}
	return verdict.CertifiedTestOf(p, problem.Mazes(hardest...)...), nil
}
