package diagnose

// This file fits experiments to a problem. What cannot be fitted is refused when it is run, and its probe then says nothing.

import (
	"cmp"
	"math"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A space is the axes and the sides that a problem has. Experiments are laid out with a level, which a flat space drops.
type space struct{ problem *problem.Problem }

func (s space) axes() []int            { return []int{0, 1, 2}[s.problem.FirstAxis():] }
func (s space) moves() []dungeon.Point { return geometry.Moves[2*s.problem.FirstAxis():] }
func (s space) faces() []face          { return []face{1, 0, 3, 2, 5, 4}[2*s.problem.FirstAxis():] }
func (s space) lastFaces() []face      { return []face{0, 2, 4}[s.problem.FirstAxis():] }

// axisOrders lists the ways to pick a first and a second axis.
func (s space) axisOrders() [][3]int {
	return where(axisOrders, func(order [3]int) bool { return min(order[0], order[1]) >= s.problem.FirstAxis() })
}

func (s space) point(level, row, col int) dungeon.Point {
	if s.problem.Flat() {
		level = 0
	}
	return point(level, row, col)
}

// inOrder returns the point with these coordinates on the first, second and third axis.
func (s space) inOrder(order [3]int, first, second, third int) dungeon.Point {
	var coords [3]int
	coords[order[0]], coords[order[1]], coords[order[2]] = first, second, third
	return s.point(coords[0], coords[1], coords[2])
}

func (s space) size(levels, rows, cols int) dungeon.Size {
	if s.problem.Flat() {
		levels = 1
	}
	return dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
}

func (s space) cube(side int) dungeon.Size { return s.size(side, side, side) }

// roomyCube leaves rock on all sides of a short corridor near its centre.
func (s space) roomyCube() dungeon.Size { return s.cube(9) }

// largest is the most room that an experiment has, within any border. Dungeon Master's is the usual one, whatever its judge allows.
func (s space) largest() dungeon.Size {
	most := s.problem.Most
	switch {
	case s.problem.IsDungeonMaster():
		return s.size(min(most.Levels, dungeon.JudgeSide), min(most.Rows, dungeon.JudgeSide), min(most.Cols, dungeon.JudgeSide))
	case s.problem.Border:
		return s.size(most.Levels-2, most.Rows-2, most.Cols-2)
	}
	return most
}

// likeCube returns a size with about as many cells as a cube of that side, as far as there is room.
func (s space) likeCube(side int) dungeon.Size {
	if s.problem.Flat() {
		side = int(math.Pow(float64(side), 1.5))
	}
	most := s.largest()
	return s.size(min(side, most.Levels), min(side, most.Rows), min(side, most.Cols))
}

// padded adds the rock that the problem's least sides and border need, which changes no route.
func (s space) padded(d *dungeon.Dungeon) *dungeon.Dungeon { return cmp.Or(s.problem.Padded(d), d) }

// fitted may also move the ends and dig a route, so it is for experiments that do not depend on those.
func (s space) fitted(d *dungeon.Dungeon) *dungeon.Dungeon { return cmp.Or(s.problem.Fit(d), d) }

func (s space) allows(d *dungeon.Dungeon) bool { return s.problem.Check(d) == nil }
