package dungeontest

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/leanovate/gopter"
	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// Rapid generates dungeons with sides of up to maxSide, which is from 2 to
// [dungeon.MaxSide]. On purpose it draws the full size, the widest layers, the longest
// answers, and widths around 32 and 64. A failure shrinks to ever fewer cells.
func Rapid(maxSide int) *rapid.Generator[*dungeon.Dungeon] {
	checkMaxSide(maxSide)
	// Rapid shrinks by lowering the numbers that it drew, and cannot edit a dungeon. So most
	// of the numbers only set a limit on the cells, which every lowering tightens. Once
	// the dungeon is over the limit, each lowering is a fresh try at a smaller one.
	number := rapid.Uint64Max(math.MaxUint32) // a wider one could hold all the weight that is left
	return rapid.Custom(func(t *rapid.T) *dungeon.Dungeon {
		var numbers [limitNumbers + seedNumbers]uint64
		for i := range numbers {
			numbers[i] = number.Draw(t, "number")
		}
		original := chooseRecipe(randomFrom(numbers[limitNumbers:]), maxSide)
		if limit := cellLimit(numbers[:limitNumbers], maxSide); original.size.Cells() > limit {
			return original.smaller(randomFrom(numbers[:]), maxSide, limit).build()
		}
		return original.build()
	})
}

const (
	limitNumbers = 64
	// Rapid's numbers lean small, so one alone would often repeat.
	seedNumbers = 4
	// fullWeight allows every size. The limit's numbers nearly always start well above it.
	fullWeight = 3000
)

// cellLimit grows with the weight of the numbers: the sum of the places of their set bits.
// Rapid clears bits, shifts them and moves them down, and each of those lowers the weight.
func cellLimit(numbers []uint64, maxSide int) int {
	weight := 0
	for _, number := range numbers {
		for ; number != 0; number &= number - 1 {
			weight += 1 + bits.TrailingZeros64(number)
		}
	}
	// Squaring leaves most of the weight, and so most tries, to small dungeons, which fail rarely.
	share := float64(min(weight, fullWeight)) / fullWeight
	return cellsBetween(geometry.Cube(maxSide).Cells(), share*share)
}

// cellsBetween goes from 2 cells to most, by equal ratios, as share goes from 0 to 1.
func cellsBetween(most int, share float64) int {
	return int(math.Round(2 * math.Pow(float64(most)/2, share)))
}

func randomFrom(numbers []uint64) *rand.Rand {
	var source rand.PCG
	for _, number := range numbers {
		source.Seed(source.Uint64(), number)
	}
	return rand.New(&source)
}

// Gopter generates values of type *dungeon.Dungeon, of the kinds that [Rapid] does,
// and shrinks them as [GopterShrinker] does, within maxSide.
func Gopter(maxSide int) gopter.Gen {
	checkMaxSide(maxSide)
	return func(params *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(chooseRecipe(rand.New(params.Rng), maxSide).build(), func(value any) gopter.Shrink {
			return shrinkWithin(value.(*dungeon.Dungeon), maxSide)
		})
	}
}

// GopterShrinker shrinks a *dungeon.Dungeon by cropping it, deleting levels, rows and
// columns, moving S and E, and filling cells. If none of that helps, it offers other dungeons
// with fewer cells and no longer side. Gopter drops a shrinker on Map and FlatMap;
// WithShrinker puts this one back.
func GopterShrinker(value any) gopter.Shrink {
	d := value.(*dungeon.Dungeon)
	return shrinkWithin(d, d.Size().LongestSide())
}

func shrinkWithin(d *dungeon.Dungeon, maxSide int) gopter.Shrink {
	const maxSamples, samplesACell = 3000, 100
	edits, random := slices.Collect(shrink.Candidates(d)), randomFrom(d.Bits())
	most, tried := d.Size().Cells()-1, 0
	samples := min(maxSamples, samplesACell*(most-1))
	return func() (next any, more bool) {
		if len(edits) > 0 {
			next, edits = edits[0], edits[1:]
			return next, true
		}
		if tried++; tried > samples {
			return nil, false
		}
		limit := cellsBetween(most, float64(tried)/float64(samples))
		return recipe{size: d.Size()}.smaller(random, maxSide, limit).build(), true
	}
}

func checkMaxSide(maxSide int) {
	if maxSide < 2 || maxSide > dungeon.MaxSide {
		panic(fmt.Sprintf("dungeontest: maxSide is %d, but must be from 2 to %d", maxSide, dungeon.MaxSide))
	}
}
