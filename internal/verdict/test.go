package verdict

import (
	"context"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A Test is a judge's file with its answers.
type Test struct {
	Dungeons []*dungeon.Dungeon
	Answers  []dungeon.Answer
	Input    []byte
	Expected []byte
}

// NewTest takes its answers from the fastest solver. That is for searching:
// whatever reaches a user goes through NewCertifiedTest.
func NewTest(dungeons ...*dungeon.Dungeon) *Test { return newTest(dungeons, solvers.Bitset) }

// NewCertifiedTest takes its answers from verified certificates.
func NewCertifiedTest(dungeons ...*dungeon.Dungeon) *Test {
	return newTest(dungeons, func(d *dungeon.Dungeon) dungeon.Answer { return oracle.Certify(d).Answer() })
}

func newTest(dungeons []*dungeon.Dungeon, solve func(*dungeon.Dungeon) dungeon.Answer) *Test {
	t := &Test{Dungeons: dungeons, Answers: make([]dungeon.Answer, len(dungeons)), Input: dungeon.Format(dungeons...)}
	for i, d := range dungeons {
		t.Answers[i] = solve(d)
		t.Expected = t.Answers[i].AppendLine(t.Expected)
	}
	return t
}

// A Result is the ruling on one run.
type Result struct {
	Outcome
	Verdict Verdict
	// Index is the first dungeon, from 0, whose line is not right. A program that was
	// stopped may have had later lines in its buffer, so for it this is a lower bound.
	Index int
}

// Try runs the solution on the test.
func (t *Test) Try(ctx context.Context, solution Solution, slack float64) (Result, error) {
	outcome, err := solution.Run(ctx, t.Input, slack)
	if err != nil {
		return Result{}, err
	}
	return t.Judge(outcome), nil
}

// Judge rules on an outcome.
func (t *Test) Judge(outcome Outcome) Result {
	verdict, index := compare(t.Expected, outcome.Stdout)
	if outcome.Stopped != "" {
		if verdict == AC {
			index = len(t.Dungeons) - 1
		}
		verdict = outcome.Stopped
	}
	return Result{outcome, verdict, max(0, min(index, len(t.Dungeons)-1))}
}
