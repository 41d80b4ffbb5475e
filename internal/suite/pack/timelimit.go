package pack

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A LimitError says that the time limit does not reject a solution that is too slow for the plan.
type LimitError struct{ text string }

func (e *LimitError) Error() string { return e.text }

// NeedHarderTests returns the slow solutions that the tests leave too fast for the limit that
// the setter gave, or for one in whole seconds.
func (p *Package) NeedHarderTests() []*score.Solution {
	limit := cmp.Or(p.TimeLimit.Milliseconds(), score.WholeSecondsFor(p.Solutions))
	return slices.DeleteFunc(slices.Clone(p.Solutions), func(s *score.Solution) bool {
		return !s.IsOnlySlow() || float64(s.LongestMillis()) >= score.SlowMargin*float64(limit)
	})
}

// AddHarderTests appends the test of each solution that has one.
func (p *Package) AddHarderTests(tests map[*score.Solution]*verdict.Test) {
	for _, s := range p.Solutions {
		if test := tests[s]; test != nil {
			p.AddTest(&plan.File{Test: test, Name: "slows " + filepath.Base(s.Path), Own: true})
		}
	}
}

// chooseTimeLimit sets the limit that score suggests, unless the setter gave one.
// It returns a *LimitError if a slow solution is not parted from the right ones.
func (p *Package) chooseTimeLimit() error {
	if suggested := score.SuggestTimeLimit(p.Solutions); p.TimeLimit == 0 && suggested != nil {
		p.TimeLimit = time.Duration(suggested.Millis) * time.Millisecond
		return tooClose(suggested)
	}
	p.TimeLimit = cmp.Or(p.TimeLimit, time.Second)
	for _, s := range p.Solutions {
		if s.IsOnlySlow() && s.LongestMillis() <= p.TimeLimit.Milliseconds() {
			return &LimitError{fmt.Sprintf("%s is too slow for the plan, but takes only %d ms on the hardest test found for it, and so passes the limit of %v.\n"+
				"Set a lower --time-limit, or add a harder test with --tests.", s.Name, s.LongestMillis(), p.TimeLimit)}
		}
	}
	return nil
}

func tooClose(limit *score.TimeLimit) error {
	if len(limit.TooClose) == 0 {
		return nil
	}
	right := limit.SlowestRight
	lines := []string{
		"no time limit parts the slow solutions from the right ones with a safe margin.",
		fmt.Sprintf("%s is right and takes %d ms, which forces a limit of twice that at least: %v in whole seconds.",
			right.Solution, right.CPUMillis, time.Duration(limit.Millis)*time.Millisecond),
	}
	for _, slow := range limit.TooClose {
		lines = append(lines, fmt.Sprintf("%s is too slow for the plan, but takes only %d ms on the hardest test found for it: the limit may be two thirds of that at most.",
			slow.Solution, slow.CPUMillis))
	}
	lines = append(lines, "Speed up the right solution, leave one of them out, add a harder test with --tests, or set --time-limit yourself.")
	return &LimitError{strings.Join(lines, "\n")}
}
