package diagnose

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A lab runs experiments around one failure.
type lab struct {
	Options
	space
	ctx      context.Context
	solution verdict.Solution
	test     *verdict.Test  // the counterexample
	run      verdict.Result // the failing run on it

	causes       Findings // set once the ordered probes are done
	surveyed     []trial
	carriesState bool // an answer has depended on the dungeons before it
	timeouts     int
	spent        time.Duration // CPU time of all runs
	budget       time.Duration // if set, the lab breaks once that is spent
	broken       bool          // a run could not be made, so no later finding can be trusted
	refused      bool          // the probe at work needed an input that the problem does not allow
}

// try runs the program with its limits multiplied by slack.
func (l *lab) try(test *verdict.Test, slack float64) verdict.Result {
	run, err := test.Try(l.ctx, l.solution, slack)
	l.noteError(err)
	if l.budget > 0 && l.spent > l.budget {
		l.broken = true
	}
	l.spent += run.CPU
	return run
}

func (l *lab) noteError(err error) {
	if errors.Is(err, problem.ErrIllegal) {
		l.refused = true
	} else if err != nil {
		l.broken = true
	}
}

// oneCase reports whether the program is started anew for each dungeon.
func (l *lab) oneCase() bool { return l.problem.OneCase() }

// perRun is the most dungeons that the program is given at once.
func (l *lab) perRun() int { return min(plan.JudgeDungeons, l.problem.MaxCases) }

func (l *lab) sample() *verdict.Test { return plan.SampleOf(l.problem).Test }

// quickSlack shortens the limits for small inputs, on which a faulty program often loops.
func (l *lab) quickSlack() float64 {
	switch {
	case l.run.Verdict.IsCost():
		return 0.15
	case l.run.TimeLimit == 0:
		return 0.3
	}
	return min(0.5, float64(200*time.Millisecond+5*l.run.CPU)/float64(l.run.TimeLimit))
}

// tryQuickly runs small dungeons. A program that keeps hanging is not run again, and counts as too slow.
func (l *lab) tryQuickly(file ...*dungeon.Dungeon) verdict.Result {
	const mostTimeouts, mostSpent = 4, 6 * time.Second
	if l.timeouts >= mostTimeouts || l.spent >= mostSpent || l.broken {
		return verdict.Result{Verdict: verdict.TLE}
	}
	run := l.try(l.test.With(file...), l.quickSlack())
	if run.Verdict.IsCost() {
		l.timeouts++
	}
	return run
}

// isRight overlooks whitespace, which is a separate matter from the answers.
func isRight(run verdict.Result) bool { return run.Verdict == verdict.AC || run.Verdict == verdict.PE }

func (l *lab) passes(file ...*dungeon.Dungeon) bool {
	return isRight(l.try(l.test.With(file...), 1))
}

// passesAll keeps each run to the size of a judge's file.
func (l *lab) passesAll(file []*dungeon.Dungeon) bool {
	parts := plan.Split(file, l.perRun(), plan.CellsOf(problem.Default()))
	return all(parts[:min(len(parts), l.affordableRuns(largestExperiment))], func(part []*dungeon.Dungeon) bool { return l.passes(part...) })
}

// firstFailing bisects for the least n that fails, given that low passes and high does not.
func (l *lab) firstFailing(low, high int, build func(n int) []*dungeon.Dungeon) int {
	for low+1 < high && !l.broken && !l.refused {
		if middle := (low + high) / 2; l.passesAll(build(middle)) {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

const mostOpen = 200

// isSmallFailure reports a wrong answer or a crash on one dungeon with few open cells.
func (l *lab) isSmallFailure() bool {
	return !l.run.Verdict.IsCost() && len(l.test.Dungeons) == 1 && geometry.CountOpen(l.test.Dungeons[0]) <= mostOpen
}

// What a program may give for a dungeon in place of an answer.
const (
	crashed dungeon.Answer = problem.Nonsense - 1 - iota
	garbled                // no answer, or several
	unknown                // it passed a limit, or the runs were used up
)

// answers returns what the program gives for each dungeon when that is alone in a file. To save runs the
// dungeons go in together. Some wrong answers of each kind are then repeated alone, and all of them once one has differed.
func (l *lab) answers(file ...*dungeon.Dungeon) []dungeon.Answer {
	test := l.test.With(file...)
	if l.noteError(test.Illegal); test.Illegal != nil {
		return slices.Repeat([]dungeon.Answer{unknown}, len(file))
	}
	got, want := l.answersTogether(file), test.Answers
	repeats, kinds := 0, map[[2]bool]bool{}
	for i := len(file) - 1; i > 0 && !l.oneCase(); i-- {
		kind := [2]bool{want[i] == dungeon.Trapped, got[i] > want[i]}
		if got[i] == want[i] || got[i] == unknown {
			continue
		}
		if sampledEnough := kinds[kind] && repeats >= l.affordableRuns(0)/10; sampledEnough && !l.carriesState {
			continue
		}
		kinds[kind] = true
		alone := unknown
		if repeats++; repeats <= l.affordableRuns(largestExperiment) {
			alone = l.answersTogether(file[i : i+1])[0]
		}
		l.carriesState = l.carriesState || alone != got[i]
		got[i] = alone
	}
	return got
}

// answersBy runs the dungeons of all the keys in one experiment.
func answersBy[K comparable](l *lab, keys []K, build func(K) []*dungeon.Dungeon) map[K][]dungeon.Answer {
	var file []*dungeon.Dungeon
	for _, key := range keys {
		file = append(file, build(key)...)
	}
	byKey, each := map[K][]dungeon.Answer{}, len(file)/len(keys)
	got := l.answers(file...)
	for i, key := range keys {
		byKey[key] = got[i*each:][:each]
	}
	return byKey
}

// answersTogether runs as many dungeons at once as the program gets through.
func (l *lab) answersTogether(file []*dungeon.Dungeon) (got []dungeon.Answer) {
	const hopeless = 6 // after so many dungeons without an answer, none is expected
	size, runs := l.perRun(), l.affordableRuns(2*hopeless)
	if size < plan.JudgeDungeons {
		runs = l.affordableRuns(largestExperiment)
	}
	for ; len(got) < len(file) && runs > 0; runs-- {
		if len(got) == hopeless && allAre(got, crashed, garbled) {
			break
		}
		batch := file[len(got):min(len(got)+min(size, l.perRun()), len(file))]
		run := l.tryQuickly(batch...)
		switch claims := run.Claims(); {
		case run.Verdict.IsCost():
			runs = 0
		case run.Stopped == "" && len(claims) == len(batch):
			got, size = append(got, claims...), min(4*size, plan.JudgeDungeons)
		case run.Stopped != "" && len(batch) == 1:
			got, size = append(got, crashed), 2
		case len(batch) == 1:
			got = append(got, garbled)
		case run.Stopped != "" && len(claims) > 0 && len(claims) < len(batch): // it flushed its output, which shows where it stopped
			got, size = append(append(got, claims...), crashed), plan.JudgeDungeons
		default:
			size = max(1, len(batch)/8)
		}
	}
	return append(got, slices.Repeat([]dungeon.Answer{unknown}, len(file)-len(got))...)
}

// largestExperiment is the number of dungeons that a grid probe needs at most.
const largestExperiment = 36

// affordableRuns is how often one experiment may start the program. A quick program gets more than the least.
func (l *lab) affordableRuns(least int) int {
	const budget, most = 400 * time.Millisecond, 200
	return max(least, int(budget/max(l.run.CPU, budget/most)))
}

// answerAfter returns what the program gives for the last dungeon of a file.
func (l *lab) answerAfter(file ...*dungeon.Dungeon) dungeon.Answer {
	run := l.tryQuickly(file...)
	switch claims := run.Claims(); {
	case run.Verdict.IsCost():
		return unknown
	case run.Stopped != "":
		return crashed
	case len(claims) == len(file):
		return claims[len(file)-1]
	}
	return garbled
}

// allRight reports whether the program is right on each dungeon alone.
func (l *lab) allRight(file ...*dungeon.Dungeon) bool {
	if run := l.tryQuickly(file...); run.Stopped == "" && slices.Equal(run.Claims(), l.test.With(file...).Answers) {
		return true
	}
	return l.carriesState && len(file) > 1 && all(file, func(d *dungeon.Dungeon) bool { return l.allRight(d) })
}

// where returns the items for which a condition holds.
func where[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// allAre reports whether every answer is one of the given ones.
func allAre(answers []dungeon.Answer, oneOf ...dungeon.Answer) bool {
	return all(answers, func(a dungeon.Answer) bool { return slices.Contains(oneOf, a) })
}
