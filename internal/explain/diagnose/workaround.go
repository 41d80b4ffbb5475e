package diagnose

import (
	"bytes"
	"context"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Workaround runs a program so that one of its faults does not show.
type Workaround struct {
	// Alone says to give each dungeon a run of its own.
	Alone bool

	rewrite func(input []byte) []byte
	forgive func(*verdict.Test, *verdict.Outcome)
}

var (
	alone = &Workaround{Alone: true}

	// anyForm takes the answers in whatever words, and among whatever other text.
	anyForm = &Workaround{forgive: func(test *verdict.Test, run *verdict.Outcome) {
		if answers := ReadOutput(test, run.Stdout).Answers; len(answers) > 0 {
			run.Stdout = printed(test, answers)
		}
	}}

	// anyWords takes a line with a number for an escape, and any other for no way out.
	anyWords = &Workaround{forgive: func(test *verdict.Test, run *verdict.Outcome) {
		var answers []dungeon.Answer
		for _, line := range filledLines(run.Stdout) {
			answers = append(answers, guessAnswer(test, line))
		}
		run.Stdout = printed(test, answers)
	}}

	// anyEnding overlooks what follows the last answer.
	anyEnding = &Workaround{forgive: func(test *verdict.Test, run *verdict.Outcome) {
		lines := filledLines(run.Stdout)
		extra := len(test.Claims(run.Stdout)) - len(test.Answers)
		if extra == 1 {
			run.Stdout = append(bytes.Join(lines[:len(lines)-1], []byte("\n")), '\n')
		}
		if answeredAll := extra == 0 || extra == 1; answeredAll && run.Stopped == verdict.RE {
			run.Stopped, run.Detail = "", ""
		}
	}}

	// anyLength takes any length of a route for the right one.
	anyLength = &Workaround{forgive: func(test *verdict.Test, run *verdict.Outcome) {
		answers := test.Claims(run.Stdout)
		if run.Stopped.IsCost() || len(answers) != len(test.Answers) {
			return
		}
		for i, want := range test.Answers {
			if want != dungeon.Trapped && answers[i] != dungeon.Trapped {
				answers[i] = want
			}
		}
		run.Stdout = printed(test, answers)
	}}
)

// Wrap returns the solution with the workaround, but for Alone, which is for its judge to arrange.
func (w *Workaround) Wrap(p *problem.Problem, solution verdict.Solution) verdict.Solution {
	return workedAround{w, p, solution}
}

type workedAround struct {
	*Workaround
	problem  *problem.Problem
	solution verdict.Solution
}

func (w workedAround) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	given := input
	if w.rewrite != nil {
		given = w.rewrite(input)
	}
	run, err := w.solution.Run(ctx, given, slack)
	if err != nil || w.forgive == nil {
		return run, err
	}
	mazes, _, err := w.problem.Read(bytes.NewReader(input))
	if err != nil { // a probe has changed the layout, so only the form of the answers can be judged
		mazes = slices.Repeat(problem.Mazes(w.problem.Smallest()), max(len(w.problem.Claims(run.Stdout)), 1))
	}
	w.forgive(verdict.TestOf(w.problem).Part(mazes...), &run)
	return run, nil
}

// printed returns the output that gives these answers in the right words.
func printed(test *verdict.Test, answers []dungeon.Answer) (output []byte) {
	for i, answer := range answers {
		output = append(append(output, rightLine(test, i, answer)...), '\n')
	}
	return output
}

// rightLine words the answer with that index. There may be more answers than dungeons.
func rightLine(test *verdict.Test, index int, answer dungeon.Answer) []byte {
	maze := problem.Maze(test.Problem.Smallest())
	if index < len(test.Mazes) {
		maze = test.Mazes[index]
	}
	return []byte(test.Problem.Line(index, maze, answer))
}
