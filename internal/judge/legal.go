package judge

// This file shrinks within the rules of a problem.

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// Minimize is [shrink.Minimize] for a problem: fails is asked only about legal files, and the result is one.
// The shrinker edits freely, and each of its candidates stands for the legal file that it is fitted to.
func Minimize(ctx context.Context, p *problem.Problem, file []*dungeon.Dungeon, fails func([]*dungeon.Dungeon) bool, opts shrink.Options) shrink.Result {
	opts.Batch = opts.Batch && p.MaxCases == problem.Unlimited
	if p.AllowsAnyDungeon() {
		return shrink.Minimize(ctx, file, fails, opts)
	}
	// Most candidates cost no run, so the runs are counted here.
	const maxRuns, maxCandidates = 2000, 50_000
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var known sync.Map
	var runs atomic.Int64
	opts.MaxRuns = maxCandidates

	small := shrink.Minimize(ctx, file, func(candidate []*dungeon.Dungeon) bool {
		legal := fitted(p, candidate, geometry.TotalCells(file))
		if len(legal) == 0 {
			return false
		}
		result, _ := known.LoadOrStore(sha256.Sum256(dungeon.Format(legal...)), sync.OnceValue(func() bool {
			if runs.Add(1) == maxRuns {
				stop()
			}
			return fails(legal)
		}))
		return result.(func() bool)()
	}, opts)
	small.File, small.Runs = fitted(p, small.File, geometry.TotalCells(file)), int(runs.Load())
	return small
}

// fitted leaves out the dungeons that fitting would only bring back to where they were, or make larger than mostCells.
func fitted(p *problem.Problem, candidate []*dungeon.Dungeon, mostCells int) (legal []*dungeon.Dungeon) {
	for _, d := range candidate {
		if p.Corners && (d.Start() != dungeon.Point{} || d.Exit() != geometry.FarCorner(d.Size())) {
			continue
		}
		if d = p.Fit(d); d != nil && d.Size().Cells() <= mostCells {
			legal = append(legal, d)
		}
	}
	return legal
}

// isolateSameCell deals with the mazes whose start is their exit, which the shrinker cannot edit.
// It returns a failure without them if there is one, and otherwise the smallest such maze that fails alone.
func (j *Judge) isolateSameCell(ctx context.Context, found *Failure) *Failure {
	p := found.Test.Problem
	others := slices.DeleteFunc(slices.Clone(found.Test.Mazes), problem.IsSameCell)
	files := [][]problem.Maze{others, {problem.SingleCell()}, {problem.SameCellIn(p.Smallest())}}
	for _, m := range found.Test.Mazes {
		if problem.IsSameCell(m) {
			files = append(files, []problem.Maze{m})
		}
	}
	for i, mazes := range files {
		test := found.Test.Part(mazes...)
		if run, err := test.Try(ctx, j.Solution, 1); err == nil && run.Verdict == found.Verdict {
			smaller := found.shrunkTo(test, run, i+1, false)
			smaller.shrunk = test.HasSameCell()
			return smaller
		}
	}
	return found.shrunkTo(found.Test, found.Result, len(files), false)
}
