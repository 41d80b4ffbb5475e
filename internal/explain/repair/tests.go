package repair

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// siftingFiles returns small files that few wrong programs pass, the cheapest first.
// Where each dungeon takes a run of its own, they are short.
func siftingFiles(oneDungeon bool) [][]*dungeon.Dungeon {
	take := func(count, side int, families ...string) []*dungeon.Dungeon {
		if oneDungeon {
			count = len(families)
		}
		return generate(count, side, families...)
	}
	// Open space has so many routes that a search without proper marks runs out of time.
	open := geometry.Cube(7)
	return [][]*dungeon.Dungeon{
		plan.Sample().Dungeons,
		take(40, 4, "noise", "six-ways", "empty", "boundary"),
		slices.Concat(take(30, 4, "large-then-small", "small-then-large", "early-exit"), take(30, 4, "row-end", "level-end", "top-bottom", "one-row", "trapped")),
		{geometry.Hollow(open).Dungeon(dungeon.Point{}, geometry.FarCorner(open))},
		slices.Concat(take(12, 7, "loops", "dfs-lure", "sealed"), take(6, 12, "each-axis")),
	}
}

// confirmingFile is for the few survivors: it refutes most of those that are wrong in rare cases.
func confirmingFile(oneDungeon bool) []*dungeon.Dungeon {
	count := plan.JudgeDungeons
	if oneDungeon {
		count /= 5
	}
	return generate(count, 6, "noise", "percolation", "noise", "loops", "boundary")
}

func generate(count, side int, families ...string) []*dungeon.Dungeon {
	generator, err := gen.New(532, gen.Options{MaxSide: side, Families: families})
	if err != nil {
		panic(err)
	}
	return generator.Take(count)
}
