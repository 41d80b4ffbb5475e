package check

import (
	"bytes"
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// One mistake should cost one group. So only the wording group looks at the words, only
// "several in a file" at what one dungeon does to the next, and "speed" not at the numbers.

const (
	// smallSide is the longest side of a small dungeon.
	smallSide = 6
	// spreadSize is how many dungeons are run one to a file, for a solution that fails on whole files.
	spreadSize = 24
)

// A marker runs a failed solution on the groups of tests. It borrows the solution's judge, with all its rules of fairness.
type marker struct {
	judge    *judge.Judge
	solution verdict.Solution
	err      error
}

// mark gives points to a solution that has been judged. failure is nil for AC.
func mark(ctx context.Context, j *judge.Judge, files []*plan.File, failure *judge.Failure, record *result.Record) {
	shares := fullMarks()
	if failure != nil {
		j.Report("marking", 1)
		j.Budget, j.Progress = 0, nil
		m := &marker{judge: j, solution: j.Solution}
		if shares = m.shares(ctx, files, failure); m.err != nil {
			if ctx.Err() == nil {
				record.Warn(result.Note{ID: "not-marked", Text: "it has no points, since the marking failed: " + m.err.Error()})
			}
			return
		}
	}
	record.Award(shares)
}

func fullMarks() map[string]float64 {
	shares := map[string]float64{}
	for _, group := range result.MarkingScheme() {
		shares[group.Name] = 1
	}
	return shares
}

// shares returns the share of each group's points that the solution earns.
func (m *marker) shares(ctx context.Context, files []*plan.File, failure *judge.Failure) map[string]float64 {
	var small, large []*plan.File
	for _, file := range slices.Concat([]*plan.File{{Test: failure.Test, Name: "counterexample"}}, files) {
		if isSmall(file.Test) {
			small = append(small, file)
		} else {
			large = append(large, file)
		}
	}
	inSmall, inLarge := m.run(ctx, small, byNumbers), m.run(ctx, large, byNumbers)
	shares := fullMarks()
	shares[result.GroupSmall], shares[result.GroupFullSize] = m.oneToAFile(ctx, small, inSmall), m.oneToAFile(ctx, large, inLarge)
	if onlyInWords(failure) || !m.wordsAreRight(ctx) {
		shares[result.GroupWording] = 0
	}
	// A large file that fails though its dungeons pass alone shows a fault of speed or of state.
	rightAlone, tooSlow := shares[result.GroupFullSize] == 1, inLarge != nil && inLarge.Verdict.IsCost()
	if inSmall != nil || inLarge != nil && rightAlone && !tooSlow {
		shares[result.GroupSeveral] = 0
	}
	if inLarge != nil && (tooSlow || shares[result.GroupFullSize] == 0 || m.run(ctx, large, byCount) != nil) {
		shares[result.GroupSpeed] = 0
	}
	// A flaky failure may not have shown again, but a rejected solution never gets full marks.
	if maps.Equal(shares, fullMarks()) {
		shares[groupOf(failure)] = 0
	}
	return shares
}

func isSmall(test *verdict.Test) bool {
	return !slices.ContainsFunc(test.Dungeons, func(d *dungeon.Dungeon) bool { return d.Size().LongestSide() > smallSide })
}

func groupOf(failure *judge.Failure) string {
	switch {
	case failure.Verdict.IsCost():
		return result.GroupSpeed
	case len(failure.Test.Dungeons) > 1:
		return result.GroupSeveral
	case isSmall(failure.Test):
		return result.GroupSmall
	}
	return result.GroupFullSize
}

// run returns the first failure on the files, with the solution's output rewritten.
func (m *marker) run(ctx context.Context, files []*plan.File, rewrite func(test *verdict.Test, output []byte) []byte) *judge.Failure {
	if m.err != nil {
		return nil
	}
	m.judge.Solution = rewritten{m.solution, rewrite}
	defer func() { m.judge.Solution = m.solution }()
	var failure *judge.Failure
	failure, m.err = m.judge.FindFailure(ctx, files, new(result.Record))
	return failure
}

// oneToAFile gives the share that a solution earns on the dungeons of the files, each run alone: all if
// it is right on them, and half if on most. failure is what it did on the whole files.
func (m *marker) oneToAFile(ctx context.Context, files []*plan.File, failure *judge.Failure) float64 {
	if failure == nil {
		return 1
	}
	var spread []*dungeon.Dungeon
	for _, file := range files {
		each := min(len(file.Dungeons), 1+spreadSize/len(files))
		for i := range each {
			spread = append(spread, file.Dungeons[len(file.Dungeons)-1-i*len(file.Dungeons)/each])
		}
	}
	suspects := failure.Test.Dungeons[failure.Index:]
	wrong, mayBeWrong := 0, len(spread)/4
	for i, d := range slices.Concat(spread, suspects[:min(len(suspects), plan.FullSizeDungeons)]) {
		switch failed := m.run(ctx, []*plan.File{{Test: verdict.NewTest(d)}}, byNumbers); {
		case failed == nil:
		case failed.Verdict.IsCost(): // each further one would take a whole time limit
			return 0
		case i >= len(spread):
			return 0.5
		default:
			if wrong++; wrong > mayBeWrong {
				return 0
			}
		}
	}
	if wrong > 0 {
		return 0.5
	}
	return 1
}

// wordsAreRight reports whether all that the solution prints for an escape, for one of a
// single minute and for a trapped dungeon is in the judge's words, whatever the numbers.
func (m *marker) wordsAreRight(ctx context.Context) bool {
	sentence := regexp.MustCompile(`^(Escaped in -?\d+ minute\(s\)\.|Trapped!)$`)
	tests, escaped := []*verdict.Test{plan.Sample().Test}, false
	for _, text := range []string{"1 1 2\nSE\n", "1 1 3\nS#E\n"} {
		file, _ := dungeon.Parse([]byte(text))
		tests = append(tests, verdict.NewTest(file...))
	}
	for _, test := range tests {
		outcome, err := m.solution.Run(ctx, test.Input, 1)
		if err != nil {
			m.err = err
		}
		for _, line := range verdict.Lines(outcome.Stdout) {
			if outcome.Stopped == "" && !sentence.Match(line) {
				return false
			}
			escaped = escaped || bytes.HasPrefix(line, []byte("Escaped")) && sentence.Match(line)
		}
	}
	return escaped
}

func onlyInWords(failure *judge.Failure) bool {
	return failure.Stopped == "" && slices.Equal(numbers(failure.Test, failure.Stdout), failure.Test.Answers)
}

// rewritten is a solution whose output is changed before it is compared.
type rewritten struct {
	verdict.Solution
	rewrite func(test *verdict.Test, output []byte) []byte
}

func (r rewritten) Run(ctx context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	outcome, err := r.Solution.Run(ctx, input, slack)
	if err != nil || outcome.Stopped != "" {
		return outcome, err
	}
	file, err := dungeon.Parse(input)
	outcome.Stdout = r.rewrite(verdict.NewTest(file...), outcome.Stdout)
	return outcome, err
}

// byNumbers puts the answers that output gives into the judge's words.
func byNumbers(test *verdict.Test, output []byte) (text []byte) {
	for _, answer := range numbers(test, output) {
		if answer == verdict.Nonsense {
			return append(text, "?\n"...)
		}
		text = answer.AppendLine(text)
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

var number = regexp.MustCompile(`-?\d+`)

// numbers reads the answers in output. If the words are too far off to be recognised, it takes a line
// for each dungeon: the line's number, or "trapped" for -1 or none.
func numbers(test *verdict.Test, output []byte) (answers []dungeon.Answer) {
	claims := verdict.Claims(output)
	lines := slices.DeleteFunc(verdict.Lines(output), func(line []byte) bool { return len(line) == 0 })
	if len(claims) == len(test.Answers) || len(lines) != len(test.Answers) {
		return claims
	}
	for _, line := range lines {
		found := number.FindAll(line, -1)
		if len(found) == 0 || string(found[len(found)-1]) == "-1" {
			answers = append(answers, dungeon.Trapped)
		} else if minutes, err := strconv.Atoi(string(found[len(found)-1])); err == nil && minutes >= 0 {
			answers = append(answers, dungeon.Answer(minutes))
		} else {
			answers = append(answers, verdict.Nonsense)
		}
	}
	return answers
}
