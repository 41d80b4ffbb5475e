package diagnose

import (
	"fmt"
	"slices"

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

func (m mixUp) String() string {
	names := append(axisNames[:], "0", "last")
	return fmt.Sprintf("(%s, %s, %s)", names[m[0]], names[m[1]], names[m[2]])
}

// axisOrders lists the ways to pick a first, second and third axis.
var axisOrders = [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// typo is the mix-up that has the second axis of an order in the place of the first.
func typo(order [3]int) mixUp {
	m := mixUp{0, 1, 2}
	m[order[0]] = order[1]
	return m
}

// inOrder returns the point with these coordinates on the first, second and third axis.
func inOrder(order [3]int, first, second, third int) dungeon.Point {
	var coords [3]int
	coords[order[0]], coords[order[1]], coords[order[2]] = first, second, third
	return geometry.PointOf(coords)
}

// probeWrongMark puts E on the cell that a mistyped index would mark in place of its neighbour.
// The control is the same corridor, shifted so that the mark falls on rock.
func probeWrongMark(l *lab) Findings {
	const perOrder = 4
	corridors := func(order [3]int, second int) (file []*dungeon.Dungeon) {
		for _, before := range []int{2, 4} {
			last, exit := inOrder(order, before, second, 6), inOrder(order, 3, second, 6)
			file = append(file, carve(roomyCube, last, exit), carve(roomyCube, inOrder(order, before, second, 7), last, exit))
		}
		return file
	}
	var file []*dungeon.Dungeon
	for _, order := range axisOrders {
		file = append(file, corridors(order, 3)...)
	}
	got := l.answers(file...)
	for i, order := range axisOrders {
		for steps, marked := range []string{"S", "a cell that it visits"} {
			first := i*perOrder + steps
			isWrong := got[first] != dungeon.Answer(steps+1) && got[first] != unknown
			fromBothSides := got[first] == got[first+2]
			if !isWrong || !fromBothSides || !l.allRight(slices.Concat(corridors(order, 1), corridors(order, 5))...) {
				continue
			}
			return found("wrong-mark", mistake.Coordinate,
				"with %s at (level, row, column), it mistakes the cell at %v: with E there it gives %s, and it is right on the same corridor elsewhere",
				marked, typo(order), spell(got[first])).or(mistake.Marks).saying("it marks the wrong cell")
		}
	}
	return nil
}

// probeWrongEnd finds out where the program takes S and E to be. Without rock, an answer is the distance between them.
func probeWrongEnd(l *lab) Findings {
	var places []dungeon.Point
	for p := range geometry.Cells(geometry.Cube(emptySide - 1)) {
		if p.Level != p.Row && p.Row != p.Col && p.Col != p.Level && min(p.Level, p.Row, p.Col) > 0 {
			places = append(places, p)
		}
	}
	var file []*dungeon.Dungeon
	for i, start := range places {
		file = append(file, geometry.Hollow(geometry.Cube(emptySide)).Dungeon(start, places[(5*i+7)%len(places)]))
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
			"it measures as if the coordinates of S or of E were in another order, such as %v: that fits its answers on %d of %d empty dungeons",
			best, most, len(file)).saying("two coordinates of S or of E are swapped")
	}
	return found("wrong-"+map[string]string{"S": "start", "E": "exit"}[end], mistake.Coordinate,
		"when %s is at (level, row, column), it measures as if %[1]s were at %v: that fits its answers on %d of %d empty dungeons",
		end, best, most, len(file)).saying("it takes " + end + " to be in another cell")
}

// probeWrongCell runs corridors along each axis, on which the other two coordinates differ. If those
// fail, it opens the cells that a mistyped index would test, and then makes the two coordinates equal.
func probeWrongCell(l *lab) Findings {
	corridors := func(order [3]int, places ...[2]int) (file []*dungeon.Dungeon) {
		for _, p := range places {
			file = append(file, straight(roomyCube, inOrder(order, p[0], p[1], 2), inOrder(order, 0, 0, 1), 2))
		}
		return file
	}
	unequal, equal := [][2]int{{5, 1}, {5, 7}}, [][2]int{{1, 1}, {5, 5}, {7, 7}}
	var file []*dungeon.Dungeon
	for _, order := range axisOrders {
		file = append(file, corridors(order, unequal...)...)
	}
	got := slices.Collect(slices.Chunk(l.answers(file...), len(unequal)))
	failing := where(axisOrders, func(order [3]int) bool {
		return all(got[slices.Index(axisOrders, order)], func(a dungeon.Answer) bool { return a != 2 && a != unknown })
	})
	failing = where(failing, func(order [3]int) bool { return l.allRight(corridors(order, equal...)...) })
	for _, order := range failing {
		swap := typo(order)
		swap[order[1]] = order[0]
		for _, m := range []mixUp{typo(order), swap} {
			helped := corridors(order, unequal...)
			for i, d := range helped {
				helped[i] = opened(d, m.of(d.Start().Add(inOrder(order, 0, 0, 1))), m.of(d.Exit()))
			}
			if l.allRight(helped...) {
				return found("wrong-cell", mistake.Coordinate, "it enters the cell at (level, row, column) only if the one at %v is open", m).saying("it tests the wrong cell before a move")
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
