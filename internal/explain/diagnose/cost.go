package diagnose

import (
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const endlessCause = "the search never ends"

// probeCost tells apart a search that never ends, one that visits cells too often,
// and one in which each visit is slow.
func probeCost(l *lab) []result.Note {
	const tinyCells = 12
	file := l.test.Dungeons
	switch tiny := geometry.TotalCells(file) <= tinyCells*len(file); {
	case l.run.Verdict.IsCost() && tiny && len(file) == 1:
		return probeEndless(l)
	case l.run.Verdict.IsCost() && !tiny && l.run.Verdict != verdict.OLE:
		return l.first(probeRevisits, probeQuadratic)
	}
	return nil
}

func (l *lab) openCells() (open int) {
	for _, d := range l.test.Dungeons {
		open += geometry.CountOpen(d)
	}
	return open
}

func probeEndless(l *lab) []result.Note {
	d := l.test.Dungeons[0]
	near := openNeighbour(d)
	if l.test.Answers[0] == dungeon.Trapped && near != d.Exit() && l.passes(geometry.WithEnds(d, d.Start(), near)) {
		return found("endless-search", endlessCause,
			"it runs away on a trapped dungeon of %d cells, but not once E is within reach: "+
				"visited cells are not marked, or the marks are not checked", d.Size().Cells())
	}
	return nil
}

// probeRevisits uses a corridor, which offers one route: if that is far cheaper cell for
// cell, the cost is in the routes.
func probeRevisits(l *lab) []result.Note {
	length := min(longestCorridor(dungeon.JudgeSide), 4*l.openCells())
	slack := min(0.5, float64(length)/float64(l.openCells())/8)
	// As many dungeons as in the test, or a fixed cost for each would pass for revisits.
	pad := corridor(dungeon.JudgeSide, 1)
	control := append(slices.Repeat([]*dungeon.Dungeon{pad}, len(l.test.Dungeons)-1), corridor(dungeon.JudgeSide, length))
	if isRight(l.try(verdict.NewTest(control...), slack)) {
		return found("revisits", "cells are searched many times",
			"%s open cells with many routes are too much for it, but a single corridor of %s is easy: it goes over cells "+
				"again and again, as when they are marked on leaving the queue, or by DFS", comma(l.openCells()), comma(length))
	}
	return nil
}

// probeQuadratic cuts a corridor that is too slow into pieces, which hold as many cells in all.
func probeQuadratic(l *lab) []result.Note {
	const pieces = 32
	length := min(longestCorridor(dungeon.JudgeSide), 2*l.openCells())
	piece := corridor(dungeon.JudgeSide/3, length/pieces) // a thirty-second of the longest still fits
	if l.try(verdict.NewTest(corridor(dungeon.JudgeSide, length)), 0.5).Verdict == verdict.TLE &&
		isRight(l.try(verdict.NewTest(slices.Repeat([]*dungeon.Dungeon{piece}, pieces)...), 0.3)) {
		return found("quadratic", "each step costs more than the last",
			"one corridor of %s cells is slow, but %d of %s together are much quicker: each step costs more than the last, as when "+
				"visited cells are kept in a list, or the grid or the route is gone over every minute", comma(length), pieces, comma(length/pieces))
	}
	return nil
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
