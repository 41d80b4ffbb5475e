package diagnose

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// offFormatSlack shortens the limits: a program that misreads its input often loops.
const offFormatSlack = 0.3

// A layout rewrites the whitespace of a test.
type layout struct {
	name        string
	pattern     *regexp.Regexp
	replacement string
}

func (v layout) of(test *verdict.Test) *verdict.Test {
	changed := *test
	changed.Input = v.pattern.ReplaceAll(test.Input, []byte(v.replacement))
	return &changed
}

var noBlankLines = layout{"missing blank lines", regexp.MustCompile(`\n\n`), "\n"}

// Brittleness tries a right solution on input that is slightly off the format.
// It returns a warning, or nil if the solution copes.
func Brittleness(ctx context.Context, solution verdict.Solution) *result.Note {
	var breaks []string
	for _, v := range []layout{
		{"CRLF line ends", regexp.MustCompile(`\n`), "\r\n"},
		{"trailing spaces", regexp.MustCompile(`(.)\n`), "$1 \n"},
		noBlankLines,
	} {
		run, err := v.of(plan.Sample().Test).Try(ctx, solution, offFormatSlack)
		if err == nil && run.Verdict != verdict.AC && (!run.Verdict.IsCost() || startsQuickly(ctx, solution)) {
			breaks = append(breaks, v.name)
		}
	}
	if len(breaks) == 0 {
		return nil
	}
	return &result.Note{ID: "brittle", Text: "would break on input with " + strings.Join(breaks, ", or ") + " (valid tests have none)"}
}

// startsQuickly is the control for a time-out: a slow start is no sign of brittleness.
func startsQuickly(ctx context.Context, solution verdict.Solution) bool {
	run, err := plan.Sample().Try(ctx, solution, offFormatSlack/2)
	return err == nil && run.Verdict == verdict.AC
}

// probeLayout looks for a layout on which the program is right.
// A program that misreads the format cannot pass the sample.
func probeLayout(l *lab) []result.Note {
	sample := plan.Sample().Test
	if isRight(l.try(sample, offFormatSlack)) {
		return nil
	}
	for _, suspect := range []struct {
		layout
		id, cause, fix string
	}{
		{
			layout{"the blank line after each dungeon's last level", regexp.MustCompile(`\n\n(\d)`), "\n$1"},
			"blank-line-as-row", "a blank line is not consumed", "read that line too",
		},
		{
			layout{"the blank lines", noBlankLines.pattern, noBlankLines.replacement},
			"blank-line-as-row", "a blank line is not consumed", "read one more line after each level",
		},
		{
			layout{"the newlines before the rows", regexp.MustCompile(`\n+([#.SE])`), "$1"},
			"newline-as-cell", "newlines are read as cells", `skip whitespace before each cell, as " %c" does`,
		},
	} {
		if isRight(l.try(suspect.of(sample), offFormatSlack)) && isRight(l.try(suspect.of(l.test), offFormatSlack)) {
			return found(suspect.id, suspect.cause,
				"it misreads the input: it is right, here and on the sample, once we take out %s; %s", suspect.name, suspect.fix)
		}
	}
	return nil
}

// probeEnding finds the faults that lie after the last dungeon, by leaving out all the dungeons.
func probeEnding(l *lab) []result.Note {
	if l.run.Stopped == "" {
		return nil
	}
	switch bare := l.try(verdict.NewTest(), 1); {
	case bare.Stopped == verdict.RE && slices.Equal(verdict.Claims(l.run.Stdout), l.test.Answers):
		return found("bad-ending", "it answers, but then fails",
			`it prints the right answer and fails afterwards, as it does on "0 0 0" alone: stop at that line, and exit with status 0`)
	case (bare.Stopped == verdict.TLE || bare.Stopped == verdict.OLE) && !l.passes(corridor(2, 1)):
		return found("never-stops", "it does not stop at the end of the file",
			`it does not finish even on a file that is only "0 0 0": it misses that line, or spends its time before it reads anything`)
	}
	return nil
}
