package sift

import (
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/trial"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A screen is a test that candidates must pass, with its time limit and what the source does on it.
type screen struct {
	*verdict.Test
	limit  time.Duration
	source run
}

// A run is what is wrong with one run of a screen.
type run struct {
	wrong   []bool // for each dungeon: its answer is wrong or missing
	answers int
	flaws   int // ways in which the form of the output is wrong
	stopped bool
	// givesUp says that it finds no way out of any dungeon, which is right for some of them by chance.
	givesUp bool
}

func (r run) passes() bool { return r.flaws == 0 && !r.stopped && !slices.Contains(r.wrong, true) }

// judgeRun compares an outcome with the test's answers. Old C leaves the exit
// status to chance, so that counts only if the failure at hand is a crash.
func judgeRun(test *verdict.Test, outcome trial.Outcome, failure verdict.Verdict) run {
	output := diagnose.ReadOutput(test, outcome.Output)
	r := run{wrong: make([]bool, len(test.Answers)), answers: len(output.Answers), flaws: len(output.Flaws), stopped: outcome.Ending != trial.OK}
	if outcome.Ending == trial.Status {
		r.stopped = failure == verdict.RE
	}
	for i, answer := range test.Answers {
		r.wrong[i] = i >= r.answers || output.Answers[i] != answer
	}
	isEscape := func(a dungeon.Answer) bool { return a != dungeon.Trapped }
	r.givesUp = slices.ContainsFunc(test.Answers, isEscape) && !slices.ContainsFunc(output.Answers, isEscape)
	if r.answers > len(test.Answers) {
		r.wrong[len(r.wrong)-1] = true
	}
	return r
}

// An Attempt is a candidate, and how it did beside the source.
type Attempt struct {
	*edit.Candidate
	// Mended and Broken count the answers that it makes right, and wrong. A run that ends badly counts as one more.
	Mended, Broken int
	// Tidied counts the flaws that it takes out of the form of the output, less those that it adds.
	Tidied int
	// Flawless says that it passed all the small screens.
	Flawless bool
	// Promising says that it is worth verifying: it passed every screen, or could not be screened.
	Promising bool
}

// add scores one more screen.
func (a *Attempt) add(source, candidate run) {
	count := func(before, after bool) {
		if before && !after && !candidate.givesUp {
			a.Mended++
		} else if after && !before {
			a.Broken++
		}
	}
	for i := range source.wrong {
		count(source.wrong[i], candidate.wrong[i])
	}
	count(source.stopped, candidate.stopped)
	printsLess := candidate.answers < min(source.answers, len(source.wrong)) || candidate.givesUp && !source.givesUp
	if !printsLess { // that is no way to print better
		a.Tidied += source.flaws - candidate.flaws
	}
	a.Flawless = a.Flawless && candidate.passes()
}

func (a *Attempt) helps() bool { return a.Flawless || a.Mended > 0 || a.Tidied > 0 }

// harms allows a few broken answers, since two faults can cancel out.
func (a *Attempt) harms() bool { return a.Broken > 2 && 3*a.Broken > a.Mended }
