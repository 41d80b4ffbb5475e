package bugs

import (
	"container/heap"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// An entry takes 8 bytes, because the cost bugs queue millions.
type entry struct {
	minutes         int32
	level, row, col uint8
	side            mark
}

// A coordinate must fit in an entry.
const _ = uint8(dungeon.MaxSide - 1)

func (e entry) point() dungeon.Point {
	return dungeon.Point{Level: int(e.level), Row: int(e.row), Col: int(e.col)}
}

// A queue is first in, first out, unless its quirks make it a stack or a heap.
type queue struct {
	quirks
	exit dungeon.Point // for the priority
	room int           // the length at which the search stops

	buffer       []entry // circular; head stays 0 in a stack or a heap
	head, length int
	pushes       int
}

func (q *queue) clear() { q.head, q.length, q.pushes = 0, 0, 0 }

func (q *queue) push(at dungeon.Point, minutes int, side mark) {
	if q.length == len(q.buffer) {
		q.grow()
	}
	q.pushes++
	e := entry{int32(minutes), uint8(at.Level), uint8(at.Row), uint8(at.Col), side}
	if q.priority != nil {
		heap.Push(byPriority{q}, e)
		return
	}
	tail := q.head + q.length
	if tail >= len(q.buffer) {
		tail -= len(q.buffer)
	}
	q.buffer[tail] = e
	q.length++
	// When a ring fills, its tail meets its head and it looks empty.
	if q.length == q.ringSlots {
		q.length = 0
	}
}

// grow quadruples the buffer, up to what the search can fill.
func (q *queue) grow() {
	const spare = 64 // more than one cell can push
	buffer := make([]entry, min(4*q.length, max(q.room, q.length))+spare)
	copy(buffer[copy(buffer, q.buffer[q.head:]):], q.buffer[:q.head])
	q.buffer, q.head = buffer, 0
}

func (q *queue) pop() (at dungeon.Point, minutes int, side mark) {
	var e entry
	switch {
	case q.priority != nil:
		e = heap.Pop(byPriority{q}).(entry)
	case q.stack:
		q.length--
		e = q.buffer[q.length]
	default:
		e = q.buffer[q.head]
		q.length--
		if q.head++; q.head == len(q.buffer) {
			q.head = 0
		}
	}
	return e.point(), int(e.minutes), e.side
}

// byPriority is a queue as a [heap.Interface].
type byPriority struct{ *queue }

func (h byPriority) rank(i int) int {
	return h.priority(int(h.buffer[i].minutes), h.buffer[i].point().Distance(h.exit))
}

func (h byPriority) Len() int           { return h.length }
func (h byPriority) Less(i, j int) bool { return h.rank(i) < h.rank(j) }
func (h byPriority) Swap(i, j int)      { h.buffer[i], h.buffer[j] = h.buffer[j], h.buffer[i] }
func (h byPriority) Push(e any)         { h.buffer[h.length] = e.(entry); h.length++ }
func (h byPriority) Pop() any           { h.length--; return h.buffer[h.length] }
