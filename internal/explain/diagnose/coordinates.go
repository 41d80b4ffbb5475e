package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// A mixUp is an index such as [level][row][row]. It gives the axis that stands in each place, or a constant.
type mixUp [3]int

// The constants of a mixUp are 0, and the last index in the cubes of probeWrongEnd.
const (
	firstIndex = 3 + iota
	lastIndex
	emptySide = 6
)

func (m mixUp) of(p dungeon.Point) dungeon.Point {
	from := [...]int{p.Level, p.Row, p.Col, firstIndex: 0, lastIndex: emptySide - 1}
	return point(from[m[0]], from[m[1]], from[m[2]])
}

func (s space) spellMixUp(m mixUp) string {
	var names []string
	for _, axis := range s.axes() {
		names = append(names, append(axisNames[:], "0", "last")[m[axis]])
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// has reports whether the mix-up leaves alone the level that a flat problem lacks.
func (s space) has(m mixUp) bool { return !s.problem.Flat() || m[0] == 0 && m[1] > 0 && m[2] > 0 }

// axisOrders lists the ways to pick a first, second and third axis.
var axisOrders = [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// typo is the mix-up that has the second axis of an order in the place of the first.
func typo(order [3]int) mixUp {
	m := mixUp{0, 1, 2}
	m[order[0]] = order[1]
	return m
}

// probeTurned finds the ends, or the whole grid, taken with the axes in another order. It opens the cells where each corridor
// would then lie. Dungeon Master needs no such probe: its letters show where the ends are, and probeWrongCell finds the rest.
func probeTurned(l *lab) Findings {
	if !l.problem.Flat() && l.problem.Letters.Start != "" {
		return nil
	}
	var corridors []*dungeon.Dungeon
	for _, axis := range l.axes() {
		corridors = append(corridors, straight(l.roomyCube(), l.point(3, 1, 5), geometry.Moves[2*axis], 2))
	}
	if !all(l.answers(corridors...), func(a dungeon.Answer) bool { return a != 2 && a != unknown }) {
		return nil
	}
	for _, m := range axisOrders[1:] {
		if !l.has(m) {
			continue
		}
		helped := slices.Clone(corridors)
		for i, d := range corridors {
			for cell := range geometry.OpenCells(d) {
				helped[i] = opened(helped[i], mixUp(m).of(cell))
			}
		}
		if l.allRight(helped...) {
			return found("turned", mistake.Coordinate, "it is wrong on straight corridors, and right once each cell at (level, row, column) also has the one at %s open", l.spellMixUp(m)).
				seeing("it takes (level, row, column) for "+l.spellMixUp(m), "read the coordinates in the statement's order, and index the grid in the same")
		}
	}
	return nil
}

// probeWrongMark puts E on the cell that a mistyped index would mark in place of its neighbour.
// The control is the same corridor, shifted so that the mark falls on rock.
func probeWrongMark(l *lab) Findings {
	roomyCube := l.roomyCube()
	corridors := func(order [3]int, second int) (file []*dungeon.Dungeon) {
		for _, before := range []int{2, 4} {
			last, exit := l.inOrder(order, before, second, 6), l.inOrder(order, 3, second, 6)
			first := l.inOrder(order, before, second, 7)
			if l.problem.Flat() {
				first = l.inOrder(order, 2*before-3, second, 0)
			}
			file = append(file, carve(roomyCube, last, exit), carve(roomyCube, first, last, exit))
		}
		return file
	}
	byOrder := answersBy(l, l.axisOrders(), func(order [3]int) []*dungeon.Dungeon { return corridors(order, 3) })
	for _, order := range l.axisOrders() {
		for steps, marked := range []string{"S", "a cell that it visits"} {
			got := byOrder[order]
			isWrong := got[steps] != dungeon.Answer(steps+1) && got[steps] != unknown
			fromBothSides := got[steps] == got[steps+2]
			if !isWrong || !fromBothSides || !l.allRight(slices.Concat(corridors(order, 1), corridors(order, 5))...) {
				continue
			}
			return found("wrong-mark", mistake.Coordinate,
				"with %s at (level, row, column), it mistakes the cell at %s: with E there it gives %s, and it is right on the same corridor elsewhere",
				marked, l.spellMixUp(typo(order)), l.spell(got[steps])).or(mistake.Marks).saying("it marks the wrong cell")
		}
	}
	return nil
}

// probeWrongEnd finds out where the program takes S and E to be. Without rock, an answer is the distance between them.
func probeWrongEnd(l *lab) Findings {
	var places []dungeon.Point
	room := geometry.Hollow(l.cube(emptySide))
	for p := range geometry.Cells(room.Size()) {
		onFace := slices.ContainsFunc(l.faces(), func(f face) bool { return f.holds(room.Size(), p) })
		if differ := p.Level != p.Row && p.Row != p.Col && p.Col != p.Level; differ && !onFace {
			places = append(places, p)
		}
		room.Set(p, !onFace || !l.problem.Border)
	}
	var file []*dungeon.Dungeon
	for i, start := range places {
		file = append(file, room.Dungeon(start, places[(5*i+7)%len(places)]))
	}
	got := l.answers(file...)
	// A start that was never given its distance shifts every answer alike.
	fits := func(start, exit mixUp) (most int) {
		counts := map[int]int{}
		for i, d := range file {
			if shift := int(got[i]) - start.of(d.Start()).Distance(exit.of(d.Exit())); got[i] >= 0 {
				counts[shift]++
				most = max(most, counts[shift])
			}
		}
		return most
	}
	right := mixUp{0, 1, 2}
	end, best, most := "", right, max(len(file)*3/4, fits(right, right))
	for p := range geometry.Cells(geometry.Cube(lastIndex + 1)) {
		m := mixUp(geometry.Coords(p))
		if !l.has(m) {
			continue
		}
		if n := fits(m, right); n > most {
			end, best, most = "S", m, n
		}
		if n := fits(right, m); n > most {
			end, best, most = "E", m, n
		}
	}
	if end == "" {
		return nil
	}
	if slices.Contains(axisOrders, [3]int(best)) { // reordering either end gives the same distances
		return found("wrong-start", mistake.Coordinate,
			"it measures as if the coordinates of S or of E were in another order, such as %s: that fits its answers on %d of %d empty dungeons",
			l.spellMixUp(best), most, len(file)).saying("two coordinates of S or of E are swapped")
	}
	return found("wrong-"+map[string]string{"S": "start", "E": "exit"}[end], mistake.Coordinate,
		"when %s is at (level, row, column), it measures as if %[1]s were at %s: that fits its answers on %d of %d empty dungeons",
		end, l.spellMixUp(best), most, len(file)).or(mistake.UnsavedCoordinate).
		saying(fmt.Sprintf("it takes %s to be at %s", end, l.spellMixUp(best))).advising("keep all the coordinates of " + end + " when it is read, and use each in its own place")
}

// probeWrongCell runs corridors along each axis, on which the other two coordinates differ. If those
// fail, it opens the cells that a mistyped index would test, and then makes the two coordinates equal.
func probeWrongCell(l *lab) Findings {
	if l.problem.Flat() {
		return nil
	}
	corridors := func(order [3]int, places ...[2]int) (file []*dungeon.Dungeon) {
		for _, p := range places {
			file = append(file, straight(l.roomyCube(), l.inOrder(order, p[0], p[1], 2), l.inOrder(order, 0, 0, 1), 2))
		}
		return file
	}
	unequal, equal := [][2]int{{5, 1}, {5, 7}}, [][2]int{{1, 1}, {5, 5}, {7, 7}}
	got := answersBy(l, axisOrders, func(order [3]int) []*dungeon.Dungeon { return corridors(order, unequal...) })
	failing := where(axisOrders, func(order [3]int) bool {
		return all(got[order], func(a dungeon.Answer) bool { return a != 2 && a != unknown })
	})
	failing = where(failing, func(order [3]int) bool { return l.allRight(corridors(order, equal...)...) })
	for _, order := range failing {
		swap := typo(order)
		swap[order[1]] = order[0]
		for _, m := range []mixUp{typo(order), swap} {
			helped := corridors(order, unequal...)
			for i, d := range helped {
				helped[i] = opened(d, m.of(d.Start().Add(l.inOrder(order, 0, 0, 1))), m.of(d.Exit()))
			}
			if l.allRight(helped...) {
				return found("wrong-cell", mistake.Coordinate, "it enters the cell at (level, row, column) only if the one at %s is open", l.spellMixUp(m)).saying("it tests the wrong cell before a move")
			}
		}
	}
	if len(failing) == 0 {
		return nil
	}
	a, b := axisNames[failing[0][0]], axisNames[failing[0][1]]
	return found("mixed-indices", mistake.Coordinate,
		"it is right on straight corridors whose %s equals their %s, and wrong on the same corridors where the two differ", a, b).
		saying(fmt.Sprintf("it mixes up the %s and the %s", a, b))
}
