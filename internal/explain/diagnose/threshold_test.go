package diagnose

import (
	"fmt"
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// Thresholds are looked for in the largest cube, so a small one keeps these tests quick.
var (
	upToTen = problem.Default().WithMaxSide(10)
	ten     = geometry.Cube(10)
)

func winding(minutes int) cave { return carve(ten, shapes.Longest(ten)[:minutes+1]...) }
func heap(cells int) cave      { return space{upToTen}.blob(ten, cells) }

func TestASentinelIsOneTrappedAnswerBetweenTwoRightOnes(t *testing.T) {
	longest := len(shapes.Longest(ten)) - 1
	for _, c := range []struct {
		wrongOn []int // the first is the counterexample
		gives   answer
		want    string
	}{
		{[]int{24}, dungeon.Trapped, `right on routes of 23 and 25 minutes, but says "Trapped!" on one of 24`},
		{[]int{longest - 1}, dungeon.Trapped, fmt.Sprintf("of %d and %d minutes", longest-2, longest)},
		{[]int{23}, dungeon.Trapped, ""},
		{[]int{longest}, dungeon.Trapped, ""},
		{[]int{99, 98}, dungeon.Trapped, ""},
		{[]int{99, 100}, dungeon.Trapped, ""},
		{[]int{99}, 7, ""},
	} {
		f := when(func(t turn) bool { return slices.Contains(c.wrongOn, int(t.right)) }, c.gives)
		says(t, probeSentinel(f.labIn(t, upToTen, winding(c.wrongOn[0]))), c.want)
	}
}

func TestTheFirstWrongAnswerIsFoundExactly(t *testing.T) {
	from := func(least answer) func(turn) bool { return func(t turn) bool { return t.right >= least } }
	for _, c := range []struct {
		fault   fault
		minutes int
		want    string
	}{
		{when(from(24), 0), 24, "right up to 23 minutes, and wrong from 24 … routes of 24 moves or more … a number or a type"},
		{when(from(24), 0), 300, "right up to 23 minutes, and wrong from 24"},
		{when(from(128), crashed), 300, "right up to 127 minutes, and wrong from 128 … a recursion"},
		{when(from(23), 0), 300, ""},
		{when(func(t turn) bool { return t.right > 50 && t.right < 200 }, 0), 100, ""},
		{when(func(t turn) bool { return t.right > 100 }, 0), 100, ""},
		{when(func(t turn) bool { return t.searched() > 100 }, 0), 300, ""},
	} {
		says(t, probeAnswer(c.fault.labIn(t, upToTen, winding(c.minutes))), c.want)
	}
}

func TestTheFirstWrongNumberOfCellsIsFoundExactly(t *testing.T) {
	from := func(cells int) fault { return when(func(t turn) bool { return t.open() >= cells }, 0) }
	wideFrom := func(cells int) fault {
		return when(func(t turn) bool { return t.open() >= cells && int(t.right) < 30 }, 0)
	}
	// It spares the heaps, which start in the first cell.
	turnedFrom := func(cells int) fault {
		return when(func(t turn) bool { return t.open() >= cells && t.Start() != dungeon.Point{} }, 0)
	}
	turned := func(cells int) cave { return geometry.Symmetry(1).Apply(heap(cells)) }
	for _, c := range []struct {
		fault fault
		d     cave
		want  string
	}{
		{from(24), heap(24), "right when 23 cells have to be searched, and wrong at 24"},
		{from(23), heap(24), ""},
		{from(100), heap(400), "right when 99 cells have to be searched, and wrong at 100 … about 100 cells"},
		// A search may queue a quarter more cells than it needs.
		{from(125), heap(100), "wrong at 125"},
		{from(126), heap(100), ""},
		// Where corridors are right the layers are to blame, as long as those still widen.
		{wideFrom(599), heap(700), ""},
		{wideFrom(600), heap(700), "wrong at 600"},
		// The corridor may be an eighth longer.
		{when(func(t turn) bool { return t.open() >= 80 && t.right < 30 || t.right >= 90 }, 0), heap(99), "wrong at 80"},
		{when(func(t turn) bool { return t.open() >= 80 && t.right < 30 || t.right >= 91 }, 0), heap(99), ""},
		// A nearly full search also tries its own shape.
		{turnedFrom(800), turned(900), "searched-threshold"},
		{turnedFrom(800), turned(899), ""},
	} {
		says(t, probeSearched(c.fault.labIn(t, upToTen, c.d)), c.want)
	}
	l := from(100).labIn(t, upToTen, heap(400))
	l.run.Detail = "RecursionError"
	says(t, probeSearched(l), "its stack overflows when 100 cells have to be searched")
}

func TestTheFirstWrongLayerNeedsRightCorridorsAndThinTrees(t *testing.T) {
	from := func(width int) fault { return when(func(t turn) bool { return t.widest() >= width }, 0) }
	only := func(d cave) fault { return when(func(t turn) bool { return t.is(d) }, 0) }
	// The widest layers of these halls have 24 and 75 cells, and that of a tree has up to 215.
	narrow, wide := hall(5, 5, 8), hall(10, 10, 10)
	// Thinning removes a cell that S cannot reach, so the probe never tries such a tree.
	marked := func(tips int) cave {
		d := thinned(space{upToTen}.widestTrees(ten)[:1], tips)[0]
		for p := range geometry.Cells(ten) {
			if !d.Open(p) && !slices.ContainsFunc(geometry.Moves[:], func(move dungeon.Point) bool { return d.Open(p.Add(move)) }) {
				return opened(d, p)
			}
		}
		return nil
	}
	for _, c := range []struct {
		fault fault
		d     cave
		want  string
	}{
		{from(50), wide, "a layer of the search has 50 cells, but is right on thinner trees and on a corridor of"},
		{from(25), wide, "has 25 cells"},
		{from(24), wide, ""},
		{when(func(t turn) bool { return t.widest() >= 50 || t.right > 400 }, 0), wide, ""},
		// The threshold may be up to twice the layer at hand.
		{from(48), narrow, "has 24 cells"},
		{from(49), narrow, ""},
		// Where every thinned tree passes, the layer at hand must be half the widest.
		{only(marked(106)), marked(106), "has 107 cells"},
		{only(marked(105)), marked(105), ""},
	} {
		says(t, probeLayer(c.fault.labIn(t, upToTen, c.d)), c.want)
	}
}

func TestThresholdsAreForOneLargeDungeonOfAProgramThatIsRightOnSmallOnes(t *testing.T) {
	large := func(t turn) bool { return t.open() >= 24 && t.Size() == ten }
	says(t, probeThresholds(when(large, 0).labIn(t, upToTen, heap(24))), "searched-threshold")
	says(t, probeThresholds(when(large, 0).labIn(t, upToTen, heap(24), heap(24))), "")
	says(t, probeThresholds(when(large, unknown).labIn(t, upToTen, heap(24))), "")
	says(t, probeThresholds(when(func(t turn) bool { return large(t) || t.right == 1 }, 0).labIn(t, upToTen, heap(24))), "")
}

func TestThresholdsAreLookedForInTheUsualCubeUnlessTheFailureIsLonger(t *testing.T) {
	upToForty := problem.Default().WithMaxSide(40)
	for cols, side := range map[int]int{2: 30, 30: 30, 31: 31} {
		same(t, always(0).labIn(t, upToForty, hall(1, 1, cols)).box(), geometry.Cube(side))
	}
}
