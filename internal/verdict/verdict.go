// Package verdict runs a solution on one file and compares its output as a judge does.
package verdict

import (
	"context"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A Verdict is a judge's ruling.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	PE  Verdict = "PE"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	OLE Verdict = "OLE"
	RE  Verdict = "RE"
	CE  Verdict = "CE"
)

var names = map[Verdict]string{
	AC: "Accepted", WA: "Wrong Answer", PE: "Presentation Error", TLE: "Time Limit Exceeded",
	MLE: "Memory Limit Exceeded", OLE: "Output Limit Exceeded", RE: "Runtime Error", CE: "Compile Error",
}

// Name spells the verdict out. It is empty for an unknown verdict.
func (v Verdict) Name() string { return names[v] }

// IsCost reports whether the verdict is about a limit, and so depends on the size of the file.
func (v Verdict) IsCost() bool { return v == TLE || v == MLE || v == OLE }

// A Solution is whatever turns a judge's file into output: a process, a Go
// function or a model of a bug.
type Solution interface {
	// Run runs the solution once, with its limits multiplied by slack. An error
	// means that it could not be run, which is no fault of the solution.
	Run(ctx context.Context, input []byte, slack float64) (Outcome, error)
}

// An Outcome is what one run did.
type Outcome struct {
	Stdout, Stderr []byte
	CPU            time.Duration
	Memory         int64 // peak, in bytes
	// Stopped is TLE, MLE, OLE or RE if the run did not end well, and Detail says how.
	Stopped Verdict
	Detail  string
	// Idle says that a TLE came from waiting, not from computing.
	Idle bool
	// Unread says that the program is known not to have read any of its input.
	Unread bool
	// The limits at a slack of 1. They are zero if the solution is not a process.
	TimeLimit   time.Duration
	MemoryLimit int64
}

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
