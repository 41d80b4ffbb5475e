package solvers

import (
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// A side is one of the two searches that grow toward each other.
type side struct {
	mark     uint8
	frontier []dungeon.Point
}

type meeting struct {
	owner               []uint8 // the mark of the side that reached each cell, or 0
	fromStart, fromExit side
	spare               []dungeon.Point
}

var meetings = sync.Pool{New: func() any { return &meeting{fromStart: side{mark: 1}, fromExit: side{mark: 2}} }}

// Bidirectional grows whole breadth-first layers from S and from E, always on the
// side with the smaller frontier, until they touch. It takes O(cells) time.
func Bidirectional(d *dungeon.Dungeon) dungeon.Answer {
	m := meetings.Get().(*meeting)
	defer meetings.Put(m)

	size := d.Size()
	m.owner = resize(m.owner, size.Cells())
	clear(m.owner)
	near, far := &m.fromStart, &m.fromExit
	near.frontier, m.owner[size.Index(d.Start())] = append(near.frontier[:0], d.Start()), near.mark
	far.frontier, m.owner[size.Index(d.Exit())] = append(far.frontier[:0], d.Exit()), far.mark

	// Until the sides touch, the answer exceeds the number of layers grown,
	// so the first touch gives it exactly.
	for layers := dungeon.Answer(1); len(near.frontier) > 0; layers++ {
		if len(far.frontier) < len(near.frontier) {
			near, far = far, near
		}
		if m.grow(d, near) {
			return layers
		}
	}
	return dungeon.Trapped
}

// grow adds a layer to s and reports whether it touched the other side.
func (m *meeting) grow(d *dungeon.Dungeon, s *side) bool {
	m.spare = m.spare[:0]
	for _, p := range s.frontier {
		for _, q := range [6]dungeon.Point{
			{Level: p.Level - 1, Row: p.Row, Col: p.Col},
			{Level: p.Level + 1, Row: p.Row, Col: p.Col},
			{Level: p.Level, Row: p.Row - 1, Col: p.Col},
			{Level: p.Level, Row: p.Row + 1, Col: p.Col},
			{Level: p.Level, Row: p.Row, Col: p.Col - 1},
			{Level: p.Level, Row: p.Row, Col: p.Col + 1},
		} {
			if !d.Open(q) {
				continue
			}
			if owner := &m.owner[d.Size().Index(q)]; *owner == 0 {
				*owner = s.mark
				m.spare = append(m.spare, q)
			} else if *owner != s.mark {
				return true
			}
		}
	}
	s.frontier, m.spare = m.spare, s.frontier
	return false
}
