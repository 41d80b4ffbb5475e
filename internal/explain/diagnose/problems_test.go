package diagnose_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/problemtest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A strict program is a model that reads and writes the text of a problem. It fails the test if an input is not legal.
type strict struct {
	t       *testing.T
	problem *problem.Problem
	model   *bugs.Model
}

func (s strict) Run(_ context.Context, input []byte, _ float64) (verdict.Outcome, error) {
	mazes, err := s.problem.ReadExact(bytes.NewReader(input))
	if err != nil {
		s.t.Errorf("%v, in\n%s\nfor\n%s", err, input, s.problem.Source)
		return verdict.Outcome{}, err
	}
	test := verdict.TestOf(s.problem).Part(mazes...)
	var out verdict.Outcome
	claims, finished := s.model.Claims(test)
	if !finished {
		out.Stopped = verdict.RE
	}
	for i, claim := range claims {
		if claim == dungeon.Trapped && s.problem.Reachable {
			out.Stopped = verdict.RE
			break
		}
		out.Stdout = s.problem.AppendLine(out.Stdout, i, mazes[i], claim)
	}
	return out, nil
}

// diagnosedFor returns false if the problem's plan cannot show the bug.
func diagnosedFor(t *testing.T, p *problem.Problem, files []*plan.File, model *bugs.Model) (diagnose.Findings, bool) {
	if model.Kind == bugs.Cost {
		return nil, false
	}
	first := slices.IndexFunc(files, func(file *plan.File) bool { return model.CaughtBy(file.Test) })
	if first < 0 {
		return nil, false
	}
	j := &judge.Judge{Solution: strict{t, p, model}, Problem: p, ShrinkTime: time.Hour}
	findings := examined(t, j, files[first:])
	foreign := `(?i)dungeon|minute|trapped!|0 0 0|%!`
	if p.Flat() {
		foreign += `|level|cube|six|\b(up|down) \(|\dx\d+x\d`
	}
	if p.Letters.Start != "S" {
		foreign += `|(?-i:\b[SE]\b)`
	}
	for _, f := range findings {
		if text := f.Text + "\n" + f.Wrong + "\n" + f.Remedy + "\n" + f.Cause(); regexp.MustCompile(foreign).MatchString(text) {
			t.Errorf("%s is not in the problem's words:\n%s\nfor\n%s", model.ID, text, p.Source)
		}
	}
	return findings, true
}

func isQuick(model *bugs.Model) bool {
	return model.Kind != bugs.Capacity && model.Makes != mistake.Overestimate
}

func TestOtherProblemsGetTrueCausesFromLegalInputs(t *testing.T) {
	names := []string{"boj2178", "abc007c", "swea5105", "poj2225", "openjudge7218"}
	general := map[mistake.ID]mistake.ID{
		mistake.Overestimate: mistake.SearchOrder, mistake.NoRequeue: mistake.SearchOrder, mistake.DeepRecursion: mistake.SmallNumber,
	}
	for _, name := range names[:testenv.Effort(1, len(names))] {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := problem.Builtin(name)
			files, failing, named := plan.For(p, 1), 0, 0
			for _, model := range bugs.All() {
				if !isQuick(model) && (!testenv.Thorough() || !p.OneCase()) {
					continue
				}
				findings, fails := diagnosedFor(t, p, files, model)
				if !fails {
					continue
				}
				failing++
				for _, f := range findings.Causes() {
					switch {
					case f.PointsTo(model.Makes) || f.Mistake == general[model.Makes]:
						named++
					case !f.Mistake.IsSymptom():
						t.Errorf("%s is taken for %s: %s", model.ID, f.Mistake, f.Text)
					}
				}
			}
			if 3*named < 2*failing {
				t.Errorf("only %d of %d bugs were named", named, failing)
			}
		})
	}
}

func TestNoProbeOfAnyProblemIsIllegalOrPanics(t *testing.T) {
	random, models := rand.New(rand.NewPCG(7, 8)), bugs.All()
	for range testenv.Effort(1, 25) {
		p := problemtest.Random(random)
		files := plan.For(p, 1)
		for range testenv.Effort(4, 10) {
			diagnosedFor(t, p, files, models[random.IntN(len(models))])
		}
	}
}

// A ruled program reads a problem's text, and answers each maze by a rule.
type ruled struct {
	problem *problem.Problem
	answer  func(m problem.Maze, right dungeon.Answer) dungeon.Answer
}

func (r ruled) Run(_ context.Context, input []byte, _ float64) (out verdict.Outcome, _ error) {
	mazes, err := r.problem.ReadExact(bytes.NewReader(input))
	for i, m := range mazes {
		out.Stdout = r.problem.AppendLine(out.Stdout, i, m, r.answer(m, problem.Solve(m, solvers.Bitset)))
	}
	return out, err
}

func TestFaultsThatOnlyOtherProblemsHave(t *testing.T) {
	transposed := func(p dungeon.Point) dungeon.Point { return dungeon.Point{Level: p.Level, Row: p.Col, Col: p.Row} }
	for _, c := range []struct {
		problem, id, text string
		answer            func(problem.Maze, dungeon.Answer) dungeon.Answer
	}{
		{"boj2178", "constant-answer", "it gives 1 whatever the maze", func(problem.Maze, dungeon.Answer) dungeon.Answer { return 0 }},
		{"openjudge2753", "same-cell", "the start is the exit", func(_ problem.Maze, right dungeon.Answer) dungeon.Answer { return max(right, 1) }},
		{"poj2225", "turned", "for (level, column, row)", func(m problem.Maze, right dungeon.Answer) dungeon.Answer {
			start, exit := transposed(m.Start()), transposed(m.Exit())
			switch {
			case problem.IsSameCell(m):
				return right
			case !m.Open(start) || !m.Open(exit):
				return dungeon.Trapped
			}
			return solvers.Bitset(geometry.WithEnds(m.(*dungeon.Dungeon), start, exit))
		}},
	} {
		p := problem.Builtin(c.problem)
		j := &judge.Judge{Solution: ruled{p, c.answer}, Problem: p, ShrinkTime: time.Hour}
		if ids, text := spelled(examined(t, j, plan.For(p, 1))); !slices.Equal(ids, []string{c.id}) || !strings.Contains(text, c.text) {
			t.Errorf("%s: got %v, want %s with %q:\n%s", c.problem, ids, c.id, c.text, text)
		}
	}
}
