package dungeontest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// A recipe is how to generate one dungeon.
type recipe struct {
	seed   uint64
	size   dungeon.Size
	family string   // empty for any
	rock   *float64 // the share of rock, for random rock alone
}

func (r recipe) build() *dungeon.Dungeon {
	generator, err := gen.New(r.seed, gen.Options{Size: r.size, Families: strings.Fields(r.family), Rock: r.rock})
	if err != nil {
		panic(fmt.Sprint("dungeontest: ", err))
	}
	return generator.Next()
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// chooseRecipe gives three eighths of its draws to the full size, and most of the rest to small dungeons.
func chooseRecipe(random *rand.Rand, maxSide int) recipe {
	small := func() int { return 1 + random.IntN(min(5, maxSide)) }
	sides := func(side func() int) [3]int { return [3]int{side(), side(), side()} }
	var chosen [3]int
	switch random.IntN(8) {
	case 0, 1:
		return recipe{seed: random.Uint64(), size: geometry.Cube(maxSide), family: pick(random, "widest", "widest", "longest", "", "")}
	case 2:
		chosen = sides(func() int { return 1 + random.IntN(maxSide) })
	case 3:
		chosen = sides(func() int { return pick(random, 1, 2, maxSide-1, maxSide) })
	case 4:
		chosen = [3]int{small(), small(), min(pick(random, 31, 32, 33, 63, 64, 65), maxSide)}
	case 5: // these faults show in too few dungeons of any other kind
		return recipe{seed: random.Uint64(), size: geometry.Cube(maxSide), family: pick(random, "astar-far-lure", "requeue-lure")}
	default:
		chosen = sides(small)
	}
	return recipe{seed: random.Uint64(), size: validSize(chosen)}
}

// smaller returns a recipe for up to limit cells, and close to that many. It may keep the
// family and some sides of r, since the failure may need them.
func (r recipe) smaller(random *rand.Rand, maxSide, limit int) recipe {
	sides := geometry.Sides(pick(random, r.size, geometry.Cube(maxSide)))
	axes := random.Perm(3)
	// set gives an axis a side, as far as there is room, and leaves the other cells to the rest.
	set := func(axis, side int) {
		sides[axes[axis]] = min(sides[axes[axis]], side, limit)
		limit /= sides[axes[axis]]
	}
	switch random.IntN(6) {
	case 0: // a cube
		set(0, int(math.Cbrt(float64(limit))))
		set(1, int(math.Sqrt(float64(limit))))
	case 1, 2: // any box
		set(0, pick(random, maxSide, 1+random.IntN(maxSide), 2, 3))
		set(1, pick(random, maxSide, 1+random.IntN(maxSide), 1, 2))
	default: // a sheet, which holds a detour in the fewest cells
		set(0, 1)
		set(1, pick(random, 2, 3, int(math.Sqrt(float64(limit)))))
	}
	set(2, maxSide)
	small := recipe{seed: random.Uint64(), size: validSize(sides)}
	if random.IntN(2) == 0 { // a few rocks are what most mistakes of search need
		small.rock = new(pick(random, 0.1, 0.15, 0.25))
	} else {
		small.family = pick(random, r.family, r.family, "", "loops", "longest", "widest")
	}
	return small
}

// validSize makes room for both S and E.
func validSize(sides [3]int) dungeon.Size {
	sides[2] += max(0, 2-geometry.SizeOf(sides).Cells())
	return geometry.SizeOf(sides)
}
