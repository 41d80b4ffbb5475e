package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

func probeSide(l *lab) Findings {
	d := l.test.Dungeons[0]
	sides, longest := geometry.Sides(d.Size()), d.Size().LongestSide()
	axis := slices.Index(sides[:], longest)
	if longest < leastSide || d.Size().Cells() > geometry.Cube(longest-1).Cells()/4 {
		return nil
	}
	first := l.firstFailing(leastSide-2, longest, func(n int) []*dungeon.Dungeon {
		sides[axis] = n
		return generate(20, gen.Options{Size: geometry.SizeOf(sides), Families: []string{"boundary", "most-paths", "noise", "sides"}})
	})
	// A cube just below is harder by every other measure.
	below := geometry.Cube(first - 1)
	if first < leastSide || d.Size().Cells() > below.Cells()/4 || !l.passesHard(below) {
		return nil
	}
	// A bug that is merely rare has far more chances to show here than it had above.
	roomy := [3]int{min(sides[0]+3, first-1), min(sides[1]+3, first-1), min(sides[2]+3, first-1)}
	if roomy[axis] = first - 1; !l.passesAll(generate(3*plan.JudgeDungeons, gen.Options{Size: geometry.SizeOf(roomy)})) {
		return nil
	}
	// A limit holds for longer sides too.
	if roomy[axis] = max(longest, dungeon.JudgeSide); l.passesAll(generate(plan.JudgeDungeons, gen.Options{Size: geometry.SizeOf(roomy)})) {
		return nil
	}
	var failing []string
	for to, name := range sideNames {
		for s := geometry.Symmetry(0); s < geometry.Symmetries; s += geometry.Mirrors {
			if geometry.Sides(s.Size(d.Size()))[to] == longest && !l.passes(s.Apply(d)) {
				failing = append(failing, name)
				break
			}
		}
	}
	return found("side-threshold", mistake.SmallArray,
		"it fails when %s is %d or more, and is right on hard dungeons of %v", strings.Join(failing, " or "), first, below).or(mistake.SmallNumber).
		seeing(fmt.Sprintf("it fails when %s is %d or more", strings.Join(failing, " or "), first), "look for an array that is too small")
}

func (l *lab) passesHard(size dungeon.Size) bool {
	return l.passesAll(generate(6, gen.Options{Size: size, Families: []string{"longest", "most-paths", "sealed", "loops", "noise", "boundary"}}))
}

// probeSizedForThirty is for overruns, which start at no one side: that depends on what lies behind the array.
func probeSizedForThirty(l *lab) Findings {
	d := l.test.Dungeons[0]
	usual := geometry.Cube(dungeon.JudgeSide)
	if d.Size().LongestSide() > dungeon.JudgeSide && d.Size().Cells() <= usual.Cells()/4 && l.passesHard(usual) && l.isRightWhenSmall() {
		return found("side-threshold", mistake.SmallArray,
			"it is right on hard dungeons of %v, but fails on this far smaller one with a side of %d", usual, d.Size().LongestSide()).saying("its arrays are made for sides of at most 30")
	}
	return nil
}
