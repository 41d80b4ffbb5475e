package diagnose

import (
	"fmt"
	"slices"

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
	// isLight reports whether a cube is harder by every other measure. Where the sides must be equal, only the open cells can tell.
	isLight := func(cube dungeon.Size) bool {
		return d.Size().Cells() <= cube.Cells()/4 || l.problem.Square && geometry.CountOpen(d) <= cube.Cells()/4
	}
	if longest < leastSide || !isLight(l.cube(longest-1)) || l.takesAnotherRoute() {
		return nil
	}
	withSide := func(sides [3]int, n int) dungeon.Size {
		if sides[axis] = n; l.problem.Square {
			return l.cube(n)
		}
		return l.size(sides[0], sides[1], sides[2])
	}
	first := l.firstFailing(leastSide-2, longest, func(n int) []*dungeon.Dungeon {
		return l.generate(20, gen.Options{Size: withSide(sides, n), Families: []string{"boundary", "most-paths", "noise", "sides"}})
	})
	below := l.cube(first - 1)
	if first < leastSide || !isLight(below) || !l.passesHard(below) {
		return nil
	}
	// A bug that is merely rare has far more chances to show here than it had above.
	roomy := [3]int{min(sides[0]+3, first-1), min(sides[1]+3, first-1), min(sides[2]+3, first-1)}
	if !l.passesAll(l.generate(3*plan.JudgeDungeons, gen.Options{Size: withSide(roomy, first-1)})) {
		return nil
	}
	// A limit holds for longer sides too.
	if l.passesAll(l.generate(plan.JudgeDungeons, gen.Options{Size: withSide(roomy, max(longest, geometry.Sides(l.largest())[axis]))})) {
		return nil
	}
	when := list(l.axesThatFail(d), "or", l.sideName)
	if l.problem.Square {
		when = "the side"
	}
	return found("side-threshold", mistake.SmallArray,
		"it fails when %s is %d or more, and is right on hard dungeons of %s", when, first, l.sizeText(below)).or(mistake.SmallNumber).
		seeing(fmt.Sprintf("it fails when %s is %d or more", when, first), "look for an array that is too small")
}

// takesAnotherRoute reports an answer that a longer route could have, and that is right once no other is open.
// That is a fault of the search, even if it needs a long side to show.
func (l *lab) takesAnotherRoute() bool {
	t, claims := newTrial(l.test.Dungeons[0]), l.run.Claims()
	if len(claims) != 1 || t.isTrapped() || !t.hasLoops() {
		return false
	}
	return claims[0] > t.want && (claims[0]-t.want)%2 == 0 && l.passes(carve(t.Size(), t.proof.Path...))
}

// axesThatFail turns the longest side of d onto each axis.
func (l *lab) axesThatFail(d *dungeon.Dungeon) []int {
	return where(l.axes(), func(axis int) bool {
		for s := geometry.Symmetry(0); s < geometry.Symmetries; s += geometry.Mirrors {
			if turned := s.Apply(d); geometry.Sides(turned.Size())[axis] == d.Size().LongestSide() && l.allows(turned) && !l.passes(turned) {
				return true
			}
		}
		return false
	})
}

func (l *lab) passesHard(size dungeon.Size) bool {
	return l.passesAll(l.generate(6, gen.Options{Size: size, Families: []string{"longest", "most-paths", "sealed", "loops", "noise", "boundary"}}))
}

// probeSizedForThirty is for overruns, which start at no one side: that depends on what lies behind the array.
func probeSizedForThirty(l *lab) Findings {
	d := l.test.Dungeons[0]
	usual := geometry.Cube(dungeon.JudgeSide)
	if !l.problem.IsDungeonMaster() || d.Size().LongestSide() <= dungeon.JudgeSide {
		return nil
	}
	if d.Size().Cells() <= usual.Cells()/4 && l.passesHard(usual) && l.isRightWhenSmall() {
		return found("side-threshold", mistake.SmallArray,
			"it is right on hard dungeons of %v, but fails on this far smaller one with a side of %d", usual, d.Size().LongestSide()).saying("its arrays are made for sides of at most 30")
	}
	return nil
}
