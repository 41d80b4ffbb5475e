package patch

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A hunk replaces lines, which count from 1.
type hunk struct {
	first          int
	removed, added []string
}

func hunks(before, after string) (all []hunk) {
	for _, e := range lineEdits(before, after) {
		all = append(all, hunk{strings.Count(before[:e.Start], "\n") + 1, split(before[e.Start:e.End]), split(e.New)})
	}
	return all
}

// lineEdits keeps a mere cut in one piece, where a diff may match a blank line in the middle of it.
func lineEdits(before, after string) []udiff.Edit {
	edits := udiff.Lines(before, after)
	if len(edits) < 2 || len(after) >= len(before) {
		return edits
	}
	cut := udiff.Edit{Start: edits[0].Start, End: edits[0].Start + len(before) - len(after)}
	if before[cut.End-1] == '\n' && before[:cut.Start]+before[cut.End:] == after {
		return []udiff.Edit{cut}
	}
	return edits
}

func split(text string) []string { return slices.Collect(strings.Lines(text)) }

// Line returns the line of the source that a line of an edited text comes from.
// A line that was added counts as the one that it stands before.
func (s *Source) Line(edited string, line int) int {
	original := line
	for _, h := range hunks(edited, s.Text) {
		switch offset := line - h.first; {
		case offset >= len(h.removed):
			original += len(h.added) - len(h.removed)
		case offset >= 0:
			original -= offset - min(offset, max(len(h.added)-1, 0))
		}
	}
	return min(original, len(split(s.Text)))
}

// Changed returns the lines of the source at which the step from one edited text to another changes the code.
func (s *Source) Changed(before, after string) (lines []int) {
	for _, h := range codeHunks(before, after) {
		if len(h.removed) == 0 && isImport().MatchString(h.added[0]) {
			continue // the fault is not there
		}
		for line := h.first; line < h.first+max(len(h.removed), 1); line++ {
			lines = append(lines, s.Line(before, line))
		}
	}
	return slices.Compact(lines)
}

var (
	isImport    = lazy.Regexp(`^(#include|import|from) `)
	indentation = lazy.Regexp(`(?m)^[ \t]+`)
	notASCII    = lazy.Regexp(`[[:^ascii:]]+`)
)

// codeHunks overlooks indentation where that makes the change smaller, so that the body of a new
// loop does not count as changed. It does not if that is all that changes, as it may be in Python.
func codeHunks(before, after string) []hunk {
	exact, loose := hunks(before, after), hunks(indentation().ReplaceAllString(before, ""), indentation().ReplaceAllString(after, ""))
	if loose != nil && countLines(loose) < countLines(exact) {
		return loose
	}
	return exact
}

func countLines(all []hunk) (lines int) {
	for _, h := range all {
		lines += len(h.removed) + len(h.added)
	}
	return lines
}

// Excerpt shows a step to a reader: the changed lines, and a line on each side of a mere addition. A long cut loses its middle.
func (s *Source) Excerpt(before, after string) (shown []result.DiffLine) {
	const longestCut = 4
	old, changed, shift := split(before), split(after), 0
	show := func(sign string, line int) {
		isNew := len(shown) == 0 || shown[len(shown)-1].Number != s.Line(before, line)
		if line >= 1 && line <= len(old) && (sign == "-" || isNew && strings.TrimSpace(old[line-1]) != "") {
			shown = append(shown, result.DiffLine{Sign: sign, Number: s.Line(before, line), Text: old[line-1]})
		}
	}
	for _, h := range codeHunks(before, after) {
		if len(h.removed) == 0 {
			show(" ", h.first-1)
		}
		for i := range h.removed {
			if len(h.removed) <= longestCut || i < longestCut-2 || i == len(h.removed)-1 {
				show("-", h.first+i)
			} else if i == longestCut-2 {
				shown = append(shown, result.DiffLine{Sign: "-", Text: indentation().FindString(old[h.first-1]) + "..."})
			}
		}
		for i := range h.added {
			shown = append(shown, result.DiffLine{Sign: "+", Text: changed[h.first-1+shift+i]})
		}
		if len(h.removed) == 0 {
			show(" ", h.first)
		}
		shift += len(h.added) - len(h.removed)
	}
	return tidy(shown)
}

// Quote shows a line of the source.
func (s *Source) Quote(line int) []result.DiffLine {
	lines := split(s.Text)
	if line < 1 || line > len(lines) {
		return nil
	}
	return tidy([]result.DiffLine{{Sign: " ", Number: line, Text: lines[line-1]}})
}

// tidy turns tabs into blanks, and leaves out the indentation that all lines share.
func tidy(lines []result.DiffLine) []result.DiffLine {
	shared := math.MaxInt
	for i, line := range lines {
		text := strings.ReplaceAll(strings.TrimRight(line.Text, " \t\r\n"), "\t", "    ")
		if !utf8.ValidString(text) { // parts of a legacy encoding would pass for other letters
			text = notASCII().ReplaceAllString(text, "...")
		}
		if code := strings.TrimLeft(text, " "); code != "" {
			shared = min(shared, len(text)-len(code))
		}
		lines[i].Text = text
	}
	for i, line := range lines {
		lines[i].Text = line.Text[min(shared, len(line.Text)):]
	}
	return lines
}
