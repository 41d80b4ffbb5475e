package dungeontest

import (
	"fmt"
	"slices"

	"github.com/leanovate/gopter"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// Rapid generates dungeons with sides of up to maxSide, which is from 2 to
// [dungeon.MaxSide]. It draws the full size, and widths around 32 and 64, on
// purpose. Small dungeons are drawn cell by cell, so that rapid can shrink them.
func Rapid(maxSide int) *rapid.Generator[*dungeon.Dungeon] {
	checkMaxSide(maxSide)
	return rapid.Custom(func(t *rapid.T) *dungeon.Dungeon {
		below := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") }
		// Rapid's ranges lean small, but its coins are fair.
		kind := 0
		for bit := 1; bit < sizeKinds; bit *= 2 {
			if rapid.Bool().Draw(t, "kind") {
				kind += bit
			}
		}
		size := drawSize(kind, maxSide, below)
		if size.LongestSide() > smallSide {
			return generate(rapid.Uint64().Draw(t, "seed"), size)
		}
		grid, start := dungeon.NewGrid(size), below(size.Cells())
		exit := (start + 1 + below(size.Cells()-1)) % size.Cells()
		for p := range reshape.Cells(size) {
			grid.Set(p, !rapid.Bool().Draw(t, "rock") || !rapid.Bool().Draw(t, "really"))
		}
		return grid.Dungeon(size.Point(start), size.Point(exit))
	})
}

// Gopter generates values of type *dungeon.Dungeon, in the sizes that [Rapid] does,
// and shrinks them with [GopterShrinker].
func Gopter(maxSide int) gopter.Gen {
	checkMaxSide(maxSide)
	return func(params *gopter.GenParameters) *gopter.GenResult {
		size := drawSize(params.Rng.Intn(sizeKinds), maxSide, params.Rng.Intn)
		return gopter.NewGenResult(generate(params.Rng.Uint64(), size), GopterShrinker)
	}
}

// GopterShrinker shrinks a *dungeon.Dungeon by cropping it, deleting levels, rows and
// columns, moving S and E, and filling cells. Gopter drops a shrinker on Map and
// FlatMap; WithShrinker puts this one back.
func GopterShrinker(value any) gopter.Shrink {
	left := slices.Collect(shrink.Candidates(value.(*dungeon.Dungeon)))
	return func() (next any, more bool) {
		if more = len(left) > 0; more {
			next, left = left[0], left[1:]
		}
		return next, more
	}
}

func checkMaxSide(maxSide int) {
	if maxSide < 2 || maxSide > dungeon.MaxSide {
		panic(fmt.Sprintf("dungeontest: maxSide is %d, but must be from 2 to %d", maxSide, dungeon.MaxSide))
	}
}

const (
	smallSide = 5
	sizeKinds = 8
)

// drawSize has the small sizes at the low kinds, which is where shrinking leads.
func drawSize(kind, maxSide int, below func(n int) int) dungeon.Size {
	upTo := func(side int) int { return 1 + below(min(side, maxSide)) }
	oneOf := func(sides ...int) int { return min(sides[below(len(sides))], maxSide) }
	extreme := func() int { return oneOf(maxSide, 1, maxSide-1, 2) }
	var sides [3]int
	switch kind {
	case sizeKinds - 1:
		return reshape.Cube(maxSide)
	case sizeKinds - 2:
		sides = [3]int{upTo(smallSide), upTo(smallSide), oneOf(64, 65, 63, 32, 33, 31)}
	case sizeKinds - 3:
		sides = [3]int{extreme(), extreme(), extreme()}
	case sizeKinds - 4:
		sides = [3]int{upTo(maxSide), upTo(maxSide), upTo(maxSide)}
	default:
		sides = [3]int{upTo(smallSide), upTo(smallSide), upTo(smallSide)}
	}
	sides[2] += max(0, 2-reshape.SizeOf(sides).Cells())
	return reshape.SizeOf(sides)
}

func generate(seed uint64, size dungeon.Size) *dungeon.Dungeon {
	generator, err := gen.New(seed, gen.Options{Size: size})
	if err != nil {
		panic(fmt.Sprint("dungeontest: ", err))
	}
	return generator.Next()
}
