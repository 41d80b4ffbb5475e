package score

import (
	"encoding/json"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Solution is a real program's verdict on the plan, and its runs on a set of tests.
type Solution struct {
	Name   string
	Path   string // on disk, which for a solution in a zip is a copy
	Record *result.Record
	Runs   []Run // one a test; none if it could not be built
}

// A Run is the ruling on one test.
type Run struct {
	result.TestResult
	// Untimed is the verdict if time is ignored: it is TLE only if the run was stopped.
	Untimed verdict.Verdict `json:"-"`
	// SameWords says that the output differs from the answers in whitespace between words at most.
	SameWords bool `json:"-"`
}

// FailedBy returns the names of the tests that the solution fails.
func (s *Solution) FailedBy() []string {
	names := []string{}
	for _, run := range s.Runs {
		if run.Verdict != verdict.AC {
			names = append(names, run.Name)
		}
	}
	return names
}

// LongestMillis returns the CPU time of the longest run.
func (s *Solution) LongestMillis() (longest int64) {
	for _, run := range s.Runs {
		longest = max(longest, run.CPUMillis)
	}
	return longest
}

// WasStopped reports whether some run was ended before it could show its full time.
func (s *Solution) WasStopped() bool {
	return slices.ContainsFunc(s.Runs, func(run Run) bool { return run.Untimed == verdict.TLE })
}

// IsRight reports whether the solution passes the plan and, given time, every test.
func (s *Solution) IsRight() bool {
	return s.Record.Verdict == verdict.AC && !slices.ContainsFunc(s.Runs, func(run Run) bool { return run.Untimed != verdict.AC })
}

// IsOnlySlow reports whether the solution gets TLE on the plan, and only a time limit makes it fail a test.
func (s *Solution) IsOnlySlow() bool {
	failsOtherwise := func(run Run) bool { return run.Untimed != verdict.AC && run.Untimed != verdict.TLE && !run.SameWords }
	return s.Record.Verdict == verdict.TLE && !slices.ContainsFunc(s.Runs, failsOtherwise)
}

// GetsThrough reports whether the solution fails the plan, but none of the tests.
func (s *Solution) GetsThrough() bool {
	return s.Record.Counterexample != nil && len(s.FailedBy()) == 0
}

// MarshalJSON writes an element of "solutions" in the output of score.
func (s *Solution) MarshalJSON() ([]byte, error) {
	var catchingInput *result.Counterexample
	if s.GetsThrough() {
		catchingInput = s.Record.Counterexample
	}
	return json.Marshal(struct {
		Solution       string                 `json:"solution"`
		Verdict        verdict.Verdict        `json:"verdict,omitempty"`
		FailedBy       []string               `json:"failed_by"`
		Error          string                 `json:"error,omitempty"`
		Tests          []Run                  `json:"tests,omitempty"`
		Counterexample *result.Counterexample `json:"counterexample,omitempty"`
	}{s.Name, s.Record.Verdict, s.FailedBy(), s.Record.Error, s.Runs, catchingInput})
}

// AddWithSolutions scores tests on which solutions were run.
func (c *Card) AddWithSolutions(tests []*plan.File, solutions []*Solution) {
	c.Solutions, c.TimeLimit, c.Redundant = solutions, SuggestTimeLimit(solutions), []string{}
	rejects, order := make([][]*Solution, len(tests)), make([]int, len(tests))
	for _, solution := range solutions {
		for i, run := range solution.Runs {
			if run.Verdict != verdict.AC {
				rejects[i] = append(rejects[i], solution)
			}
		}
	}
	// The strongest tests go first, so that a weak one is not kept for what they catch too.
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(rejects[b]) - len(rejects[a]) })
	rejected, adds := map[*Solution]bool{}, make([]bool, len(tests))
	for _, i := range order {
		before := len(c.Caught) + len(rejected)
		c.Add(tests[i].Test)
		for _, solution := range rejects[i] {
			rejected[solution] = true
		}
		adds[i] = len(c.Caught)+len(rejected) > before
	}
	for i, test := range tests {
		if !adds[i] {
			c.Redundant = append(c.Redundant, safe.Line(test.Name))
		}
	}
}
