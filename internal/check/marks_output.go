package check

import (
	"bytes"
	"context"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A rewrite changes a solution's output, so that a group of tests overlooks the faults that another counts.
type rewrite func(test *verdict.Test, output []byte) []byte

// rewritten is a solution whose output is changed before it is compared.
type rewritten struct {
	verdict.Solution
	like    *verdict.Test // any test of the same problem
	rewrite rewrite
}

func (r rewritten) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	outcome, err := r.Solution.Run(ctx, input, slack)
	if err != nil || outcome.Stopped != "" {
		return outcome, err
	}
	mazes, _, err := r.like.Problem.Read(bytes.NewReader(input))
	outcome.Stdout = r.rewrite(r.like.Part(mazes...), outcome.Stdout)
	return outcome, err
}

// byNumbers takes output for right if it gives the right answers, in any words.
func byNumbers(test *verdict.Test, output []byte) (text []byte) {
	for i, answer := range numbers(test, output) {
		if i >= len(test.Answers) || answer != test.Answers[i] {
			return append(text, "wrong answer\n"...)
		}
		text = test.Problem.AppendLine(text, i, test.Mazes[i], answer)
	}
	return text
}

// byCount takes any output for right that answers every dungeon.
func byCount(test *verdict.Test, output []byte) []byte {
	if len(numbers(test, output)) == len(test.Answers) {
		return test.Expected
	}
	return output
}

var number = lazy.Regexp(`-?\d+`)

// numbers reads the answers in output. If the words are too far off to be recognised, it takes a line
// for each dungeon: the line's last number, or "trapped" for -1 or none.
func numbers(test *verdict.Test, output []byte) (answers []dungeon.Answer) {
	claims := test.Claims(output)
	lines := slices.DeleteFunc(verdict.Lines(output), func(line []byte) bool { return len(line) == 0 })
	if len(claims) == len(test.Answers) || len(lines) != len(test.Answers) {
		return claims
	}
	for _, line := range lines {
		found := number().FindAll(line, -1)
		if len(found) == 0 || string(found[len(found)-1]) == "-1" {
			answers = append(answers, dungeon.Trapped)
		} else {
			answers = append(answers, test.Problem.Claim(string(found[len(found)-1])))
		}
	}
	return answers
}
