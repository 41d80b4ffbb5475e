package verdict

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A Test is a judge's file with its answers, both in the text of its problem.
type Test struct {
	Problem *problem.Problem
	Mazes   []problem.Maze
	// Dungeons are the Mazes. The problem's smallest dungeon stands in for one whose start is its exit.
	Dungeons []*dungeon.Dungeon
	Answers  []dungeon.Answer
	// Input is several files if the problem's hold fewer cases than the test. See [Files].
	Input    []byte
	Expected []byte
	// Illegal says which promise of the statement the test would break. It then has no Input, and is never run.
	Illegal error
}

// anySize is Dungeon Master with every side that package dungeon can hold.
var anySize = sync.OnceValue(func() *problem.Problem { return problem.Default().WithMaxSide(dungeon.MaxSide) })

// NewTest is [TestOf] for Dungeon Master, of any size.
func NewTest(dungeons ...*dungeon.Dungeon) *Test { return TestOf(anySize(), dungeons...) }

// NewCertifiedTest is [CertifiedTestOf] for Dungeon Master, of any size.
func NewCertifiedTest(dungeons ...*dungeon.Dungeon) *Test {
	return CertifiedTestOf(anySize(), problem.Mazes(dungeons...)...)
}

// TestOf takes its answers from the fastest solver. That is for searching:
// whatever reaches a user goes through CertifiedTestOf.
func TestOf(p *problem.Problem, dungeons ...*dungeon.Dungeon) *Test {
	return newTest(p, problem.Mazes(dungeons...), solvers.Bitset)
}

// CertifiedTestOf takes its answers from verified certificates.
func CertifiedTestOf(p *problem.Problem, mazes ...problem.Maze) *Test {
	return newTest(p, mazes, func(d *dungeon.Dungeon) dungeon.Answer { return oracle.Certify(d).Answer() })
}

// ReadTest reads a saved counterexample, and certifies its answers.
func ReadTest(p *problem.Problem, text string) (*Test, error) {
	mazes, _, err := p.Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return CertifiedTestOf(p, mazes...), nil
}

// With returns a test of other dungeons for the same problem.
func (t *Test) With(dungeons ...*dungeon.Dungeon) *Test { return TestOf(t.Problem, dungeons...) }

// Part returns a test of some of the mazes of t.
func (t *Test) Part(mazes ...problem.Maze) *Test { return newTest(t.Problem, mazes, solvers.Bitset) }

func newTest(p *problem.Problem, mazes []problem.Maze, solve func(*dungeon.Dungeon) dungeon.Answer) *Test {
	t := &Test{Problem: p, Mazes: mazes, Dungeons: make([]*dungeon.Dungeon, len(mazes)), Answers: make([]dungeon.Answer, len(mazes))}
	t.Input, t.Illegal = p.Write(mazes)
	for i, m := range mazes {
		if t.Dungeons[i], _ = m.(*dungeon.Dungeon); t.Dungeons[i] == nil {
			t.Dungeons[i] = p.Smallest()
		}
		t.Answers[i] = problem.Solve(m, solve)
		t.Expected = p.AppendLine(t.Expected, i, m, t.Answers[i])
	}
	return t
}

// Cells returns the number of cells in all the mazes.
func (t *Test) Cells() (cells int) {
	for _, m := range t.Mazes {
		cells += m.Size().Cells()
	}
	return cells
}

// HasSameCell reports whether some maze's start is its exit, so that Dungeons has a stand-in.
func (t *Test) HasSameCell() bool { return slices.ContainsFunc(t.Mazes, problem.IsSameCell) }

// Claims returns the answers that output gives, whatever its punctuation, case and spacing.
func (t *Test) Claims(output []byte) []dungeon.Answer { return t.Resolve(t.Problem.Claims(output)) }

// Resolve takes a claim for the right answer where the problem has one line for both.
func (t *Test) Resolve(claims []dungeon.Answer) []dungeon.Answer {
	for i, claim := range claims[:min(len(claims), len(t.Answers))] {
		if claim != t.Answers[i] && t.PrintsAlike(i, claim, t.Answers[i]) {
			claims[i] = t.Answers[i]
		}
	}
	return claims
}

// PrintsAlike reports whether two answers to the maze with that index have the same line, as "#1 0" is for swea5105.
func (t *Test) PrintsAlike(index int, a, b dungeon.Answer) bool {
	return t.Problem.Line(index, t.Mazes[index], a) == t.Problem.Line(index, t.Mazes[index], b)
}

// Files cuts a test's Input into what the solution reads, run by run.
func Files(input []byte) [][]byte { return bytes.Split(input, []byte{problem.FileSeparator}) }

// A Result is the ruling on one run.
type Result struct {
	Outcome
	Verdict Verdict
	// Index is the first dungeon, from 0, whose line is not right. A program that was
	// stopped may have had later lines in its buffer, so for it this is a lower bound.
	Index int

	test *Test
}

// Claims returns the answers that the run gave. See [Test.Claims].
func (r Result) Claims() []dungeon.Answer {
	if r.test == nil {
		return nil
	}
	return r.test.Claims(r.Stdout)
}

// Try runs the solution on the test. An illegal test is not run: the error is then [problem.ErrIllegal].
// If it takes several runs, their outputs are joined by line breaks, and the time and memory are those of the costliest.
func (t *Test) Try(ctx context.Context, solution Solution, slack float64) (Result, error) {
	if t.Illegal != nil {
		return Result{}, t.Illegal
	}
	var all Outcome
	for i, file := range Files(t.Input) {
		before := all
		var err error
		if all, err = solution.Run(ctx, file, slack); err != nil {
			return Result{}, err
		}
		if i > 0 {
			all.Stdout = slices.Concat(bytes.TrimRight(before.Stdout, whitespace), []byte("\n"), all.Stdout)
			all.CPU, all.Memory = max(all.CPU, before.CPU), max(all.Memory, before.Memory)
		}
		if all.Stopped != "" {
			break
		}
	}
	return t.Judge(all), nil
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
	return Result{outcome, verdict, max(0, min(index, len(t.Dungeons)-1)), t}
}
