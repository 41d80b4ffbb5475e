package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A layout is another way to write a file, which a program may be expecting.
type layout struct {
	findings Findings
	// The matches of pattern are replaced. In the replacement, %d stands for the number of dungeons.
	pattern, replacement string
}

func (s space) layouts() []layout {
	misreads := func(id string, m mistake.ID, change string) Findings {
		return found(id, m, "it misreads the input: it fails on simple corridors, and is right on them once %s", change)
	}
	blankLine := func(change string) Findings {
		return misreads("blank-line-as-row", mistake.BlankLine, change).certain()
	}
	known := []layout{
		{blankLine("the blank line after the last level is taken out").seeing("the blank line after the last level is not read", "read that line too"), `\n\n(\d)`, "\n$1"},
		{blankLine("the blank lines are taken out"), `\n\n`, "\n"},
		{blankLine("the blank lines between levels are taken out").saying("the blank lines between the levels are not read"), `\n\n([#.SE])`, "\n$1"},
		{misreads("newline-as-cell", mistake.NewlineAsCell, "the newlines before the rows are taken out").certain(), `\n+([#.SE])`, "$1"},
		{misreads("expects-a-count", mistake.ExpectsCount, "the file starts with the number of dungeons").certain(), `\A`, "%d\n"},
	}
	for _, order := range axisOrders[1:] {
		header := fmt.Sprint(s.sideName(order[0]), " ", s.sideName(order[1]), " ", s.sideName(order[2]))
		findings := misreads("header-order", mistake.HeaderOrder, "each header is written as "+header+", not L R C").or(mistake.WrongSide)
		known = append(known, layout{findings.seeing("it takes the sides to be "+header, "they come as levels, rows, columns"),
			`(\d+) (\d+) (\d+)`, fmt.Sprintf("$%d $%d $%d", order[0]+1, order[1]+1, order[2]+1)})
	}
	return known
}

var header = lazy.Regexp(`(?m)^[1-9]`)

func (v layout) workaround() *Workaround {
	pattern := regexp.MustCompile(v.pattern)
	return &Workaround{rewrite: func(input []byte) []byte {
		dungeons := len(header().FindAllIndex(input, -1))
		return pattern.ReplaceAll(input, []byte(strings.ReplaceAll(v.replacement, "%d", fmt.Sprint(dungeons))))
	}}
}

// easyDungeons are corridors deep in rock, on which few faults show but those of reading.
// Each has a move, a length and a size of its own, so that no other fault spoils all three.
func easyDungeons() (file []*dungeon.Dungeon) {
	for axis, sides := range [][3]int{{6, 4, 5}, {4, 7, 5}, {5, 4, 8}} {
		file = append(file, straight(geometry.SizeOf(sides), point(1, 1, 1), geometry.Moves[2*axis], 2+axis))
	}
	return file
}

// easyDungeon is one such corridor that any space has.
func (s space) easyDungeon() *dungeon.Dungeon {
	return straight(s.size(5, 4, 8), s.point(1, 1, 1), geometry.Moves[4], 4)
}

// probeLayout looks for a layout in which the program reads the easy dungeons rightly.
// A program that misreads the format cannot pass the sample. The layouts are those of Dungeon Master.
func probeLayout(l *lab) Findings {
	if !l.problem.IsDungeonMaster() || !l.problem.IsBuiltin() {
		return nil
	}
	slack := l.quickSlack()
	answers := func(test *verdict.Test) bool {
		run := l.try(test, slack)
		return run.Stopped == "" && slices.Equal(ReadOutput(test, run.Stdout).Answers, test.Answers)
	}
	if l.run.Verdict.IsCost() && l.run.Unread || answers(l.sample()) {
		return nil
	}
	// Each layout may hang too, so it gets little more time than the program needs to start.
	if l.run.Verdict.IsCost() && !l.oneCase() {
		bare := l.try(l.test.With(), slack)
		slack /= 2
		if bare.TimeLimit > 0 && !bare.Stopped.IsCost() {
			slack = 0.02 + 2*float64(bare.CPU)/float64(bare.TimeLimit)
		}
	}
	// One dungeon may be right by luck, and one wrong because a move is missing, so a layout must gain two.
	const gain = 2
	easy := easyDungeons()
	needed := gain + len(where(easy, func(d *dungeon.Dungeon) bool { return answers(l.test.With(d)) }))
	readsUnder := func(w *Workaround) bool {
		possible := len(easy)
		for _, d := range easy {
			test := l.test.With(d)
			if test.Input = w.rewrite(test.Input); possible >= needed && !answers(test) {
				possible--
			}
		}
		return possible >= needed
	}
	for _, v := range l.layouts() {
		if v.findings[0].Mistake == mistake.HeaderOrder { // a wrong order may get two by luck
			needed = max(needed, len(easy))
		}
		if w := v.workaround(); readsUnder(w) {
			return v.findings.avoiding(w)
		}
	}
	return nil
}
