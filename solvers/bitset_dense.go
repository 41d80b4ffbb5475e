package solvers

// The dense form of the bitset search: the frontier is a plane of bits, and a minute
// is one sweep of
//
//	next = (frontier moved each of six ways) & unseen;  unseen &^= next
//
// Colour the cells like a chessboard, by the parity of level+row+column. Every move
// changes colour, so a frontier is all of one colour and would leave every other bit
// of a plane idle. To use those bits the dungeon is folded like a sheet of paper,
// last level onto first (an odd number of levels gets one more, of rock):
//
//	levels 0 1 2 3 4 5   ->   folded level   0   1   2
//	                          holds          0   1   2   (the near half)
//	                          and            5   4   3   (the far half)
//
// Two cells that land on the same bit differ in colour, so there is one plane of unseen
// cells for each colour, half the size of the dungeon, and sweeps use the two in
// turn. Neighbours stay neighbours, with one exception: a move across the crease
// stays on the same bit. So the last folded level is its own next level.
//
// A plane is one little-endian string of bits. A row takes whole bytes and ends in at
// least one bit of rock; a level takes whole vectors and ends in at least one row of
// rock; and a margin of rock lies before and after the levels.

import (
	"encoding/binary"
	"math/bits"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// bitsetVector is the number of bytes in an AVX2 register.
const bitsetVector = 32

type bitsetDense struct {
	row, level int // strides, in bytes
	levels     int // after folding

	memory []byte
	// Both are indexed by colour. Folded level 0 starts one level into each plane.
	unseen, frontier [2][]byte
	// colour is that of the frontier. The other frontier plane holds the minute before.
	colour  int
	minutes int
	bands   [2][]bitsetBand // of each frontier, by level; only if banded
	banded  bool

	exitColour, exitBit int
}

// bitsetFoldedShape returns the bytes in a row and in a level of a plane, and its levels.
func bitsetFoldedShape(size dungeon.Size) (row, level, levels int) {
	row = size.Cols/8 + 1
	level = ((size.Rows+1)*row + bitsetVector - 1) &^ (bitsetVector - 1)
	return row, level, (size.Levels + 1) / 2
}

func bitsetColour(p dungeon.Point) int { return (p.Level + p.Row + p.Col) & 1 }

// takeFrom carries on the search of d from where the sparse form stopped.
func (s *bitsetDense) takeFrom(sparse *bitsetSparse, d *dungeon.Dungeon, banded bool) {
	s.row, s.level, s.levels = bitsetFoldedShape(d.Size())
	plane := (s.levels + 2) * s.level
	s.memory = resize(s.memory, 4*plane)
	clear(s.memory)
	for colour := range 2 {
		s.frontier[colour] = s.memory[colour*plane:][:plane]
		s.unseen[colour] = s.memory[(2+colour)*plane:][:plane]
	}
	s.fold(sparse, d.Size())

	s.minutes = sparse.minutes
	s.colour = (bitsetColour(d.Start()) + s.minutes) & 1
	s.exitColour, s.exitBit = bitsetColour(d.Exit()), s.bit(d.Exit())
	for _, part := range sparse.frontier() {
		level, word := part.word/sparse.level-1, part.word%sparse.level
		first := s.bit(dungeon.Point{Level: level, Row: word / sparse.row, Col: word % sparse.row * 64})
		at := s.frontier[s.colour][first/8:]
		binary.LittleEndian.PutUint64(at, binary.LittleEndian.Uint64(at)|part.cells)
	}
	if s.banded = banded; banded {
		s.findBands()
	}
}

// fold fills the unseen planes. The last word of a row may spill zeros into the rows
// after it, so rows are written in order.
func (s *bitsetDense) fold(sparse *bitsetSparse, size dungeon.Size) {
	words := size.Rows * sparse.row
	for level := range s.levels {
		// An extra level of rock, if one is needed, is found in the sparse form's shell.
		near := sparse.unseen[(level+1)*sparse.level:][:words]
		far := sparse.unseen[(2*s.levels-level)*sparse.level:][:words]
		at := (level + 1) * s.level
		bitsetFoldLevel(s.unseen[level&1][at:], s.unseen[level&1^1][at:], near, far, sparse.row, s.row)
	}
}

// bitsetFoldLevel deals the cells of two levels out to two planes. The first plane gets
// the colour of near's first cell.
func bitsetFoldLevel(first, second []byte, near, far []uint64, rowWords, rowBytes int) {
	squares, at, left := uint64(0x5555555555555555), 0, rowWords
	toNextRow := rowBytes - 8*rowWords
	far = far[:len(near)]
	for i, a := range near {
		swapped := (a ^ far[i]) & squares
		binary.LittleEndian.PutUint64(first[at:at+8], far[i]^swapped)
		binary.LittleEndian.PutUint64(second[at:at+8], a^swapped)
		at += 8
		if left--; left == 0 {
			squares, at, left = ^squares, at+toNextRow, rowWords
		}
	}
}

// bit returns the position of p in the planes of its colour.
func (s *bitsetDense) bit(p dungeon.Point) int {
	level := min(p.Level, 2*s.levels-1-p.Level)
	return 8*((level+1)*s.level+p.Row*s.row) + p.Col
}

// point is the inverse of bit.
func (s *bitsetDense) point(bit, colour int) dungeon.Point {
	level, inLevel := bit/(8*s.level)-1, bit%(8*s.level)
	p := dungeon.Point{Level: level, Row: inLevel / (8 * s.row), Col: inLevel % (8 * s.row)}
	if bitsetColour(p) != colour {
		p.Level = 2*s.levels - 1 - level
	}
	return p
}

// advance moves the frontier by the given minutes, or stops at E and reports true.
func (s *bitsetDense) advance(kernels *bitsetKernels, minutes int) bool {
	for range minutes {
		s.colour ^= 1
		s.minutes++
		if s.banded {
			s.sweepBands(kernels)
		} else {
			crease := s.levels * s.level
			kernels.sweep(s, s.level, crease-s.level, s.level)
			kernels.sweep(s, crease, s.level, 0)
		}
		if s.colour == s.exitColour && s.frontier[s.colour][s.exitBit>>3]>>(s.exitBit&7)&1 != 0 {
			return true
		}
	}
	return false
}

// broaderThan reports whether the frontier has more than the given number of cells.
func (s *bitsetDense) broaderThan(cells int) bool {
	for rest := s.frontier[s.colour][s.level:]; len(rest) > 8 && cells >= 0; rest = rest[8:] {
		cells -= bits.OnesCount64(binary.LittleEndian.Uint64(rest))
	}
	return cells < 0
}

// handTo lets the sparse form carry on. Only the last two frontiers are marked as seen
// there: they wall off all the cells that were reached before them.
func (s *bitsetDense) handTo(sparse *bitsetSparse) {
	sparse.minutes, sparse.count = s.minutes, 0
	s.eachInFrontier(s.colour^1, sparse.markSeen)
	s.eachInFrontier(s.colour, sparse.add)
}

func (s *bitsetDense) eachInFrontier(colour int, visit func(dungeon.Point)) {
	plane := s.frontier[colour]
	for rest := plane[s.level:]; len(rest) > 8; rest = rest[8:] {
		for cells := binary.LittleEndian.Uint64(rest); cells != 0; cells &= cells - 1 {
			visit(s.point(8*(len(plane)-len(rest))+bits.TrailingZeros64(cells), colour))
		}
	}
}

// bitsetSweep makes the frontier of s.colour from that of the other colour, and takes
// it out of the unseen cells, for n bytes from at. It cuts its slices to one length so
// that the compiler can drop their bounds checks.
func bitsetSweep(s *bitsetDense, at, n, toNextLevel int) {
	from, le := s.frontier[s.colour^1], binary.LittleEndian
	next, unseen := s.frontier[s.colour][at:][:n:n], s.unseen[s.colour][at:][:n:n]
	prevRow, nextRow := from[at-s.row:][:n:n], from[at+s.row:][:n:n]
	prevLevel, nextLevel := from[at-s.level:][:n:n], from[at+toNextLevel:][:n:n]
	nextWord := from[at+8:][:n:n]
	here, carry := le.Uint64(from[at:]), uint64(0)
	for i := 0; i < n-7; i += 8 {
		after := le.Uint64(nextWord[i : i+8])
		moved := here<<1 | carry | here>>1 | after<<63 |
			le.Uint64(prevRow[i:i+8]) | le.Uint64(nextRow[i:i+8]) |
			le.Uint64(prevLevel[i:i+8]) | le.Uint64(nextLevel[i:i+8])
		cells := le.Uint64(unseen[i : i+8])
		le.PutUint64(next[i:i+8], cells&moved)
		le.PutUint64(unseen[i:i+8], cells&^moved)
		here, carry = after, here>>63
	}
}
