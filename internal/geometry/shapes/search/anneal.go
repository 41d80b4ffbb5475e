package main

import "github.com/dungeonfuzz/dungeonfuzz/dungeon"

// Cells are numbered in a cube of 32 a side, which leaves a rim of rock around any
// size up to the judge's, so that no step needs a bounds check.
const (
	rimmedSide  = dungeon.JudgeSide + 2
	rimmedCells = rimmedSide * rimmedSide * rimmedSide
)

// steps holds the six moves; steps[i^1] undoes steps[i].
var steps = [6]int{1, -1, rimmedSide, -rimmedSide, rimmedSide * rimmedSide, -rimmedSide * rimmedSide}

func cellAt(p dungeon.Point) int {
	return ((p.Level+1)*rimmedSide+p.Row+1)*rimmedSide + p.Col + 1
}

func pointAt(cell int) dungeon.Point {
	return dungeon.Point{Level: cell/rimmedSide/rimmedSide - 1, Row: cell/rimmedSide%rimmedSide - 1, Col: cell%rimmedSide - 1}
}

func cellsOf(size dungeon.Size) []int {
	cells := make([]int, size.Cells())
	for index := range cells {
		cells[index] = cellAt(size.Point(index))
	}
	return cells
}

// dice is a xorshift generator. With integer odds, it makes a search repeat exactly
// on every machine and Go release.
type dice uint64

func newDice(seed uint64) dice { return dice(seed*0x9e3779b97f4a7c15 | 1) }

func (d *dice) below(n int) int {
	*d ^= *d << 13
	*d ^= *d >> 7
	*d ^= *d << 17
	return int(uint64(*d) >> 32 * uint64(n) >> 32)
}

// accepts is the Metropolis rule: each unit of loss passes with the given odds in 1,000.
func (d *dice) accepts(loss, odds int) bool {
	for range loss {
		if d.below(1000) >= odds {
			return false
		}
	}
	return true
}

// A ramp is a setting that moves evenly from its first value to its last during a search.
type ramp struct{ first, last int }

func (r ramp) at(sweep, sweeps int) int { return r.first + (r.last-r.first)*sweep/sweeps }
