package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A layout is another way to write a file, which a program may be expecting.
type layout struct {
	id, cause, change, guess string
	// The matches of pattern are replaced. In the replacement, %d stands for the number of dungeons.
	pattern, replacement string
}

func (v layout) of(test *verdict.Test) *verdict.Test {
	changed := *test
	changed.Input = regexp.MustCompile(v.pattern).ReplaceAll(test.Input, []byte(strings.ReplaceAll(v.replacement, "%d", fmt.Sprint(len(test.Dungeons)))))
	return &changed
}

func layouts() []layout {
	const unconsumed = "a blank line is not consumed"
	known := []layout{
		{"blank-line-as-row", unconsumed, "the blank line after each dungeon's last level is taken out", "read that line too", `\n\n(\d)`, "\n$1"},
		{"blank-line-as-row", unconsumed, "the blank lines are taken out", "read one more line after each level", `\n\n`, "\n"},
		{"blank-line-as-row", unconsumed, "the blank lines between levels are taken out", "read one after each level, not only after the last", `\n\n([#.SE])`, "\n$1"},
		{"newline-as-cell", "newlines are read as cells", "the newlines before the rows are taken out", `skip whitespace before each cell, as " %c" does`, `\n+([#.SE])`, "$1"},
		{"expects-a-count", "it expects a count of dungeons first", "the file starts with the number of dungeons", `there is no such number: read dungeons until "0 0 0"`, `\A`, "%d\n"},
	}
	for _, order := range axisOrders[1:] {
		header := fmt.Sprint(sideNames[order[0]], " ", sideNames[order[1]], " ", sideNames[order[2]])
		known = append(known, layout{"header-order", "it reads the header as " + header, "each header is written as " + header + ", not L R C",
			"the three sides are read in that order, or the loops that read the grid use them so", `(\d+) (\d+) (\d+)`, fmt.Sprintf("$%d $%d $%d", order[0]+1, order[1]+1, order[2]+1)})
	}
	return known
}

// probeLayout looks for a layout in which the program is right. A program that misreads the format cannot pass the sample.
func probeLayout(l *lab) []result.Note {
	sample, slack := plan.Sample().Test, l.quickSlack()
	passes := func(test *verdict.Test) bool { return isRight(l.try(test, slack)) }
	if l.run.Verdict.IsCost() && l.run.Unread || passes(sample) {
		return nil
	}
	// Each layout may hang too, so it gets little more time than the program needs to start.
	if l.run.Verdict.IsCost() && !l.OneDungeon {
		bare := l.try(verdict.NewTest(), slack)
		if slack /= 2; bare.TimeLimit > 0 && !bare.Stopped.IsCost() {
			slack = 0.02 + 2*float64(bare.CPU)/float64(bare.TimeLimit)
		}
	}
	for _, v := range layouts() {
		if passes(v.of(sample)) && passes(v.of(l.test)) && passes(v.of(verdict.NewTest(generate(plan.FullSizeDungeons, gen.Options{MaxSide: 5})...))) {
			return guess(found(v.id, v.cause, "it misreads the input: it is right here, on the sample and on other dungeons once %s", v.change), v.guess)
		}
	}
	return nil
}

// probeEnding finds the faults that lie after the last dungeon, by leaving out all the dungeons.
func probeEnding(l *lab) []result.Note {
	claims := verdict.Claims(l.run.Stdout)
	if l.OneDungeon || l.run.Verdict != verdict.RE && len(claims) != len(l.test.Answers)+1 {
		return nil
	}
	switch bare := l.try(verdict.NewTest(), l.quickSlack()); {
	case bare.Stopped == verdict.RE && slices.Equal(claims, l.test.Answers):
		return guess(found("bad-ending", "it answers, but then fails", `it prints the right answer and fails afterwards, as it does on "0 0 0" alone`),
			"it does not stop at that line, or it exits with a status other than 0")
	case l.run.Stopped == "" && len(verdict.Claims(bare.Stdout)) == 1 && len(verdict.Claims(l.try(plan.Sample().Test, 1).Stdout)) == len(plan.Sample().Answers)+1:
		return guess(found("answers-the-zeros", `it answers "0 0 0"`, `it prints one answer too many, here and on the sample, and one for "0 0 0" alone`),
			"the test for that line comes after the search")
	}
	return nil
}

func probeSilence(l *lab) []result.Note {
	if l.run.Verdict != verdict.WA || len(filledLines(l.run.Stdout)) > 0 || len(filledLines(l.try(plan.Sample().Test, 1).Stdout)) > 0 {
		return nil
	}
	return guess(found("no-output", "it prints nothing", "it prints nothing, here or for the sample"),
		"its output is not flushed or goes elsewhere, or it stops before the first dungeon")
}

// probeFirstOnly finds a program that ends after one dungeon, or after the first with a certain outcome.
func probeFirstOnly(l *lab) []result.Note {
	if answered := len(verdict.Claims(l.run.Stdout)); l.run.Verdict != verdict.WA || answered == 0 || answered >= len(l.test.Dungeons) {
		return nil
	}
	endsAfter := func(first, other *dungeon.Dungeon) bool {
		run := l.tryQuickly(first, first, other)
		return run.Stopped == "" && slices.Equal(verdict.Claims(run.Stdout), verdict.NewTest(first).Answers)
	}
	escape, trapped := plan.Sample().Dungeons[0], plan.Sample().Dungeons[1]
	outcome := "an escape"
	switch afterEscape, afterTrapped := endsAfter(escape, trapped), endsAfter(trapped, escape); {
	case afterEscape && afterTrapped:
		return found("first-only", "it answers only the first dungeon",
			`it answers only the first dungeon of a file. Loop until "0 0 0"; or, if it is meant for Luogu, which sends one dungeon a file, check it with --judge luogu`)
	case afterTrapped:
		outcome = `"Trapped!"`
	case !afterEscape:
		return nil
	}
	return guess(found("stops-after-answer", "it answers nothing after "+outcome, "once it has printed %s it answers no more dungeons, though it goes on after the other answer", outcome),
		"a return, break or exit there leaves the loop over the dungeons, or a flag is not reset")
}

// probeEarlyStop finds a header that ends the program, whatever the cells under it and the dungeons after it.
func probeEarlyStop(l *lab) []result.Note {
	answered := len(verdict.Claims(l.run.Stdout))
	if l.OneDungeon || l.run.Verdict != verdict.WA || answered >= len(l.test.Dungeons) {
		return nil
	}
	sample := plan.Sample().Dungeons
	stopsAt := func(size dungeon.Size) bool {
		run := l.try(verdict.NewTest(sample[0], geometry.Hollow(size).Dungeon(geometry.FarCorner(size), dungeon.Point{}), sample[0]), l.quickSlack())
		return run.Stopped == "" && len(verdict.Claims(run.Stdout)) == 1
	}
	size := l.test.Dungeons[answered].Size()
	if !stopsAt(size) || stopsAt(sample[0].Size()) {
		return nil
	}
	id := "stops-early"
	if size == geometry.Cube(size.Levels) && stopsAt(geometry.Cube(size.Levels%5+2)) {
		id = "stops-at-cube"
	}
	return guess(found(id, "it takes a header for the end of the file",
		`it stops for good at the header "%d %d %d", whatever the cells, though it goes on after other headers`, size.Levels, size.Rows, size.Cols),
		`the test for "0 0 0" also holds for these three numbers`)
}
