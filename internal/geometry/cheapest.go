package geometry

import (
	"container/heap"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Cheapest returns a path from one cell to another, both included, whose cells cost least in all,
// and of those a shortest. It may cross rock. No cost may be negative.
func Cheapest(size dungeon.Size, from, to dungeon.Point, cost func(dungeon.Point) int) []dungeon.Point {
	// A cell costs the same from every side, so the first way into it is the best.
	before := slices.Repeat([]int32{-1}, size.Cells())
	before[size.Index(from)] = int32(size.Index(from))
	waiting := &arrivals{{cell: from}}
	for before[size.Index(to)] < 0 {
		here := heap.Pop(waiting).(arrival)
		for _, move := range Moves {
			if next := here.cell.Add(move); size.Contains(next) && before[size.Index(next)] < 0 {
				before[size.Index(next)] = int32(size.Index(here.cell))
				heap.Push(waiting, arrival{next, here.cost + int64(cost(next)), here.moves + 1})
			}
		}
	}
	path := []dungeon.Point{to}
	for cell := to; cell != from; path = append(path, cell) {
		cell = size.Point(int(before[size.Index(cell)]))
	}
	slices.Reverse(path)
	return path
}

type arrival struct {
	cell  dungeon.Point
	cost  int64
	moves int
}

// arrivals is a [heap.Interface], the cheapest first.
type arrivals []arrival

func (a arrivals) Len() int      { return len(a) }
func (a arrivals) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *arrivals) Push(x any)   { *a = append(*a, x.(arrival)) }

func (a arrivals) Less(i, j int) bool {
	return a[i].cost < a[j].cost || a[i].cost == a[j].cost && a[i].moves < a[j].moves
}

func (a *arrivals) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
