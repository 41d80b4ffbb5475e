package diagnose

import (
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/reshape"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// cost tells a search that never ends from one that visits cells too often.
func (l *lab) cost() bool {
	const tinyCells = 12
	cells, open := reshape.TotalCells(l.test.Dungeons), 0
	for _, d := range l.test.Dungeons {
		open += reshape.CountOpen(d)
	}
	if cells == 2 {
		return false // it fails on everything, which says nothing about the search
	}
	if cells <= tinyCells && open > 2 && l.test.Answers[0] == dungeon.Trapped && l.run.Verdict != verdict.OLE {
		return l.passes(reshape.WithEnds(l.test.Dungeons[0], l.test.Dungeons[0].Start(), openNeighbour(l.test.Dungeons[0]))) &&
			l.conclude("endless-search", "the search never ends when trapped",
				"it runs away on a trapped dungeon of %d cells, but not once E is within reach: visited cells are not marked, or the marks are not checked", cells)
	}

	// A corridor offers one route. If a far longer one is cheap, the cost is in the routes.
	corridor := generate(1, gen.Options{Families: []string{"serpentine"}, Size: reshape.Cube(dungeon.JudgeSide)})[0]
	if length := reshape.CountOpen(corridor); cells > tinyCells && 2*open <= length && isRight(l.try(verdict.NewTest(corridor), 0.5)) {
		return l.conclude("revisits", "cells are searched many times",
			"%d open cells with many routes are too much for it, but a single corridor of %d is easy: "+
				"it searches cells again and again, as when they are marked on leaving the queue, or by DFS", open, length)
	}
	return false
}

// openNeighbour returns a cell that S can move to, or E if there is none.
func openNeighbour(d *dungeon.Dungeon) dungeon.Point {
	for _, move := range reshape.Moves {
		if p := d.Start().Add(move); d.Open(p) {
			return p
		}
	}
	return d.Exit()
}
