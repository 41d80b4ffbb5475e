package terminal

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
)

// Score prints what a set of tests covers, and the bugs that it misses under the
// command that catches them.
func (t *Terminal) Score(card *score.Card) {
	caught, c := len(card.Caught), card.Coverage
	all := caught + len(card.Missed)
	fmt.Fprintln(t.Out, t.paint(fmt.Sprintf("Caught %d of %d known bugs (%d%%).", caught, all, 100*caught/all), color.Bold))

	comma := func(n int) string { return humanize.Comma(int64(n)) }
	fmt.Fprintln(t.Out)
	for _, fact := range [][2]string{
		{"tests", fmt.Sprintf("%s in %s, up to %s in one", Count(c.Dungeons, "dungeon"), Count(c.Files, "file"), comma(c.MostInAFile))},
		{"answer files", fmt.Sprintf("%s found and checked", comma(c.Answered))},
		{"sizes", fmt.Sprintf("%s to %s cells; L up to %d, R up to %d, C up to %d",
			comma(c.FewestCells), comma(c.MostCells), c.MostLevels, c.MostRows, c.MostColumns)},
		{"largest answer", Count(c.LargestAnswer, "minute")},
		{"widest layer", Count(c.WidestLayer, "cell")},
		{"most searched", Count(c.MostSearched, "cell")},
		{"trapped", fmt.Sprintf("%d%% (%s)", (200*c.Trapped/max(c.Dungeons, 1)+1)/2, Count(c.Trapped, "dungeon"))},
	} {
		fmt.Fprintf(t.Out, "%s%-15s %s\n", indent, fact[0], fact[1])
	}

	if len(card.Missed) > 0 {
		fmt.Fprintln(t.Out, "\n"+t.paint("Missed, each with a command whose output catches it:", color.Bold))
	}
	for _, model := range card.Missed {
		t.paragraph(model.ID+":", model.Mistake)
		fmt.Fprintln(t.Out, indent+indent+card.Commands[model.ID])
	}
}
