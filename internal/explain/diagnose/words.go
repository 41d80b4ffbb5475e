package diagnose

// This file words observations. They are written for Dungeon Master, and put into a problem's words at the end.

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

var axisNames = [3]string{"level", "row", "column"}

// sideName has no letter but for Dungeon Master, since in another problem that may be a cell's.
func (s space) sideName(axis int) string {
	if s.problem.IsDungeonMaster() {
		return "LRC"[axis : axis+1]
	}
	return "the number of " + axisNames[axis] + "s"
}

func (s space) sizeText(size dungeon.Size) string { return s.problem.SizeText(size) }

// smallestText names the least input that there is.
func (s space) smallestText() string {
	return fmt.Sprintf("dungeon of %d cells", s.problem.Smallest().Size().Cells())
}

// spell words what a program gave, with the number that it printed.
func (s space) spell(a dungeon.Answer) string {
	switch {
	case a == dungeon.Trapped:
		return `"Trapped!"`
	case a == problem.Nonsense && s.problem.Surplus() > 0:
		return "an impossible number"
	case a == problem.Nonsense:
		return "a negative or huge number"
	case a == crashed:
		return "a crash"
	case a == garbled:
		return "no single answer"
	}
	return comma(int(a) + s.problem.Surplus())
}

// inWordsOf rewords the findings.
func (all Findings) inWordsOf(p *problem.Problem) Findings {
	for i := range all {
		f := &all[i]
		if f.problem = p; !f.quotes {
			f.Text, f.Wrong, f.Remedy = p.Reword(f.Text), p.Reword(f.Wrong), p.Reword(f.Remedy)
		}
	}
	return all
}

func comma(n int) string { return humanize.Comma(int64(n)) }

// list words each item, and joins them as in "a, b or c".
func list[T any](items []T, conjunction string, word func(T) string) string {
	var words []string
	for _, item := range items {
		words = append(words, word(item))
	}
	return english.WordSeries(words, conjunction)
}
