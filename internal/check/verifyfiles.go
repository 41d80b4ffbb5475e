package check

// This file chooses the tests on which a fix is verified.

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// quickCells is the most cells of a file that is run again with another seed, or of a dungeon that is sanitized.
const quickCells = 60_000

// verifyingFiles are the whole plan, and what is new and quick in that of another seed, which the search never saw.
func (c *Checker) verifyingFiles() []*plan.File {
	const otherSeed = 1_000_003
	whole := c.Files
	if c.WholePlan != nil {
		whole = c.WholePlan
	}
	fresh := slices.DeleteFunc(c.Site.Plan(c.Seed+otherSeed), func(file *plan.File) bool {
		return file.Cells() > quickCells || slices.ContainsFunc(whole(), func(old *plan.File) bool { return bytes.Equal(old.Input, file.Input) })
	})
	return slices.Concat(whole(), fresh)
}

// sanitizingTests returns a file of small dungeons from all over the plan, and one of three extremes.
func sanitizingTests(p *problem.Problem, files []*plan.File) []*verdict.Test {
	const stretches, stretch, smallCells = 28, 3, 512 // neighbours stay together, since one may leave something for the next
	type solved struct {
		*dungeon.Dungeon
		answer dungeon.Answer
		open   int
	}
	var small []*dungeon.Dungeon
	var all []solved
	for _, file := range files {
		for i, d := range file.Dungeons {
			if len(file.Dungeons) > plan.JudgeDungeons || d.Size().Cells() > quickCells {
				continue
			}
			if all = append(all, solved{d, file.Answers[i], geometry.CountOpen(d)}); d.Size().Cells() <= smallCells {
				small = append(small, d)
			}
		}
	}
	var spread []*dungeon.Dungeon
	for first := 0; first < len(small); first += max(len(small)/stretches, stretch) {
		spread = append(spread, small[first:min(first+stretch, len(small))]...)
	}
	most := func(measure func(solved) int) *dungeon.Dungeon {
		return slices.MaxFunc(all, func(a, b solved) int { return cmp.Compare(measure(a), measure(b)) }).Dungeon
	}
	return []*verdict.Test{verdict.TestOf(p, append(spread, p.Smallest())...), verdict.TestOf(p,
		most(func(d solved) int { return d.open + int(d.answer) }),
		most(func(d solved) int { return int(d.answer) }),
		most(func(d solved) int { return d.Size().Index(d.Exit()) }),
	)}
}
