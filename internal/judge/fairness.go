package judge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// The plan packs thousands of dungeons into a file for speed, and no solution may be
// rejected for that alone. A failure on a file that no judge would use is looked for
// again in smaller pieces, and is only a warning if it is in none of them.
// The user's own tests are exempt: each counts whole.

// bulkSlack stretches the limits for a file of thousands of dungeons.
const bulkSlack = 3

// publishedDungeons is the most dungeons in any test file that a judge has published.
const publishedDungeons = 13

func (j *Judge) runFile(ctx context.Context, file *plan.File, found *finding) {
	switch sample := j.setupCost.thin(file); {
	case len(file.Mazes) > j.problem().MaxCases:
		for part := range slices.Chunk(file.Mazes, j.problem().MaxCases) {
			if j.runTest(ctx, file.Part(part...), found); found.isDecisive() {
				return
			}
		}
	case sample == nil:
		j.runTest(ctx, file.Test, found)
	default:
		if j.runTest(ctx, file.With(sample...), found); found.isDecisive() {
			return
		}
		// The sample may have shown that a runtime was only warming up.
		if j.setupCost.thin(file) == nil {
			j.runTest(ctx, file.Test, found)
			return
		}
		j.warn(found, "slow-setup", "each dungeon costs it about %v, however small, so only some of the tiny ones were tried",
			j.setupCost.perDungeon().Round(time.Millisecond/10))
	}
}

// isJudgeSized reports whether a judge could give the verdict on this file. A limit is
// only enforced on ten dungeons, since a fixed cost for each one is no bug.
func (j *Judge) isJudgeSized(file []*dungeon.Dungeon, v verdict.Verdict) bool {
	if !v.IsCost() {
		return len(file) <= plan.JudgeDungeons
	}
	return len(file) == 1 || len(file) <= plan.FullSizeDungeons && geometry.TotalCells(file) <= plan.CellsOf(j.problem())
}

func (j *Judge) slackFor(test *verdict.Test) float64 {
	if len(test.Dungeons) > plan.JudgeDungeons {
		if j.setupCost.isSlight(len(test.Dungeons)) {
			return bulkSlack / 2.0
		}
		return bulkSlack
	}
	if j.isJudgeSized(test.Dungeons, verdict.TLE) {
		return 1
	}
	return min(max(1, float64(geometry.TotalCells(test.Dungeons))/float64(plan.CellsOf(j.problem()))), bulkSlack)
}

// runTest runs a test and adds to found. It reports whether the test ran out of a limit.
func (j *Judge) runTest(ctx context.Context, test *verdict.Test, found *finding) (overLimit bool) {
	slack := 1.0
	if !found.file.Own {
		slack = j.slackFor(test)
	}
	run, err := test.Try(ctx, j.Solution, slack)
	if err == nil && run.Verdict.IsCost() && found.stopAtOverrun && !found.file.Own && !test.HasSameCell() {
		found.overrun = newFailure(found.file, test, run)
		return true
	}
	judgeSized := found.file.Own || j.isJudgeSized(test.Dungeons, run.Verdict)
	if err == nil && judgeSized && run.Verdict.IsCost() {
		run, err = j.confirmCost(ctx, test, run, found)
	}
	if found.err = err; err != nil {
		return false
	}
	if slack == 1 && judgeSized {
		found.cpu, found.memory = max(found.cpu, run.CPU), max(found.memory, run.Memory)
	}
	if run.Stopped == "" {
		j.setupCost.record(len(test.Dungeons), run.Outcome)
	}
	switch {
	case run.Verdict == verdict.AC:
		found.dungeons += len(test.Dungeons)
	case judgeSized:
		if found.dungeons += len(test.Dungeons); run.Verdict != verdict.PE {
			found.dungeons -= len(test.Dungeons) - run.Index - 1
		}
		found.fail(newFailure(found.file, test, run))
	default:
		j.runPieces(ctx, test, run, found)
	}
	return run.Verdict.IsCost()
}

// confirmCost runs the test again: one slow run may be the machine's fault.
func (j *Judge) confirmCost(ctx context.Context, test *verdict.Test, first verdict.Result, found *finding) (verdict.Result, error) {
	second, err := test.Try(ctx, j.Solution, 1)
	if err == nil && !second.Verdict.IsCost() {
		j.warn(found, "flaky", "%s in 1 of 2 runs of the same file, so that is not the verdict: the solution is close to the limit",
			first.Verdict)
	}
	return second, err
}

// confirmOverrun turns one run past a limit into a failure, if a second run passes it too.
// That run is of the shrunk file if there is one, which saves waiting out the limit once more.
func (j *Judge) confirmOverrun(ctx context.Context, found *finding) {
	first := found.overrun
	found.overrun = nil
	small, err := j.shrinkSlow(ctx, first)
	if small == nil && err == nil && j.isJudgeSized(first.Test.Dungeons, first.Verdict) {
		var second verdict.Result
		if second, err = j.confirmCost(ctx, first.Test, first.Result, found); second.Verdict.IsCost() {
			small = first.shrunkTo(first.Test, second, 0, false)
		}
	}
	if found.err = err; small != nil {
		found.failure, found.dungeons = small, first.Index+1
	}
}

func (j *Judge) runPieces(ctx context.Context, test *verdict.Test, run verdict.Result, found *finding) {
	before := found.dungeons
	for _, piece := range j.pieces(test, run) {
		overLimit := j.runTest(ctx, test.With(piece...), found)
		if found.isDecisive() {
			return
		}
		if run.Verdict == verdict.PE && found.failure != nil {
			found.dungeons = before + len(test.Dungeons)
			return
		}
		// So slow for each dungeon that the thousands still to come would take minutes.
		if overLimit && len(piece) > plan.FullSizeDungeons {
			j.warn(found, "slow-setup", "it passes a limit on %d dungeons in one file, so only some of the tiny ones were tried", len(piece))
			break
		}
	}

	if !run.Verdict.IsCost() {
		again, err := test.Try(ctx, j.Solution, j.slackFor(test))
		if found.err = err; err != nil {
			return
		}
		if again.Verdict == verdict.AC {
			j.warn(found, "flaky", "%s in 1 of 2 runs of a file of %d dungeons, and in no smaller file", run.Verdict, len(test.Dungeons))
			return
		}
	}
	place, published := "", ""
	if run.Verdict == verdict.WA {
		place = test.Problem.Sprintf(", at dungeon %d,", run.Index+1)
	}
	if test.Problem.IsDungeonMaster() {
		published = fmt.Sprintf("; the published tests have %d dungeons at most", publishedDungeons)
	}
	j.warn(found, "many-dungeons", "%s on a file of %d dungeons%s but on no judge-sized part of it%s", run.Verdict, len(test.Dungeons), place, published)
}

// pieces returns smaller files in which the same failure could show.
func (j *Judge) pieces(test *verdict.Test, run verdict.Result) [][]*dungeon.Dungeon {
	all, cells := test.Dungeons, plan.CellsOf(j.problem())
	switch {
	case len(all) <= plan.JudgeDungeons:
		return plan.Split(all, plan.FullSizeDungeons, cells)
	case run.Stopped != "":
		return plan.Split(all, plan.JudgeDungeons, cells)
	}
	// The wrong dungeon is known, but not which earlier one may have corrupted it.
	suspect := all[run.Index]
	pieces := [][]*dungeon.Dungeon{all[max(0, run.Index+1-plan.JudgeDungeons) : run.Index+1]}
	for _, piece := range plan.Split(all, plan.JudgeDungeons-1, cells) {
		pieces = append(pieces, append(slices.Clip(piece), suspect))
	}
	return pieces
}

func (j *Judge) warn(f *finding, id, format string, args ...any) {
	f.warnings = append(f.warnings, result.Note{ID: id, Text: j.problem().Sprintf(format, args...)})
}
