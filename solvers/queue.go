package solvers

import (
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// queueSearch works on a flat copy of the grid inside a shell of rock,
// so that a move is an addition and needs no bounds check.
type queueSearch struct {
	unvisited   []bool
	layer, next []int32
}

var queueSearches = sync.Pool{New: func() any { return new(queueSearch) }}

// Queue is breadth-first search with a first-in, first-out queue. It takes O(cells) time.
func Queue(d *dungeon.Dungeon) dungeon.Answer {
	s := queueSearches.Get().(*queueSearch)
	defer queueSearches.Put(s)

	size := d.Size()
	row := size.Cols + 2
	level := row * (size.Rows + 2)
	index := func(p dungeon.Point) int32 { return int32((p.Level+1)*level + (p.Row+1)*row + p.Col + 1) }

	cells := level * (size.Levels + 2)
	s.unvisited = resize(s.unvisited, cells)
	clear(s.unvisited)
	for l := range size.Levels {
		for r := range size.Rows {
			for c := range size.Cols {
				p := dungeon.Point{Level: l, Row: r, Col: c}
				s.unvisited[index(p)] = d.Open(p)
			}
		}
	}

	start, exit := index(d.Start()), index(d.Exit())
	moves := [6]int32{1, -1, int32(row), int32(-row), int32(level), int32(-level)}
	s.unvisited[start] = false
	s.layer = append(s.layer[:0], start)
	for minutes := dungeon.Answer(1); len(s.layer) > 0; minutes++ {
		s.next = s.next[:0]
		for _, cell := range s.layer {
			for _, move := range moves {
				if s.unvisited[cell+move] {
					s.unvisited[cell+move] = false
					s.next = append(s.next, cell+move)
				}
			}
		}
		if !s.unvisited[exit] {
			return minutes
		}
		s.layer, s.next = s.next, s.layer
	}
	return dungeon.Trapped
}
