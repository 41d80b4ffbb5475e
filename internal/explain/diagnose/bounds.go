package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A face is one of the six sides of the grid. The move with the same index leads out of it.
type face int

// Faces are tried in two cubes, so that a finding holds for the face and not for one index.
var faceSides = []int{7, 6}

func (f face) axis() int              { return int(f) / 2 }
func (f face) isFirst() bool          { return f%2 == 1 }
func (f face) outward() dungeon.Point { return geometry.Moves[f] }

// sideways is a move along the face. If there is a choice, it is not on the axis that the ends of rows or columns run over into.
func (s space) sideways(f face) dungeon.Point {
	return geometry.Moves[[]int{4, 4, 2 * s.problem.FirstAxis()}[f.axis()]]
}

func (f face) String() string {
	if f.isFirst() {
		return "the first " + axisNames[f.axis()]
	}
	return "the last " + axisNames[f.axis()]
}

// beyond names the place just outside the face.
func (f face) beyond() string {
	if f.isFirst() {
		return "before " + f.String()
	}
	return "past " + f.String()
}

func (f face) holds(size dungeon.Size, p dungeon.Point) bool {
	return !size.Contains(p.Add(f.outward()))
}

// behind returns a cell of a cube that lies depth cells behind the face, and away from the other faces.
func (s space) behind(f face, side, depth int) dungeon.Point {
	coords := geometry.Coords(s.point(2, 2, 2))
	if coords[f.axis()] = depth; !f.isFirst() {
		coords[f.axis()] = side - 1 - depth
	}
	return geometry.PointOf(coords)
}

// blocked has one rock between S and E, which lie depth cells behind the face.
func (s space) blocked(f face, side, depth int) *dungeon.Dungeon {
	start := s.behind(f, side, depth)
	return carve(s.cube(side), start, along(start, s.sideways(f), 2))
}

// aroundTheRock is the answer to a blocked dungeon for a program that can step off the face.
const aroundTheRock = 4

// probeClosedFaces leads a corridor to an E on each face. The control stops one cell short of the face.
func probeClosedFaces(l *lab) Findings {
	corridors := func(f face, depth int) (file []*dungeon.Dungeon) {
		for _, side := range faceSides {
			file = append(file, straight(l.cube(side), l.behind(f, side, depth+2), f.outward(), 2))
		}
		return file
	}
	got := answersBy(l, l.faces(), func(f face) []*dungeon.Dungeon { return corridors(f, 0) })
	closed := where(l.faces(), func(f face) bool { return allAre(got[f], dungeon.Trapped) && l.allRight(corridors(f, 1)...) })
	if len(closed) == 0 {
		return nil
	}
	id := "skips-last-index"
	if closed[0].isFirst() {
		id = "skips-index-0"
	}
	never := "it never enters " + list(closed, "or", face.String)
	return found(id, mistake.TightBounds, `%s: it says "Trapped!" when E is there, and is right when the same corridor ends one cell earlier`, never).saying(never)
}

// probeWrongBounds makes one side short, and sees whether a corridor along another axis ends at that length.
func probeWrongBounds(l *lab) Findings {
	const long = 7
	corridor := func(order [3]int, short, length int) *dungeon.Dungeon {
		sides := l.inOrder(order, long, short, long)
		return straight(l.size(sides.Level, sides.Row, sides.Col), l.point(1, 1, 1), l.inOrder(order, 1, 0, 0), length)
	}
	got := answersBy(l, l.axisOrders(), func(order [3]int) []*dungeon.Dungeon {
		return []*dungeon.Dungeon{corridor(order, 3, 2), corridor(order, 4, 3)}
	})
	mixed := where(l.axisOrders(), func(order [3]int) bool {
		return allAre(got[order], dungeon.Trapped, crashed) &&
			l.allRight(corridor(order, 3, 1), corridor(order, 4, 2), corridor(order, long, 2), corridor(order, long, 3))
	})
	if len(mixed) == 0 {
		return nil
	}
	id, first := "wrong-bound", mixed[0]
	if len(mixed) == 2 && mixed[1][0] == first[1] && mixed[1][1] == first[0] {
		id = fmt.Sprintf("swapped-%ss-%ss", axisNames[first[0]], axisNames[first[1]])
	}
	limits := "it limits " + list(mixed, "and", func(order [3]int) string { return axisNames[order[0]] + "s by " + l.sideName(order[1]) })
	return found(id, mistake.WrongSide, "%s: when %s is 3 it gets no further than the third %s, and it is right in a cube",
		limits, l.sideName(first[1]), axisNames[first[0]]).saying(limits)
}

// probeOpenFaces blocks the way along each face with one rock. The control lies one cell further in.
// Each run has one dungeon, since an earlier one may leave rock or marks outside the grid.
func probeOpenFaces(l *lab) Findings {
	var got [6]dungeon.Answer
	faulty := where(l.faces(), func(f face) bool {
		got[f] = l.answerAfter(l.blocked(f, faceSides[0], 0))
		if got[f] != aroundTheRock && got[f] != crashed {
			return false
		}
		inBothCubes := got[f] == l.answerAfter(l.blocked(f, faceSides[1], 0))
		return inBothCubes && l.allRight(l.blocked(f, faceSides[0], 1), l.blocked(f, faceSides[1], 1))
	})
	if open := where(faulty, func(f face) bool { return got[f] == aroundTheRock }); len(open) > 0 {
		return found("out-of-grid", mistake.Bounds, "it walks outside the grid, %s: it gets round a rock that lies against that edge, but not round one further in",
			list(open, "and", face.beyond)).
			saying("the search can step outside the grid, " + list(open, "and", face.beyond))
	}
	return describeEdge(faulty, "it crashes on a few open cells")
}

func describeEdge(faulty []face, fails string) Findings {
	if len(faulty) == 0 {
		return nil
	}
	return found("off-the-edge", mistake.Bounds, "%s when they lie against %s, but not when they lie further in",
		fails, list(faulty, "or", face.String)).or(mistake.LateBounds).
		seeing("it fails at "+list(faulty, "or", face.String), "check the bounds test there, and that it comes first")
}

// probeWrapping opens the cells where a step off each face might land.
func probeWrapping(l *lab) Findings {
	// wraps returns the faces off which the program lands on the opposite face, carry rows or levels further on.
	wraps := func(carry int) []face {
		got := answersBy(l, l.faces(), func(f face) (file []*dungeon.Dungeon) {
			further := geometry.Moves[max(f-2, f%2)]
			for _, side := range faceSides {
				landing := along(l.behind(f^1, side, 0), l.point(further.Level, further.Row, further.Col), carry)
				detour := []dungeon.Point{landing, along(landing, l.sideways(f), 1), along(landing, l.sideways(f), 2)}
				// E on the landing is missed by a program that compares coordinates, and the detour by one that cannot step back.
				file = append(file, carve(l.cube(side), l.behind(f, side, 0), landing), opened(l.blocked(f, side, 0), detour...))
			}
			return file
		})
		return where(l.faces(), func(f face) bool {
			lands := got[f][0] == 1 && got[f][2] == 1
			detours := got[f][1] == aroundTheRock && got[f][3] == aroundTheRock
			control := l.blocked(f, faceSides[0], 0)
			return (lands || detours) && l.allRight(control, opened(control, l.behind(f, faceSides[0], 1)))
		})
	}
	if off := wraps(0); len(off) > 0 {
		id := "out-of-grid"
		if all(off, face.isFirst) {
			id = "negative-index"
		}
		return found(id, mistake.Bounds, "it steps off %s and comes back in on the opposite side", list(off, "or", face.String)).or(mistake.RowsJoined).
			saying("the search steps off " + list(off, "or", face.String) + " and comes back on the other side")
	}
	off := wraps(1)
	rows, levels := slices.ContainsFunc(off, func(f face) bool { return f.axis() == 2 }), slices.ContainsFunc(off, func(f face) bool { return f.axis() == 1 })
	switch {
	case rows && levels:
		return found("flat-index", mistake.RowsJoined, "it steps between the end of a row and the start of the next, and likewise between levels")
	case rows:
		return found("row-wrap", mistake.RowsJoined, "it steps between the end of a row and the start of the next").saying("a move can go from the end of one row to the start of the next")
	case levels:
		return found("level-leak", mistake.RowsJoined, "it steps between the last row of a level and the first row of the next").saying("a move can go from the last row of one level to the first row of the next")
	}
	return nil
}

// probeEdge moves the counterexample about in a cube of rock: away from all faces, then against each.
// It is tried at several offsets, or any fault that depends on a position would pass for one of the edge.
func probeEdge(l *lab) Findings {
	const margin = 4
	if !l.isSmallFailure() || l.test.Dungeons[0].Size().LongestSide()+margin > dungeon.JudgeSide {
		return nil
	}
	d := l.test.Dungeons[0]
	size := l.cube(d.Size().LongestSide() + margin)
	var inside []*dungeon.Dungeon
	against := map[face][]*dungeon.Dungeon{}
	for _, offset := range []dungeon.Point{l.point(1, 1, 1), l.point(1, 2, 3), l.point(3, 1, 2), l.point(2, 3, 1)} {
		inside = append(inside, geometry.Pad(d, size, offset))
		for _, f := range l.faces() {
			flush := geometry.Coords(offset)
			if flush[f.axis()] = 0; !f.isFirst() {
				flush[f.axis()] = size.Cols - geometry.Sides(d.Size())[f.axis()]
			}
			against[f] = append(against[f], geometry.Pad(d, size, geometry.PointOf(flush)))
		}
	}
	if !l.allRight(inside...) {
		return nil
	}
	return describeEdge(where(l.faces(), func(f face) bool {
		return all(against[f], func(d *dungeon.Dungeon) bool {
			got := l.answerAfter(d)
			return got != unknown && got != l.test.Answers[0]
		})
	}), "it fails on the cells of this dungeon")
}

// probePadding adds rock behind the counterexample, which changes the sides and no coordinate.
// Several sizes must all cure it, or a fault that comes and goes with the size would pass for this one.
func probePadding(l *lab) Findings {
	const leastCube = dungeon.JudgeSide - 5
	if !l.isSmallFailure() || l.test.Dungeons[0].Size().LongestSide() >= leastCube {
		return nil
	}
	for side := leastCube; side <= dungeon.JudgeSide; side++ {
		if !l.allRight(geometry.Pad(l.test.Dungeons[0], l.cube(side), dungeon.Point{})) {
			return nil
		}
	}
	return found("small-grid", mistake.Unknown,
		"it is right on the same cells in the corner of a cube of rock, of any side from %d to %d", leastCube, dungeon.JudgeSide).or(mistake.PartialReset, mistake.WrongSide, mistake.Bounds).
		seeing("it fails in a small grid, but not in a large one", "look at where the sides are used")
}
