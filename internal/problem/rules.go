package problem

import (
	"errors"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// ErrIllegal is in the chain of every error about input that breaks a promise of the statement.
var ErrIllegal = errors.New("illegal input")

// Check says which of the statement's promises a maze breaks, or returns nil.
func (p *Problem) Check(m Maze) error {
	if cause := p.brokenRule(m); cause != "" {
		return fmt.Errorf("%w: %s", ErrIllegal, cause)
	}
	return nil
}

// CheckSize is [Problem.Check] for a size alone.
func (p *Problem) CheckSize(size dungeon.Size) error {
	if cause := p.brokenRuleOfSize(size); cause != "" {
		return fmt.Errorf("size %s: %s", p.SizeText(size), cause)
	}
	return nil
}

// AllowsAnyDungeon reports whether the only rule is one longest side for all three axes.
func (p *Problem) AllowsAnyDungeon() bool {
	hasPromises := p.Corners || p.Square || p.Border || p.Reachable
	return !hasPromises && p.Least == geometry.Cube(1) && p.Most == geometry.Cube(p.Most.Levels)
}

func (p *Problem) brokenRule(m Maze) string {
	size := m.Size()
	if cause := p.brokenRuleOfSize(size); cause != "" {
		return cause
	}
	switch {
	case IsSameCell(m) && !p.SameCell:
		return "the start is the exit"
	case p.Corners && (m.Start() != dungeon.Point{} || m.Exit() != geometry.FarCorner(size)):
		return "the start must be the first cell, and the exit the last"
	case p.Border && p.openFaces(m) != [3][2]int{}:
		return "the edge must be rock"
	case p.Reachable && Solve(m, solvers.Bitset) == dungeon.Trapped:
		return "no route leads to the exit, but the problem promises one"
	}
	return ""
}

func (p *Problem) brokenRuleOfSize(size dungeon.Size) string {
	least, most := geometry.Sides(p.Least), geometry.Sides(p.Most)
	for axis, side := range geometry.Sides(size) {
		if side < least[axis] || side > most[axis] {
			return fmt.Sprintf("the number of %s is %d, but must be from %d to %d", sideNames[axis], side, least[axis], most[axis])
		}
	}
	if p.Square && p.squared(size) != size {
		return "the sides must be equal"
	}
	return ""
}

// FirstAxis is 1 in a flat problem, whose levels are no axis to speak of, and otherwise 0.
func (p *Problem) FirstAxis() int {
	if p.Flat() {
		return 1
	}
	return 0
}

// squared returns the least size with equal sides that holds size.
func (p *Problem) squared(size dungeon.Size) dungeon.Size {
	sides := geometry.Sides(size)
	for axis := p.FirstAxis(); axis < 3; axis++ {
		sides[axis] = size.LongestSide()
	}
	return geometry.SizeOf(sides)
}

// openFaces has, for each axis, a 1 for its first and for its last slab if that has an open cell.
func (p *Problem) openFaces(m Maze) (faces [3][2]int) {
	sides := geometry.Sides(m.Size())
	for axis := p.FirstAxis(); axis < 3; axis++ {
		slab := sides
		slab[axis] = 1
		for face, place := range [2]int{0, sides[axis] - 1} {
			for cell := range geometry.Cells(geometry.SizeOf(slab)) {
				coords := geometry.Coords(cell)
				if coords[axis] = place; m.Open(geometry.PointOf(coords)) {
					faces[axis][face] = 1
					break
				}
			}
		}
	}
	return faces
}
