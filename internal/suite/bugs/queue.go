package bugs

import (
	"container/heap"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// An entry is compact because the cost bugs queue millions.
type entry struct {
	minutes, rank   int32
	level, row, col int16
	side            mark
}

// spareEntries saves growing a queue to millions of entries in every run.
var spareEntries = sync.Pool{New: func() any { return new(byRank) }}

// A queue is first in, first out, unless its quirks make it a stack, a ring or a heap.
type queue struct {
	quirks
	entries byRank
	head    int
	pushes  int
}

func (q *queue) clear() { q.entries, q.head, q.pushes = q.entries[:0], 0, 0 }

func (q *queue) length() int { return len(q.entries) - q.head }

func (q *queue) push(at dungeon.Point, minutes int, side mark, exit dungeon.Point) {
	e := entry{int32(minutes), 0, int16(at.Level), int16(at.Row), int16(at.Col), side}
	q.pushes++
	if q.priority != nil {
		e.rank = int32(q.priority(minutes, at.Distance(exit)))
		heap.Push(&q.entries, e)
		return
	}
	if q.head > len(q.entries)/2 && len(q.entries) == cap(q.entries) {
		q.entries, q.head = q.entries[:copy(q.entries, q.entries[q.head:])], 0
	}
	// When a ring fills, its tail meets its head and it looks empty.
	if q.entries = append(q.entries, e); q.length() == q.ringSlots {
		q.head = len(q.entries)
	}
}

func (q *queue) pop() (at dungeon.Point, minutes int, side mark) {
	var e entry
	switch {
	case q.priority != nil:
		e = heap.Pop(&q.entries).(entry)
	case q.stack:
		e = q.entries.removeLast()
	default:
		e = q.entries[q.head]
		q.head++
	}
	return dungeon.Point{Level: int(e.level), Row: int(e.row), Col: int(e.col)}, int(e.minutes), e.side
}

type byRank []entry

func (b byRank) Len() int           { return len(b) }
func (b byRank) Less(i, j int) bool { return b[i].rank < b[j].rank }
func (b byRank) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }
func (b *byRank) Push(e any)        { *b = append(*b, e.(entry)) }
func (b *byRank) Pop() any          { return b.removeLast() }

func (b *byRank) removeLast() entry {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
