package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// One mistake should cost one group. So only the wording group looks at the words, only "several in a file"
// at how the file is read and at what one dungeon does to the next, and "speed" not at the numbers.

const (
	// A small dungeon has sides of up to smallSide, or of smallSpan more than the least that its problem allows.
	smallSide, smallSpan = 6, 4
	// spreadSize is how many dungeons are run one to a file, for a solution that fails on whole files.
	spreadSize = 24
)

// A marker runs a failed solution on the groups of tests. Its judge has the same rules of fairness as the solution's.
type marker struct {
	judge    *judge.Judge
	solution verdict.Solution
	test     *verdict.Test // the counterexample
	err      error
}

// mark gives points to a solution that has been judged. failure is nil for AC.
func mark(ctx context.Context, j *judge.Judge, files []*plan.File, failure *judge.Failure, record *result.Record) {
	shares := fullMarks()
	if failure != nil {
		j.Report("marking", 1)
		m := &marker{judge: j.For(j.Solution), solution: j.Solution, test: failure.Test}
		if shares = m.shares(ctx, files, failure); m.err != nil {
			if ctx.Err() == nil {
				record.Warn(result.Note{ID: "not-marked", Text: "it has no points, since the marking failed: " + m.err.Error()})
			}
			return
		}
	}
	record.Award(shares)
}

func fullMarks() map[string]float64 {
	shares := map[string]float64{}
	for _, group := range result.MarkingScheme() {
		shares[group.Name] = 1
	}
	return shares
}

// shares returns the share of each group's points that the solution earns.
func (m *marker) shares(ctx context.Context, files []*plan.File, failure *judge.Failure) map[string]float64 {
	// A program that misreads the file would fail every group, so it gets the file as it expects it.
	misreading := diagnose.Misreading(ctx, m.solution, m.test, failure.Result)
	if misreading != nil {
		m.solution = misreading.Wrap(m.test.Problem, m.solution)
		failure = &judge.Failure{Test: m.test, Result: m.try(ctx, m.test)}
	}
	var small, large []*plan.File
	for _, file := range slices.Concat([]*plan.File{{Test: failure.Test, Name: "counterexample"}}, files) {
		if isSmall(file.Test) {
			small = append(small, file)
		} else {
			large = append(large, file)
		}
	}
	inSmall, inLarge := m.run(ctx, small, byNumbers), m.run(ctx, large, byNumbers)
	shares := fullMarks()
	shares[result.GroupSmall], shares[result.GroupFullSize] = m.oneToAFile(ctx, small, inSmall), m.oneToAFile(ctx, large, inLarge)
	if onlyInWords(failure) || !m.wordsAreRight(ctx) {
		shares[result.GroupWording] = 0
	}
	// A large file that fails though its dungeons pass alone shows a fault of speed or of state.
	rightAlone, tooSlow := shares[result.GroupFullSize] == 1, inLarge != nil && inLarge.Verdict.IsCost()
	keepsState := inLarge != nil && rightAlone && !tooSlow
	if misreading != nil || inSmall != nil || keepsState {
		shares[result.GroupSeveral] = 0
	}
	if inLarge != nil && (tooSlow || shares[result.GroupFullSize] == 0 || !m.isFast(ctx, large)) {
		shares[result.GroupSpeed] = 0
	}
	// A flaky failure may not have shown again, but a rejected solution never gets full marks.
	if maps.Equal(shares, fullMarks()) {
		shares[groupOf(failure)] = 0
	}
	return shares
}

func (m *marker) try(ctx context.Context, test *verdict.Test) verdict.Result {
	run, err := test.Try(ctx, m.solution, 1)
	m.err = cmp.Or(m.err, err)
	return run
}

func isSmall(test *verdict.Test) bool {
	longest := max(smallSide, test.Problem.Smallest().Size().LongestSide()+smallSpan)
	return !slices.ContainsFunc(test.Dungeons, func(d *dungeon.Dungeon) bool { return d.Size().LongestSide() > longest })
}

func groupOf(failure *judge.Failure) string {
	switch {
	case failure.Verdict.IsCost():
		return result.GroupSpeed
	case len(failure.Test.Dungeons) > 1:
		return result.GroupSeveral
	case isSmall(failure.Test):
		return result.GroupSmall
	}
	return result.GroupFullSize
}

// run returns the first failure on the files, with the solution's output rewritten.
func (m *marker) run(ctx context.Context, files []*plan.File, by rewrite) *judge.Failure {
	if m.err != nil {
		return nil
	}
	m.judge.Solution = rewritten{m.solution, m.test, by}
	var failure *judge.Failure
	failure, m.err = m.judge.FindFailure(ctx, files, new(result.Record))
	return failure
}

// oneToAFile gives the share that a solution earns on the dungeons of the files, each run alone: all if
// it is right on them, and half if on most. failure is what it did on the whole files.
func (m *marker) oneToAFile(ctx context.Context, files []*plan.File, failure *judge.Failure) float64 {
	if failure == nil {
		return 1
	}
	var spread []*dungeon.Dungeon
	for _, file := range files {
		each := min(len(file.Dungeons), 1+spreadSize/len(files))
		for i := range each {
			spread = append(spread, file.Dungeons[len(file.Dungeons)-1-i*len(file.Dungeons)/each])
		}
	}
	suspects := failure.Test.Dungeons[failure.Index:]
	wrong, mayBeWrong := 0, len(spread)/4
	for i, d := range slices.Concat(spread, suspects[:min(len(suspects), plan.FullSizeDungeons)]) {
		switch failed := m.run(ctx, []*plan.File{{Test: m.test.With(d)}}, byNumbers); {
		case failed == nil:
		case failed.Verdict.IsCost(): // each further one would take a whole time limit
			return 0
		case i >= len(spread):
			return 0.5
		default:
			if wrong++; wrong > mayBeWrong {
				return 0
			}
		}
	}
	if wrong > 0 {
		return 0.5
	}
	return 1
}

// isFast reports whether the solution answers every dungeon of the files within the limits.
// If it stops early for another reason, it is timed on the dungeons of the fullest files, one by one.
func (m *marker) isFast(ctx context.Context, files []*plan.File) bool {
	failure := m.run(ctx, files, byCount)
	if failure == nil || failure.Verdict.IsCost() {
		return failure == nil
	}
	fullest := slices.MaxFunc(files, func(a, b *plan.File) int { return cmp.Compare(fullCells(a), fullCells(b)) })
	startUp := m.try(ctx, m.test.With(m.test.Problem.Smallest())).CPU
	for _, file := range files {
		if 2*fullCells(file) <= fullCells(fullest) {
			continue
		}
		total := startUp
		for _, d := range file.Dungeons {
			test := m.test.With(d)
			run := m.try(ctx, test)
			total += max(run.CPU-startUp, 0)
			if answered := run.Stopped == "" && len(numbers(test, run.Stdout)) == 1; !answered || total > run.TimeLimit {
				return false
			}
		}
	}
	return true
}

// fullCells is the number of cells of a file with few dungeons, and 0 for one with too many to run one by one.
func fullCells(file *plan.File) int {
	if len(file.Dungeons) > plan.FullSizeDungeons {
		return 0
	}
	return file.Cells()
}

// wordsAreRight reports whether all that the solution prints for the sample, for the shortest
// escape and for a trapped dungeon is in the judge's words, whatever the numbers.
func (m *marker) wordsAreRight(ctx context.Context) bool {
	p := m.test.Problem
	tests := []*verdict.Test{plan.SampleOf(p).Test, m.test.With(p.Smallest())}
	walledOff, _ := dungeon.Parse([]byte("1 1 3\nS#E\n"))
	for _, d := range p.FitAll(walledOff...) {
		tests = append(tests, m.test.With(d))
	}
	answered := false
	for _, test := range tests {
		run := m.try(ctx, test)
		for _, line := range verdict.Lines(run.Stdout) {
			if p.IsAnswer(line) {
				answered = true
			} else if run.Stopped == "" { // or else the line may have been cut short
				return false
			}
		}
	}
	return answered
}

func onlyInWords(failure *judge.Failure) bool {
	wrongOutput := failure.Verdict == verdict.WA || failure.Verdict == verdict.PE
	return wrongOutput && slices.Equal(numbers(failure.Test, failure.Stdout), failure.Test.Answers)
}
