package sift

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// smallTests returns files that few wrong programs pass, the cheapest first.
// Where each dungeon takes a run of its own, they are short.
func smallTests(p *problem.Problem) []*verdict.Test {
	take := func(count, side int, families ...string) []*dungeon.Dungeon {
		if p.OneCase() {
			count = len(families)
		}
		return draw(p, count, side, families...)
	}
	// Open space has so many routes that a search without proper marks runs out of time.
	open := geometry.Cube(7)
	tests := []*verdict.Test{plan.SampleOf(p).Test}
	for _, file := range [][]*dungeon.Dungeon{
		take(40, 4, "noise", "six-ways", "empty", "boundary"),
		slices.Concat(take(30, 4, "large-then-small", "small-then-large", "early-exit"), take(30, 4, "row-end", "level-end", "top-bottom", "one-row", "trapped")),
		p.FitAll(geometry.Hollow(open).Dungeon(dungeon.Point{}, geometry.FarCorner(open))),
		slices.Concat(take(12, 7, "loops", "dfs-lure", "sealed"), take(6, 12, "each-axis")),
	} {
		if len(file) > 0 {
			tests = append(tests, verdict.TestOf(p, file...))
		}
	}
	return tests
}

// confirmingTest is for the few survivors: it refutes most of those that are wrong in rare cases.
func confirmingTest(p *problem.Problem) *verdict.Test {
	count := plan.JudgeDungeons
	if p.OneCase() {
		count /= 5
	}
	return verdict.TestOf(p, append(draw(p, count-1, 6, "noise", "percolation", "noise", "loops", "boundary"), p.Smallest())...)
}

// idleDungeon has S walled in, so that few faults can make a search run away.
func idleDungeon(p *problem.Problem) *dungeon.Dungeon {
	walledIn := dungeon.NewGrid(geometry.Cube(3)).Dungeon(dungeon.Point{Level: 1, Row: 1, Col: 1}, dungeon.Point{})
	return append(p.FitAll(walledIn), p.Smallest())[0]
}

func draw(p *problem.Problem, count, side int, families ...string) []*dungeon.Dungeon {
	return generate.Take(p, 532, gen.Options{MaxSide: side, Families: families}, count)
}
