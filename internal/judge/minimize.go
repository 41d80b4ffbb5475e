package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

const (
	// clearlyOver is how far past its limit a smaller file must still take a solution.
	clearlyOver = 1.5
	// flakyTries is how many chances a flaky failure gets to show on each candidate.
	flakyTries = 3
	// A file whose dungeons average more cells than this is worth the ladder.
	ladderCells = 300
)

// kindOf names a failure finely enough that shrinking does not drift to another bug.
func kindOf(test *verdict.Test, run verdict.Result) string {
	switch run.Verdict {
	case verdict.RE:
		exception, _, _ := strings.Cut(run.Detail, ":")
		return "RE " + exception
	case verdict.WA:
		claims := verdict.Claims(run.Stdout)
		if run.Index < len(claims) && len(claims) <= len(test.Answers) && claims[run.Index] == test.Answers[run.Index] {
			return "WA in the words"
		}
	}
	return string(run.Verdict)
}

func (j *Judge) minimize(ctx context.Context, found *Failure) shrink.Result {
	ctx, cancel := context.WithTimeout(ctx, j.ShrinkTime)
	defer cancel()

	kind, tries := kindOf(found.Test, found.Result), 1
	if found.Flaky {
		tries = flakyTries
	}
	fails := func(file []*dungeon.Dungeon) bool {
		test := verdict.NewTest(file...)
		slack := j.slackFor(test)
		if found.Verdict.IsCost() {
			slack = clearlyOver
		}
		for range tries {
			if run, err := test.Try(ctx, j.Solution, slack); err == nil && kindOf(test, run) == kind {
				return true
			}
		}
		return false
	}

	file, runs := found.Test.Dungeons, 0
	counted := func(file []*dungeon.Dungeon) bool { runs++; return fails(file) }
	if found.Stopped == "" && found.Index+1 < len(file) && counted(file[:found.Index+1]) {
		file = file[:found.Index+1]
	}
	// A file that is only just over a limit has no part that is clearly over, but one smaller cube may be.
	if cells := geometry.TotalCells(file); cells > ladderCells*len(file) || found.Verdict.IsCost() && cells > ladderCells {
		file = climbLadder(file, plan.JudgeCells(j.maxSide()), counted)
	}
	small := shrink.Minimize(ctx, file, fails, shrink.Options{Batch: !found.Verdict.IsCost(), Jobs: j.Jobs})
	small.Runs += runs
	return small
}

// climbLadder tries the extreme families in ever larger cubes. A bug of capacity
// needs the whole of a shape, so no edit can shrink it, but a smaller cube may do.
func climbLadder(file []*dungeon.Dungeon, maxCells int, fails func([]*dungeon.Dungeon) bool) []*dungeon.Dungeon {
	longest := slices.MaxFunc(file, func(a, b *dungeon.Dungeon) int { return a.Size().LongestSide() - b.Size().LongestSide() })
	for side := 3; side <= longest.Size().LongestSide() && geometry.Cube(side).Cells() < geometry.TotalCells(file); side += 1 + side/12 {
		var rung []*dungeon.Dungeon
		for _, family := range []string{"most-paths", "sealed", "longest", "widest", "widest", "widest"} {
			if generator, err := gen.New(uint64(len(rung)), gen.Options{Families: []string{family}, MaxSide: side}); err == nil {
				rung = append(rung, generator.Next())
			}
		}
		for _, part := range plan.Split(rung, len(rung), maxCells) {
			if !fails(part) {
				continue
			}
			for _, d := range part {
				if fails([]*dungeon.Dungeon{d}) {
					return []*dungeon.Dungeon{d}
				}
			}
		}
	}
	return file
}
