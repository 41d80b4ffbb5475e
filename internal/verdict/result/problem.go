package result

import (
	"cmp"
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// SetProblem records what the solution was judged on. Call it after setting Judge.
func (r *Record) SetProblem(p *problem.Problem) {
	if r.Judge != "" {
		return
	}
	if r.Problem = p.ID; !p.IsBuiltin() {
		r.ProblemFile = p.Source
	}
}

// ProblemOf returns the problem in whose text the record's counterexamples are.
func (r *Record) ProblemOf() *problem.Problem {
	p, _ := r.parseProblem() // Read has refused a record that has none
	return cmp.Or(p, problem.Default())
}

func (r *Record) parseProblem() (*problem.Problem, error) {
	switch {
	case r.ProblemFile != "":
		p, err := problem.Parse(r.Problem, []byte(r.ProblemFile))
		if err != nil {
			return nil, fmt.Errorf(`its "problem_file" is damaged: %w`, err)
		}
		return p, nil
	case r.Problem != "" && problem.Builtin(r.Problem) == nil:
		return nil, fmt.Errorf("the problem %q is not built into this program: upgrade dungeonfuzz", r.Problem)
	case r.Problem != "":
		return problem.Builtin(r.Problem), nil
	case r.Judge == "luogu":
		return problem.Builtin("luogu"), nil
	case r.Judge == "acwing":
		return problem.Default().WithMaxSide(100), nil
	case r.Judge == "": // a Go function may be given any size
		return problem.Default().WithMaxSide(dungeon.MaxSide), nil
	}
	return problem.Default(), nil
}
