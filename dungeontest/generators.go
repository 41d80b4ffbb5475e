package dungeontest

import (
	"fmt"
	"slices"

	"github.com/leanovate/gopter"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// Rapid generates dungeons with sides of up to maxSide, which is from 2 to
// [dungeon.MaxSide]. It draws the full size, and widths around 32 and 64, on
// purpose. Rapid shrinks toward a small, empty box with a few rocks.
func Rapid(maxSide int) *rapid.Generator[*dungeon.Dungeon] {
	checkMaxSide(maxSide)
	// Every case makes the same draws, whether it needs them or not. Rapid can then
	// lower any one of them without upsetting the meaning of the rest.
	number := rapid.IntRange(0, max(maxSide, widthChoices)-1)
	triple := rapid.Custom(func(t *rapid.T) [3]int { return [3]int{number.Draw(t, "l"), number.Draw(t, "r"), number.Draw(t, "c")} })
	return rapid.Custom(func(t *rapid.T) *dungeon.Dungeon {
		// Rapid's ranges lean small, but its coins are fair.
		coins := func(label string, count int) (value int) {
			for bit := range count {
				if rapid.Bool().Draw(t, label) {
					value |= 1 << bit
				}
			}
			return value
		}
		size := chooseSize(coins("size kind", sizeKindBits), maxSide, triple.Draw(t, "sides"))
		fromFamily, seed := coins("from a family", 2) > 0, rapid.Uint64().Draw(t, "seed")
		start, exit, rocks := triple.Draw(t, "start"), triple.Draw(t, "exit"), rapid.SliceOf(triple).Draw(t, "rocks")
		if fromFamily && size.LongestSide() > smallSide {
			return generate(seed, size)
		}
		inside := func(p [3]int) dungeon.Point {
			return dungeon.Point{Level: p[0] % size.Levels, Row: p[1] % size.Rows, Col: p[2] % size.Cols}
		}
		grid, from, to := geometry.Hollow(size), inside(start), inside(exit)
		for _, rock := range rocks {
			grid.Set(inside(rock), false)
		}
		if from == to {
			to = size.Point((size.Index(from) + size.Cells() - 1) % size.Cells())
		}
		return grid.Dungeon(from, to)
	})
}

// Gopter generates values of type *dungeon.Dungeon, in the sizes that [Rapid] does,
// and shrinks them with [GopterShrinker].
func Gopter(maxSide int) gopter.Gen {
	checkMaxSide(maxSide)
	return func(params *gopter.GenParameters) *gopter.GenResult {
		size := chooseSize(params.Rng.Intn(sizeKinds), maxSide, [3]int{params.Rng.Int(), params.Rng.Int(), params.Rng.Int()})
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
	smallSide    = 5
	sizeKindBits = 3
	sizeKinds    = 1 << sizeKindBits
	widthChoices = 6
)

// chooseSize has the small sizes at the low kinds and picks, which is where shrinking leads.
func chooseSize(kind, maxSide int, picks [3]int) dungeon.Size {
	var sides [3]int
	for axis, pick := range picks {
		switch {
		case kind == sizeKinds-1:
			sides[axis] = maxSide
		case kind == sizeKinds-2 && axis == 2:
			sides[axis] = min([widthChoices]int{31, 32, 33, 63, 64, 65}[pick%widthChoices], maxSide)
		case kind == sizeKinds-3:
			sides[axis] = [...]int{1, maxSide, 2, maxSide - 1}[pick%4]
		case kind == sizeKinds-4:
			sides[axis] = 1 + pick%maxSide
		default:
			sides[axis] = 1 + pick%min(smallSide, maxSide)
		}
	}
	sides[2] += max(0, 2-geometry.SizeOf(sides).Cells())
	return geometry.SizeOf(sides)
}

func generate(seed uint64, size dungeon.Size) *dungeon.Dungeon {
	generator, err := gen.New(seed, gen.Options{Size: size})
	if err != nil {
		panic(fmt.Sprint("dungeontest: ", err))
	}
	return generator.Next()
}
