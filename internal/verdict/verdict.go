// Package verdict runs a solution on one file and compares its output as a judge does.
package verdict

import (
	"context"
	"time"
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
