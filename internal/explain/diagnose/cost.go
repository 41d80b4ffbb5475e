package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

const endlessCause = "the search never ends"

// cost tells apart a search that never ends, one that visits cells too often,
// and one in which each visit is dear.
func (l *lab) cost() bool {
	const tinyCells = 12
	file, open := l.test.Dungeons, 0
	for _, d := range file {
		open += geometry.CountOpen(d)
	}
	if geometry.TotalCells(file) <= tinyCells*len(file) {
		return len(file) == 1 && l.endless(file[0])
	}
	return l.run.Verdict != verdict.OLE && (l.revisits(open) || l.quadratic(open))
}

func (l *lab) endless(d *dungeon.Dungeon) bool {
	near := openNeighbour(d)
	return l.test.Answers[0] == dungeon.Trapped && near != d.Exit() && l.passes(geometry.WithEnds(d, d.Start(), near)) &&
		l.conclude("endless-search", endlessCause,
			"it runs away on a trapped dungeon of %d cells, but not once E is within reach: "+
				"visited cells are not marked, or the marks are not checked", d.Size().Cells())
}

// revisits uses a corridor, which offers one route: if that is far cheaper cell for
// cell, the cost is in the routes.
func (l *lab) revisits(open int) bool {
	length := min(longestCorridor(dungeon.JudgeSide), 4*open)
	slack := min(0.5, float64(length)/float64(open)/8)
	// As many dungeons as in the test, or a fixed cost for each would pass for revisits.
	pad := corridor(dungeon.JudgeSide, 1)
	control := append(slices.Repeat([]*dungeon.Dungeon{pad}, len(l.test.Dungeons)-1), corridor(dungeon.JudgeSide, length))
	return isRight(l.try(verdict.NewTest(control...), slack)) &&
		l.conclude("revisits", "cells are searched many times",
			"%s open cells with many routes are too much for it, but a single corridor of %s is easy: it goes over cells "+
				"again and again, as when they are marked on leaving the queue, or by DFS", comma(open), comma(length))
}

// quadratic cuts a corridor that is too dear into pieces, which hold as many cells in all.
func (l *lab) quadratic(open int) bool {
	const pieces = 32
	length := min(longestCorridor(dungeon.JudgeSide), 2*open)
	piece := corridor(dungeon.JudgeSide/3, length/pieces) // a thirty-second of the longest still fits
	return l.try(verdict.NewTest(corridor(dungeon.JudgeSide, length)), 0.5).Verdict == verdict.TLE &&
		isRight(l.try(verdict.NewTest(slices.Repeat([]*dungeon.Dungeon{piece}, pieces)...), 0.3)) &&
		l.conclude("quadratic", "each step costs more than the last",
			"one corridor of %s cells is slow, but %d of %s together are much quicker: each step costs more than the last, as when "+
				"visited cells are kept in a list, or the grid or the route is gone over every minute", comma(length), pieces, comma(length/pieces))
}

// openNeighbour returns a cell that S can move to, or E if there is none.
func openNeighbour(d *dungeon.Dungeon) dungeon.Point {
	for _, move := range geometry.Moves {
		if p := d.Start().Add(move); d.Open(p) {
			return p
		}
	}
	return d.Exit()
}
