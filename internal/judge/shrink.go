package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

const (
	// A failure is steady if it shows in all of steadyRuns. Otherwise it is counted over flakyRuns.
	steadyRuns = 5
	flakyRuns  = 10

	// How much of a run's output is kept.
	keptStdout = 8 << 10
	keptStderr = 2 << 10
)

// Shrink repeats, shrinks and certifies a failure, and stores the verdict and the counterexample
// in record. If ctx ends, it returns the smallest failure so far.
func (j *Judge) Shrink(ctx context.Context, found *Failure, record *result.Record) (*Failure, error) {
	if j.ShrinkTime > 0 && found.Test.HasSameCell() {
		found = j.isolateSameCell(ctx, found)
	}
	final := found
	if !found.Verdict.IsCost() {
		j.repeat(ctx, found, record)
	}
	switch {
	case j.ShrinkTime == 0 || found.shrunk:
	case found.Verdict.IsCost():
		small, err := j.shrinkSlow(ctx, found)
		final = cmp.Or(small, found.shrunkTo(found.Test, found.Result, 0, err != nil))
	default:
		j.Report("shrinking", 1)
		final = j.reproduce(ctx, j.minimize(ctx, found), found, record)
	}
	if err := certify(final.Test); err != nil {
		return nil, err
	}

	if count := len(final.Test.Dungeons); count > publishedDungeons && j.ShrinkTime > 0 && !final.Flaky && j.problem().IsDungeonMaster() {
		record.Warn(result.Note{ID: "many-dungeons", Text: fmt.Sprintf("it took %d dungeons in one file to make it fail; "+
			"the published tests have %d at most, so a judge may accept it", count, publishedDungeons)})
	}
	if final.Verdict.IsCost() {
		record.CPUMillis, record.MemoryKiB = max(record.CPUMillis, final.CPU.Milliseconds()), max(record.MemoryKiB, final.Memory>>10)
	}
	record.Verdict, record.Detail = final.Verdict, final.Detail
	record.Counterexample = &result.Counterexample{
		Input:    string(final.Test.Input),
		Expected: string(final.Test.Expected),
		Got:      safe.Clip(string(final.Stdout), keptStdout),
		Stderr:   strings.ToValidUTF8(string(final.Stderr[max(0, len(final.Stderr)-keptStderr):]), "\uFFFD"),
		Dungeon:  final.Index + 1,
		Cells:    final.Test.Cells(),

		FoundIn: final.foundIn, FoundCells: final.foundCells,
		ShrinkRuns: final.shrinkRuns, ShrinkStopped: final.shrinkStopped,
	}
	return final, nil
}

// certify checks the expected answers, so that a bug in the fast solver cannot reject a right solution.
func certify(test *verdict.Test) error {
	for i, proven := range verdict.CertifiedTestOf(test.Problem, test.Mazes...).Answers {
		if proven != test.Answers[i] {
			return fmt.Errorf("a bug in dungeonfuzz, not in the solution: it expected %q, but the certified answer is %q for\n%v",
				test.Answers[i], proven, test.Dungeons[i])
		}
	}
	return nil
}

// repeat finds out whether the failure is flaky.
func (j *Judge) repeat(ctx context.Context, found *Failure, record *result.Record) {
	runs, failures := 1, 1
	for runs < steadyRuns || failures < runs && runs < flakyRuns {
		run, err := found.Test.Try(ctx, j.Solution, j.slackFor(found.Test))
		if err != nil {
			break
		}
		if runs++; run.Verdict != verdict.AC {
			failures++
		}
	}
	if found.Flaky = failures < runs; found.Flaky {
		record.Warn(flakyNote(failures, runs))
	}
}

// reproduce runs the shrunk test afresh, and falls back on the original failure.
// It goes on after Ctrl-C, which asks for the best input so far.
func (j *Judge) reproduce(ctx context.Context, shrunk shrink.Result, found *Failure, record *result.Record) *Failure {
	small := found.Test.With(shrunk.File...)
	for runs := 1; runs <= flakyRuns && !slices.Equal(small.Input, found.Test.Input); runs++ {
		run, err := small.Try(context.WithoutCancel(ctx), j.Solution, 1)
		if err != nil {
			break
		}
		if kindOf(small, run) == kindOf(found.Test, found.Result) {
			if runs > 1 {
				found.Flaky = true
				record.Warn(flakyNote(1, runs))
			}
			return found.shrunkTo(small, run, shrunk.Runs, shrunk.Stopped)
		}
	}
	return found.shrunkTo(found.Test, found.Result, shrunk.Runs, shrunk.Stopped)
}

func flakyNote(failures, runs int) result.Note {
	return result.Note{ID: "flaky", Text: fmt.Sprintf("it has a flaky failure, which showed in %d of %d runs of the same file; "+
		"look for uninitialised memory, an index out of range, or an order that varies", failures, runs)}
}

const (
	// flakyTries is how many chances a flaky failure gets to show on each candidate.
	flakyTries = 3
	// A file whose dungeons average more cells than this is worth trying smaller cubes for.
	largeCells = 300
)

// kindOf names a failure finely enough that shrinking does not drift to another bug.
func kindOf(test *verdict.Test, run verdict.Result) string {
	switch run.Verdict {
	case verdict.RE:
		exception, _, _ := strings.Cut(run.Detail, ":")
		return "RE " + exception
	case verdict.WA:
		claims := test.Claims(run.Stdout)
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
		test := found.Test.With(file...)
		for range tries {
			if run, err := test.Try(ctx, j.Solution, j.slackFor(test)); err == nil && kindOf(test, run) == kind {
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
	if geometry.TotalCells(file) > largeCells*len(file) {
		file = trySmallerCubes(found.Test.Problem, file, plan.CellsOf(j.problem()), counted)
	}
	small := Minimize(ctx, j.problem(), file, fails, shrink.Options{Batch: true, Jobs: j.Jobs})
	small.Runs += runs
	return small
}

// trySmallerCubes tries the extreme families in ever larger cubes. A bug of capacity
// needs the whole of a shape, so no edit can shrink it, but a smaller cube may do.
func trySmallerCubes(p *problem.Problem, file []*dungeon.Dungeon, maxCells int, fails func([]*dungeon.Dungeon) bool) []*dungeon.Dungeon {
	longest := slices.MaxFunc(file, func(a, b *dungeon.Dungeon) int { return a.Size().LongestSide() - b.Size().LongestSide() })
	for side := max(3, p.Least.LongestSide()); side <= longest.Size().LongestSide(); side += 1 + side/12 {
		all := cubes(p, side, "most-paths", "sealed", "longest", "widest", "widest", "widest")
		if all[0].Size().Cells() >= geometry.TotalCells(file) {
			break
		}
		for _, part := range plan.Split(all, len(all), maxCells) {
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

// cubes returns a dungeon of each of the extreme families, with sides as near to side as the problem allows.
func cubes(p *problem.Problem, side int, families ...string) (file []*dungeon.Dungeon) {
	for seed, family := range families {
		file = append(file, generate.Take(p, uint64(seed), gen.Options{Families: []string{family}, MaxSide: side}, 1)...)
	}
	return file
}
