package diagnose

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A bug of capacity shows from some value of one measure on: a side, the answer,
// the cells searched or the widest layer. The measures tend to grow together, so
// each experiment bisects one and then has a control that rules out the others.

const (
	// Below these, a failure that needs room for its shape would pass for a threshold.
	leastSide    = 8
	leastMeasure = 24
)

func (l *lab) threshold() bool {
	if len(l.test.Dungeons) != 1 {
		return false
	}
	d := l.test.Dungeons[0]
	layers := oracle.Certify(d).Layers()
	side := max(dungeon.JudgeSide, d.Size().LongestSide())
	return l.sideThreshold(d) || sum(layers) >= leastMeasure && l.isRightWhenSmall() &&
		(l.answerThreshold(side) || l.searchedThreshold(side) || l.layerThreshold(side, slices.Max(layers)))
}

// isRightWhenSmall rules out the bugs that need no size at all.
func (l *lab) isRightWhenSmall() bool {
	return l.passes(generate(plan.JudgeDungeons, gen.Options{MaxSide: 3})...)
}

// firstFailing bisects for the least n that fails, given that low passes and high does not.
func (l *lab) firstFailing(low, high int, build func(n int) []*dungeon.Dungeon) int {
	for low+1 < high && !l.broken {
		if middle := (low + high) / 2; l.passesAll(build(middle)) {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// passesAll keeps each run to the size of a judge's file.
func (l *lab) passesAll(file []*dungeon.Dungeon) bool {
	return !slices.ContainsFunc(plan.Split(file, plan.JudgeDungeons, plan.JudgeCells(dungeon.JudgeSide)),
		func(part []*dungeon.Dungeon) bool { return !l.passes(part...) })
}

func (l *lab) sideThreshold(d *dungeon.Dungeon) bool {
	sides, longest := reshape.Sides(d.Size()), d.Size().LongestSide()
	axis := slices.Index(sides[:], longest)
	if longest < leastSide || d.Size().Cells() > reshape.Cube(longest-1).Cells()/4 {
		return false
	}
	first := l.firstFailing(leastSide-2, longest, func(n int) []*dungeon.Dungeon {
		sides[axis] = n
		return generate(20, gen.Options{Size: reshape.SizeOf(sides), Families: []string{"boundary", "most-paths", "noise", "sides"}})
	})
	// A cube just below is harder by every other measure.
	below := reshape.Cube(first - 1)
	hard := generate(6, gen.Options{Size: below, Families: []string{"longest", "most-paths", "sealed", "loops", "noise", "boundary"}})
	if first < leastSide || d.Size().Cells() > below.Cells()/4 || !l.passesAll(hard) {
		return false
	}
	// A bug that is merely rare has far more chances to show here than it had above.
	roomy := [3]int{min(sides[0]+3, first-1), min(sides[1]+3, first-1), min(sides[2]+3, first-1)}
	if roomy[axis] = first - 1; !l.passesAll(generate(3*plan.JudgeDungeons, gen.Options{Size: reshape.SizeOf(roomy)})) {
		return false
	}
	var failing []string
	for to, name := range []string{"L", "R", "C"} {
		for s := reshape.Symmetry(0); s < reshape.Symmetries; s += reshape.Mirrors {
			if reshape.Sides(s.Size(d.Size()))[to] == longest && !l.passes(s.Apply(d)) {
				failing = append(failing, name)
				break
			}
		}
	}
	orMore := " or more"
	if first == dungeon.JudgeSide {
		orMore = ""
	}
	return l.conclude("side-threshold", "an array is too small for the longest side",
		"it fails only when %s is %d%s, and is right on hard dungeons of %v: an array or a buffer is too small",
		strings.Join(failing, " or "), first, orMore, below)
}

func (l *lab) answerThreshold(side int) bool {
	build := func(minutes int) []*dungeon.Dungeon { return []*dungeon.Dungeon{corridor(side, minutes)} }
	longest := longestCorridor(side)
	if !l.passesAll(build(leastMeasure-1)) || l.passesAll(build(longest)) {
		return false
	}
	first := l.firstFailing(leastMeasure-1, longest, build)
	// A corridor also counts cells searched. A blob has twice as many, and a short answer.
	control := blob(side, min(2*first, reshape.Cube(side).Cells()))
	if int(oracle.Certify(control).Answer()) < first && !l.passes(control) {
		return false
	}
	hint := `"infinity" or the distance type is too small`
	if l.run.Stopped != "" {
		hint = "the recursion is too deep, or an array indexed by minutes is too small"
	}
	return l.conclude("answer-threshold", "long routes overflow something",
		"it is right up to %s minutes, and wrong from %s: %s", comma(first-1), comma(first), hint)
}

func (l *lab) searchedThreshold(side int) bool {
	build := func(cells int) []*dungeon.Dungeon { return []*dungeon.Dungeon{blob(side, cells)} }
	all := reshape.Cube(side).Cells()
	if !l.passesAll(build(leastMeasure-1)) || l.passesAll(build(all)) {
		return false
	}
	first := l.firstFailing(leastMeasure-1, all, build)
	// A blob's layers widen until it fills half the cube. Up to there, the control is a corridor.
	if first < all*6/10 && l.passes(corridor(side, min(first+first/8, longestCorridor(side)))) {
		return false
	}
	return l.conclude("searched-threshold", "the queue or the stack is too small",
		"it is right when %s cells have to be searched, and wrong at %s: the queue, the stack or another array is too small",
		comma(first-1), comma(first))
}

func (l *lab) layerThreshold(side, seen int) bool {
	if seen < leastMeasure || !l.passes(corridor(side, longestCorridor(side))) {
		return false
	}
	trees := widestTrees(side)
	build := func(width int) []*dungeon.Dungeon { return thinned(trees, width) }
	widest := len(trees[0].tips)
	if !l.passesAll(build(leastMeasure-1)) || l.passesAll(build(widest)) {
		return false
	}
	first := l.firstFailing(leastMeasure-1, widest, build)
	return l.conclude("layer-threshold", "the queue cannot hold a wide layer",
		"it fails once a layer of the search passes about %s cells, though it is right on a corridor of %s: "+
			"the queue cannot hold that many at once", comma(roundedUp(widestLayer(build(first-1)))), comma(longestCorridor(side)))
}

// roundedUp returns the likely size of a queue that was last seen to hold n cells:
// a power of two or a round number just above, if there is one.
func roundedUp(n int) int {
	for size := n; size <= n+4+n/200; size++ {
		if size&(size-1) == 0 || size%100 == 0 {
			return size
		}
	}
	return n
}

func comma(n int) string { return humanize.Comma(int64(n)) }
