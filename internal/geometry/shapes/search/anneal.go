package main

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// Cells are numbered in a cube of 32 a side, which leaves a border of rock around any
// size up to the judge's, so that no step needs a bounds check.
const (
	paddedSide  = dungeon.JudgeSide + 2
	paddedCells = paddedSide * paddedSide * paddedSide
)

// steps holds the six moves; steps[i^1] undoes steps[i].
var steps = [6]int{1, -1, paddedSide, -paddedSide, paddedSide * paddedSide, -paddedSide * paddedSide}

func cellAt(p dungeon.Point) int {
	return ((p.Level+1)*paddedSide+p.Row+1)*paddedSide + p.Col + 1
}

func pointAt(cell int) dungeon.Point {
	return dungeon.Point{Level: cell/paddedSide/paddedSide - 1, Row: cell/paddedSide%paddedSide - 1, Col: cell%paddedSide - 1}
}

func cellsOf(size dungeon.Size) []int {
	cells := make([]int, size.Cells())
	for index := range cells {
		cells[index] = cellAt(size.Point(index))
	}
	return cells
}

// rng is a xorshift generator. With integer odds, it makes a search repeat exactly
// on every machine and Go release.
type rng uint64

func newRNG(seed uint64) rng { return rng(seed*0x9e3779b97f4a7c15 | 1) }

func (d *rng) below(n int) int {
	*d ^= *d << 13
	*d ^= *d >> 7
	*d ^= *d << 17
	return int(uint64(*d) >> 32 * uint64(n) >> 32)
}

// accepts is the Metropolis rule: each unit of loss passes with the given odds in 1,000.
func (d *rng) accepts(loss, odds int) bool {
	for range loss {
		if d.below(1000) >= odds {
			return false
		}
	}
	return true
}

// A schedule is a setting that moves evenly from its first value to its last during a search.
type schedule struct{ first, last int }

func (r schedule) at(sweep, sweeps int) int { return r.first + (r.last-r.first)*sweep/sweeps }
