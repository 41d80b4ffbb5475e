package diagnose

import (
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A mixUp is an index such as [level][row][row]. It gives the axis that stands in each place, or noAxis for 0.
type mixUp [3]int

const noAxis = 3

func (m mixUp) of(p dungeon.Point) dungeon.Point {
	from := [...]int{p.Level, p.Row, p.Col, noAxis: 0}
	return point(from[m[0]], from[m[1]], from[m[2]])
}

func (m mixUp) String() string {
	names := append(axisNames[:], "0")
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
func probeWrongMark(l *lab) []result.Note {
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
			if got[first] != got[first+2] || got[first] == dungeon.Answer(steps+1) || got[first] == unknown ||
				!l.allRight(slices.Concat(corridors(order, 1), corridors(order, 5))...) {
				continue
			}
			return guess(found("wrong-mark", "it marks the wrong cell",
				"with %s at (level, row, column), it mistakes the cell at %v: with E there it gives %s, and it is right on the same corridor elsewhere",
				marked, typo(order), spell(got[first])), "an index is mistyped where that cell is marked as visited, or given its distance")
		}
	}
	return nil
}

// probeWrongEnd finds out where the program takes S and E to be. Without rock, an answer is the distance between them.
func probeWrongEnd(l *lab) []result.Note {
	var places []dungeon.Point
	for p := range geometry.Cells(geometry.Cube(5)) {
		if p.Level != p.Row && p.Row != p.Col && p.Col != p.Level && min(p.Level, p.Row, p.Col) > 0 {
			places = append(places, p)
		}
	}
	var file []*dungeon.Dungeon
	for i, start := range places {
		file = append(file, geometry.Hollow(geometry.Cube(6)).Dungeon(start, places[(5*i+7)%len(places)]))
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
	for p := range geometry.Cells(geometry.Cube(noAxis + 1)) {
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
	return guess(found("wrong-"+map[string]string{"S": "start", "E": "exit"}[end], "it takes "+end+" to be elsewhere",
		"when %s is at (level, row, column), it measures as if %[1]s were at %v: that fits its answers on %d of %d empty dungeons",
		end, best, most, len(file)), "a coordinate of "+end+" is mistyped or left out where it is stored or used")
}

// probeWrongCell opens the cells that a mistyped index would test in place of those of a corridor.
func probeWrongCell(l *lab) []result.Note {
	var bare, helped []*dungeon.Dungeon
	for _, order := range axisOrders {
		for _, second := range []int{1, 7} {
			cells := []dungeon.Point{inOrder(order, 4, second, 2), inOrder(order, 4, second, 3), inOrder(order, 4, second, 4)}
			d := carve(roomyCube, cells...)
			bare, helped = append(bare, d), append(helped, opened(d, typo(order).of(cells[1]), typo(order).of(cells[2])))
		}
	}
	got := l.answers(bare...)
	for i, order := range axisOrders {
		if allAre(got[2*i:][:2], dungeon.Trapped) && l.allRight(helped[2*i:][:2]...) {
			return guess(found("wrong-cell", "it looks for rock in the wrong cell",
				"it enters the cell at (level, row, column) only if the one at %v is open", typo(order)),
				"an index is mistyped where the grid is stored, or where a cell is tested")
		}
	}
	return nil
}
