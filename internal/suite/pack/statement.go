package pack

// This file words a problem's statement, in TeX or in HTML.

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A markup is a way to write a statement. Its fields but escape are formats with one %s.
type markup struct {
	escape                                                 func(string) string
	code, variable, number, heading, paragraph, list, item string
}

func texMarkup() markup {
	pairs := []string{`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "--", "-{}-"}
	for _, special := range "#$%&_{}" {
		pairs = append(pairs, string(special), `\`+string(special))
	}
	return markup{
		escape: strings.NewReplacer(pairs...).Replace, code: `\texttt{%s}`, variable: "$%s$", number: "$%s$", heading: `\section*{%s}`, paragraph: "%s",
		list: "\\begin{itemize}\n%s\\end{itemize}", item: "\\item %s\n",
	}
}

func htmlMarkup() markup {
	return markup{
		escape: html.EscapeString, code: "<code>%s</code>", variable: "<i>%s</i>", number: "%s", heading: "<h2>%s</h2>", paragraph: "<p>%s</p>",
		list: "<ul>\n%s</ul>", item: "<li>%s</li>\n",
	}
}

// variables are the statement's names for the placeholders.
var variables = map[string]string{
	"levels": "L", "rows": "R", "columns": "C", "case": "k", "moves": "x", "cells": "y", "between": "z",
	"start.level": "a", "start.row": "b", "start.column": "c", "exit.level": "d", "exit.row": "e", "exit.column": "f",
}

type statement struct {
	*problem.Problem
	markup
	most bounds
}

func (s statement) String() string {
	blocks := slices.Concat(s.paragraphs(s.story(), s.task()), []string{fmt.Sprintf(s.heading, "Input")},
		s.paragraphs(s.file()), []string{s.layout()}, s.paragraphs(s.sides()+s.cells(), s.promises()),
		[]string{fmt.Sprintf(s.heading, "Output")}, s.paragraphs(s.output()))
	return strings.Join(blocks, "\n\n")
}

func (s statement) paragraphs(texts ...string) (blocks []string) {
	for _, text := range texts {
		if text != "" {
			blocks = append(blocks, fmt.Sprintf(s.paragraph, strings.TrimSpace(text)))
		}
	}
	return blocks
}

func (s statement) literal(text string) string { return fmt.Sprintf(s.code, s.escape(text)) }
func (s statement) name(key string) string     { return fmt.Sprintf(s.variable, variables[key]) }
func (s statement) count(n int) string         { return fmt.Sprintf(s.number, fmt.Sprint(n)) }

// line shows a line of input or output, with a variable for each number.
func (s statement) line(pattern string) string {
	var text strings.Builder
	for _, part := range regexp.MustCompile(`\{[a-z.]+\}|[^{]+`).FindAllString(pattern, -1) {
		if part[0] == '{' {
			text.WriteString(s.name(strings.Trim(part, "{}")))
		} else {
			text.WriteString(s.literal(part))
		}
	}
	return text.String()
}

func (s statement) story() string {
	if s.Flat() {
		return s.Sprintf("A dungeon is a grid of %s rows and %s columns. Each cell is either open or rock, and you cannot leave the grid.\n"+
			"In one minute you step from your cell into an open cell that shares a side with it: north, south, east or west.", s.name("rows"), s.name("columns"))
	}
	return s.Sprintf("A dungeon is a box of cells, %s levels high, with %s rows and %s columns on every level.\n"+
		"Each cell is either open or rock, and you cannot leave the box.\nIn one minute you step from your cell into an open cell that shares a face with it:\n"+
		"one level up or down, one row north or south, or one column east or west.", s.name("levels"), s.name("rows"), s.name("columns"))
}

func (s statement) task() string {
	if s.Reachable {
		return "Find the length of a shortest route from the start to the exit."
	}
	return "Find the length of a shortest route from the start to the exit, or report that there is none."
}

func (s statement) file() string {
	cases := s.Sprintf("between %s and %s dungeons", s.count(1), s.count(s.most.dungeons))
	if s.most.cells < s.most.dungeons*s.Most.Cells() {
		cases += fmt.Sprintf(", with at most %s cells in all", s.count(s.most.cells))
	}
	switch s.Cases {
	case problem.One:
		return s.Reword("The input is one dungeon:")
	case problem.Count:
		return s.Sprintf("The first line has the number of dungeons. There are %s. Each dungeon is:", cases)
	case problem.Terminator:
		return s.Sprintf("The input holds %s, and then the line %s. Each dungeon is:", cases, s.literal(s.Terminator))
	}
	return s.Sprintf("The input holds %s, up to the end of the file. Each dungeon is:", cases)
}

func (s statement) layout() string {
	var items strings.Builder
	for line := range strings.Lines(s.Input.String()) {
		item := "a line " + s.line(strings.TrimSuffix(line, "\n"))
		switch line {
		case "\n":
			item = "an empty line"
		case "{grid}\n":
			item = s.grid()
		}
		fmt.Fprintf(&items, s.item, item)
	}
	return fmt.Sprintf(s.list, items.String())
}

func (s statement) grid() string {
	rows := fmt.Sprintf("%s lines of %s characters", s.name("rows"), s.name("columns"))
	if s.Separator == " " {
		rows += " with a space between them"
	} else if s.Separator != "" {
		rows += " with " + s.literal(s.Separator) + " between them"
	}
	if s.BlankLine == problem.AfterEachLevel {
		rows += ", and then one empty line"
	}
	switch {
	case s.Flat():
		return rows
	case s.BlankLine == problem.BetweenLevels:
		return s.name("levels") + " levels in order, with one empty line between two levels. A level is " + rows
	}
	return s.name("levels") + " levels in order. A level is " + rows
}

func (s statement) sides() (text string) {
	least, most := geometry.Sides(s.Least), geometry.Sides(s.Most)
	for axis, key := range []string{"levels", "rows", "columns"} {
		if axis >= s.FirstAxis() || s.Input.Has(key) {
			text += fmt.Sprintf("%s is from %s to %s.\n", s.name(key), s.count(least[axis]), s.count(most[axis]))
		}
	}
	if s.Square {
		text += "All sides are equal.\n"
	}
	return text
}

func (s statement) cells() string {
	text := fmt.Sprintf("The character %s is rock and %s is an open cell.\n", s.literal(s.Letters.Rock), s.literal(s.Letters.Open))
	for _, end := range [][3]string{{"start", s.Letters.Start, "first"}, {"exit", s.Letters.Exit, "last"}} {
		var place []string
		for _, axis := range []string{"level", "row", "column"} {
			if key := end[0] + "." + axis; s.Input.Has(key) {
				place = append(place, axis+" "+s.name(key))
			}
		}
		if end[1] != "" {
			text += fmt.Sprintf("There is exactly one %s, the open cell that is the %s.\n", s.literal(end[1]), end[0])
		}
		if s.Corners {
			text += fmt.Sprintf("The %s is the %s cell of the grid, which is open.\n", end[0], end[2])
		}
		if place != nil {
			text += fmt.Sprintf("The %s is the open cell in %s, counted from %s.\n", end[0], strings.Join(place, ", "), s.count(s.Origin))
		}
	}
	return text
}

func (s statement) promises() (text string) {
	if s.Border {
		text += "Every cell on the edge of the grid is rock.\n"
	}
	if s.Reachable {
		text += "A route always exists.\n"
	}
	if s.SameCell {
		text += "The start may be the exit.\n"
	} else if s.Letters.Start == "" || s.Letters.Exit == "" {
		text += "The start and the exit are different cells.\n"
	}
	return text
}

func (s statement) output() string {
	text := s.Sprintf("Print one line for each dungeon. If the exit can be reached, print\n%s\n", s.line(s.Escaped.String()))
	for _, meaning := range [][2]string{
		{"moves", "the least possible number of minutes"},
		{"cells", "the number of cells on a shortest route, both ends included"},
		{"between", "one less than the least possible number of minutes"},
	} {
		if s.Escaped.Has(meaning[0]) {
			text += s.Sprintf("with "+meaning[1]+" for %s.\n", s.name(meaning[0]))
		}
	}
	if s.Escaped.Has("case") || s.Trapped.Has("case") {
		text += s.Sprintf("%s is the number of the dungeon in the file, from %s.\n", s.name("case"), s.count(1))
	}
	if !s.Reachable {
		text += "If it cannot be reached, print " + s.line(s.Trapped.String())
	}
	return text
}
