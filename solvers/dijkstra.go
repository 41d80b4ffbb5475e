package solvers

import (
	"math"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

type dijkstraSearch struct {
	best []int32
	heap heapOfCells
}

var dijkstraSearches = sync.Pool{New: func() any { return new(dijkstraSearch) }}

// Dijkstra settles cells in order of distance with a binary heap, as if moves
// could cost different times. It takes O(cells log cells) time.
func Dijkstra(d *dungeon.Dungeon) dungeon.Answer {
	s := dijkstraSearches.Get().(*dijkstraSearch)
	defer dijkstraSearches.Put(s)

	size := d.Size()
	s.best = resize(s.best, size.Cells())
	for i := range s.best {
		s.best[i] = math.MaxInt32
	}
	s.best[size.Index(d.Start())] = 0
	s.heap = append(s.heap[:0], heapEntry{0, int32(size.Index(d.Start()))})

	for len(s.heap) > 0 {
		nearest := s.heap.pop()
		p := size.Point(int(nearest.cell))
		if p == d.Exit() {
			return dungeon.Answer(nearest.minutes)
		}
		for _, coordinate := range [3]*int{&p.Level, &p.Row, &p.Col} {
			for _, change := range [2]int{-1, 1} {
				*coordinate += change
				if cell := size.Index(p); d.Open(p) && nearest.minutes+1 < s.best[cell] {
					s.best[cell] = nearest.minutes + 1
					s.heap.push(heapEntry{nearest.minutes + 1, int32(cell)})
				}
				*coordinate -= change
			}
		}
	}
	return dungeon.Trapped
}

type heapEntry struct{ minutes, cell int32 }

// heapOfCells is a min-heap on minutes. container/heap would allocate on every push.
type heapOfCells []heapEntry

func (h *heapOfCells) push(entry heapEntry) {
	*h = append(*h, entry)
	items := *h
	for i := len(items) - 1; i > 0 && items[i].minutes < items[(i-1)/2].minutes; i = (i - 1) / 2 {
		items[i], items[(i-1)/2] = items[(i-1)/2], items[i]
	}
}

func (h *heapOfCells) pop() heapEntry {
	top, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	for items, parent := *h, 0; ; {
		child := 2*parent + 1
		if child+1 < last && items[child+1].minutes < items[child].minutes {
			child++
		}
		if child >= last || items[parent].minutes <= items[child].minutes {
			return top
		}
		items[parent], items[child] = items[child], items[parent]
		parent = child
	}
}
