package solvers

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Bitset solves d by a breadth-first search that moves a word of cells at a time.
func Bitset(d *dungeon.Dungeon) dungeon.Answer {
	size := d.Size()
	row := size.RowWords()
	level := size.Rows * row
	locate := func(p dungeon.Point) (int, uint64) {
		return p.Level*level + p.Row*row + p.Col/64, 1 << (p.Col % 64)
	}
	type part struct {
		word  int
		cells uint64
	}
	unseen := slices.Clone(d.Bits())
	var frontier, next []part
	enter := func(inside bool, word int, cells uint64) {
		if inside && unseen[word]&cells != 0 {
			next = append(next, part{word, unseen[word] & cells})
			unseen[word] &^= cells
		}
	}
	startWord, startBit := locate(d.Start())
	exitWord, exitBit := locate(d.Exit())
	enter(true, startWord, startBit)
	for minutes := dungeon.Answer(1); len(next) > 0; minutes++ {
		frontier, next = next, frontier[:0]
		for _, p := range frontier {
			enter(true, p.word, p.cells<<1|p.cells>>1)
			enter(p.word%row > 0, p.word-1, p.cells<<63)
			enter(p.word%row < row-1, p.word+1, p.cells>>63)
			enter(p.word%level >= row, p.word-row, p.cells)
			enter(p.word%level < level-row, p.word+row, p.cells)
			enter(p.word >= level, p.word-level, p.cells)
			enter(p.word < len(unseen)-level, p.word+level, p.cells)
		}
		if unseen[exitWord]&exitBit == 0 {
			return minutes
		}
	}
	return dungeon.Trapped
}
