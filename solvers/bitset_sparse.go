package solvers

// The sparse form of the bitset search: the frontier is a list of parts, each some
// cells of one word.
//
// The dungeon is copied into a shell of rock, so that no move needs a test for the
// border: a level of it above and below, a row after each level, and at least one
// bit after each row.

import (
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// A bitsetPart is some cells of one word. A frontier may hold several parts of the
// same word, but no cell twice.
type bitsetPart struct {
	cells uint64
	word  int
}

// bitsetFanOut is the most parts that one part leads to: one in its own word and
// one in each of the six words around.
const bitsetFanOut = 7

type bitsetSparse struct {
	unseen     []uint64 // open cells not yet reached
	row, level int      // strides, in words
	exit       bitsetPart
	// edges marks the cells that may have a neighbour in the next word of their row.
	edges uint64

	// parts has two halves, which take turns to hold the frontier.
	parts       []bitsetPart
	head, spare int // where the frontier's half and the other half begin
	count       int // parts in the frontier
	broad       int // the most parts that may be moved; any more could overflow a half
	minutes     int // distance of the frontier from S
}

// load starts a search of d, with S as the frontier.
func (s *bitsetSparse) load(d *dungeon.Dungeon, broad int) {
	size := d.Size()
	s.row = size.Cols/64 + 1
	s.level = (size.Rows + 1) * s.row
	s.unseen = resize(s.unseen, (size.Levels+2)*s.level)
	clear(s.unseen)
	open, words := d.Bits(), size.RowWords()
	for level := range size.Levels {
		from, to := open[level*size.Rows*words:][:size.Rows*words], s.unseen[(level+1)*s.level:]
		if words == s.row {
			copy(to, from)
			continue
		}
		for row := range size.Rows {
			copy(to[row*s.row:], from[row*words:][:words])
		}
	}
	s.exit = s.locate(d.Exit())
	s.edges = 0
	if s.row > 1 {
		s.edges = 1<<63 | 1
	}

	half := bitsetFanOut * broad
	s.parts = resize(s.parts, 2*half)
	s.head, s.spare, s.count, s.broad, s.minutes = 0, half, 0, broad, 0
	s.add(d.Start())
}

func (s *bitsetSparse) locate(p dungeon.Point) bitsetPart {
	return bitsetPart{1 << (p.Col & 63), (p.Level+1)*s.level + p.Row*s.row + p.Col>>6}
}

// markSeen keeps the search from entering p.
func (s *bitsetSparse) markSeen(p dungeon.Point) {
	part := s.locate(p)
	s.unseen[part.word] &^= part.cells
}

// add puts p in the frontier.
func (s *bitsetSparse) add(p dungeon.Point) {
	s.markSeen(p)
	s.parts[s.head+s.count] = s.locate(p)
	s.count++
}

func (s *bitsetSparse) frontier() []bitsetPart { return s.parts[s.head:][:s.count] }

func (s *bitsetSparse) escaped() bool { return s.unseen[s.exit.word]&s.exit.cells == 0 }

// bitsetWalk moves the frontier until it reaches E, dies out or has more than
// s.broad parts.
func bitsetWalk(s *bitsetSparse) {
	for s.count > 0 && s.count <= s.broad && !s.escaped() {
		if s.count > 1 || !s.runAlongRow(&s.parts[s.head]) {
			s.step()
		}
	}
}

// step moves the frontier by one minute.
func (s *bitsetSparse) step() {
	unseen, next, count := s.unseen, s.parts[s.spare:], 0
	enter := func(word int, cells uint64) {
		if cells &= unseen[word]; cells != 0 {
			unseen[word] ^= cells
			next[count] = bitsetPart{cells, word}
			count++
		}
	}
	for _, part := range s.frontier() {
		enter(part.word, part.cells<<1|part.cells>>1)
		enter(part.word-s.row, part.cells)
		enter(part.word+s.row, part.cells)
		enter(part.word-s.level, part.cells)
		enter(part.word+s.level, part.cells)
		if part.cells&s.edges != 0 {
			enter(part.word-1, part.cells<<63)
			enter(part.word+1, part.cells>>63)
		}
	}
	s.head, s.spare, s.count = s.spare, s.head, count
	s.minutes++
}

// runAlongRow moves a frontier of one part for as long as it cannot leave its word
// or have reached E, and reports whether it moved at all.
func (s *bitsetSparse) runAlongRow(part *bitsetPart) bool {
	word, cells := part.word, part.cells
	stops := s.edges | s.exit.cells |
		s.unseen[word-s.row] | s.unseen[word+s.row] | s.unseen[word-s.level] | s.unseen[word+s.level]
	if cells&stops != 0 {
		return false
	}
	unseen, minutes := s.unseen[word], s.minutes
	for steps := 0; cells != 0 && cells&stops == 0; steps++ {
		if steps == bitsetRunUp && cells&(cells-1) == 0 {
			var passed uint64
			cells, passed = bitsetLeap(cells, unseen&^stops)
			unseen, minutes = unseen^passed, minutes+bits.OnesCount64(passed)
		}
		cells = (cells<<1 | cells>>1) & unseen
		unseen ^= cells
		minutes++
	}
	s.unseen[word], s.minutes, part.cells = unseen, minutes, cells
	if cells == 0 {
		s.count = 0
	}
	return true
}

// bitsetRunUp is the steps along a row before a leap. Most runs in a maze are too short to repay one.
const bitsetRunUp = 5

// bitsetLeap takes a cell to the far end of the free cells beside it, which lie on one side only.
func bitsetLeap(cell, free uint64) (end, passed uint64) {
	up := free &^ (free + cell<<1)
	down := cell - 1<<bits.Len64(^free&(cell-1))
	return cell + up>>1 - down, up | down
}
