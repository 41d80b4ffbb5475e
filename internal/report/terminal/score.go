package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Score prints what a set of tests covers, and the bugs that it misses under the
// command that catches them. Then it prints how the solutions fare.
func (t *Terminal) Score(card *score.Card) {
	caught, c, p := len(card.Caught), card.Coverage, card.Problem
	all := caught + len(card.Missed)
	fmt.Fprintln(t.Out, t.paint(fmt.Sprintf("Caught %d of %d known bugs (%d%%).", caught, all, 100*caught/max(all, 1)), color.Bold))

	levels := fmt.Sprintf("L up to %d, ", c.MostLevels)
	if p.Flat() {
		levels = ""
	}
	comma := func(n int) string { return humanize.Comma(int64(n)) }
	fmt.Fprintln(t.Out)
	for _, fact := range [][2]string{
		{"tests", fmt.Sprintf("%s in %s, up to %s in one", Count(c.Dungeons, p.Noun()), Count(c.Files, "file"), comma(c.MostInAFile))},
		{"answer files", fmt.Sprintf("%s found and checked", comma(c.Answered))},
		{"sizes", fmt.Sprintf("%s to %s cells; %sR up to %d, C up to %d", comma(c.FewestCells), comma(c.MostCells), levels, c.MostRows, c.MostColumns)},
		{"largest answer", Count(c.LargestAnswer, p.Reword("minute"))},
		{"widest layer", Count(c.WidestLayer, "cell")},
		{"most searched", Count(c.MostSearched, "cell")},
		{"trapped", fmt.Sprintf("%d%% (%s)", (200*c.Trapped/max(c.Dungeons, 1)+1)/2, Count(c.Trapped, p.Noun()))},
	} {
		fmt.Fprintf(t.Out, "%s%-15s %s\n", indent, fact[0], fact[1])
	}

	if len(card.Saved) > 0 {
		t.scoreHeading("Missed, each with a saved test that catches it:")
	} else if len(card.Missed) > 0 {
		t.scoreHeading("Missed, each with a command whose output catches it (--out DIR saves them all):")
	}
	for _, model := range card.Missed {
		t.paragraph(model.ID+":", p.Reword(model.Mistake))
		fmt.Fprintln(t.Out, indent+indent+safe.Line(cmp.Or(card.Saved[model.ID], card.Commands[model.ID], "only a listed case does: --out DIR saves it")))
	}
	if len(card.Solutions) > 0 {
		t.solutionTable(card.Solutions)
		t.crossTable(card.Solutions)
		t.letThrough(card.Solutions)
		t.redundantTests(card.Redundant)
		t.timeLimit(card.TimeLimit)
	}
}

func (t *Terminal) scoreHeading(text string) { fmt.Fprintln(t.Out, "\n"+t.paint(text, color.Bold)) }

func (t *Terminal) solutionTable(solutions []*score.Solution) {
	var rows [][]string
	for i, s := range solutions {
		longest, onTests := "-", "not run"
		if failed := len(s.FailedBy()); len(s.Runs) > 0 {
			longest, onTests = cpuTime(s.Timing()), fmt.Sprintf("fails %d of %d", failed, len(s.Runs))
			if s.GetsThrough() {
				onTests = t.paint("gets through", color.FgRed, color.Bold)
			} else if failed == 0 {
				onTests = "passes"
			}
		}
		label := cmp.Or(string(s.Record.Verdict), "error")
		rows = append(rows, []string{fmt.Sprint("#", i+1), s.Name, t.paintVerdict(label, s.Record.Verdict), onTests, longest})
	}
	fmt.Fprintln(t.Out)
	t.columns([]any{"", "solution", "plan", "your tests", "longest run"}, rows)
}

// crossTable has a column for each solution that fails a test, in as many tables as the width needs.
func (t *Terminal) crossTable(solutions []*score.Solution) {
	var failing []int
	for i, s := range solutions {
		if len(s.FailedBy()) > 0 {
			failing = append(failing, i)
		}
	}
	const nameWidth, columnWidth = 30, 5
	for part := range slices.Chunk(failing, max(4, (t.Width-nameWidth)/columnWidth)) {
		header := []any{"test"}
		for _, i := range part {
			header = append(header, fmt.Sprint("#", i+1))
		}
		var rows [][]string
		for test, first := range solutions[part[0]].Runs {
			row, fails := []string{first.Name}, false
			for _, i := range part {
				cell := "."
				if v := solutions[i].Runs[test].Verdict; v != verdict.AC {
					cell, fails = t.paintVerdict(string(v), v), true
				}
				row = append(row, cell)
			}
			if fails {
				rows = append(rows, row)
			}
		}
		fmt.Fprintln(t.Out)
		t.columns(header, rows)
	}
}

func (t *Terminal) letThrough(solutions []*score.Solution) {
	for _, s := range solutions {
		if !s.GetsThrough() {
			continue
		}
		example := s.Record.Counterexample
		t.scoreHeading(fmt.Sprintf("Your tests let %s through. It gets %s on this input:", s.Name, s.Record.Verdict))
		if example.Saved != "" {
			fmt.Fprintf(t.Out, "%s%s (%s)\n", indent, safe.Line(example.Saved), Count(example.Cells, "cell"))
		} else {
			fmt.Fprint(t.Out, example.Input)
		}
	}
}

func (t *Terminal) redundantTests(names []string) {
	if len(names) > 0 {
		t.scoreHeading("These tests add nothing: the others reject the same solutions and known bugs.")
	}
	for _, name := range names {
		fmt.Fprintln(t.Out, indent+name)
	}
}

func (t *Terminal) timeLimit(limit *score.TimeLimit) {
	if limit == nil {
		t.scoreHeading("No time limit is suggested, since no solution is right.")
		return
	}
	t.scoreHeading(fmt.Sprintf("Suggested time limit: %v, for every language.", time.Duration(limit.Millis)*time.Millisecond))
	line := func(label string, timing *score.Timing, remark string) {
		fmt.Fprintf(t.Out, "%s%-15s %s, %s%s\n", indent, label, timing.Solution, cpuTime(timing), remark)
	}
	line("slowest right", limit.SlowestRight, "")
	if limit.FastestSlow != nil {
		line("fastest slow", limit.FastestSlow, "")
	}
	for _, slow := range limit.TooClose {
		line("too close", slow, ": no safe limit rejects it on these tests")
	}
}

func cpuTime(timing *score.Timing) string {
	if timing.Stopped {
		return "over " + humanize.Comma(timing.CPUMillis) + " ms"
	}
	return humanize.Comma(timing.CPUMillis) + " ms"
}
