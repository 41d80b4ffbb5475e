package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// A Template is text with placeholders, such as "{rows} {columns}".
type Template []Piece

// A Piece is either literal text or the name of a placeholder.
type Piece struct{ Text, Name string }

// The placeholders, by axis where they have one.
var (
	sideNames   = [3]string{"levels", "rows", "columns"}
	startNames  = [3]string{"start.level", "start.row", "start.column"}
	exitNames   = [3]string{"exit.level", "exit.row", "exit.column"}
	lengthNames = [3]string{"between", "moves", "cells"} // each is one more than the last
)

var braces = lazy.Regexp(`\{[^{}\n]*\}|[{}]`)

func parseTemplate(text string, allowed []string) (t Template, err error) {
	end := 0
	for _, at := range braces().FindAllStringIndex(text, -1) {
		found, name := text[at[0]:at[1]], strings.Trim(text[at[0]:at[1]], "{ }")
		switch {
		case len(found) == 1:
			return nil, fmt.Errorf("a %s has no partner", found)
		case !slices.Contains(allowed, name):
			return nil, fmt.Errorf("%s makes no sense here: the placeholders are {%s}", found, strings.Join(allowed, "}, {"))
		case at[0] == end && end > 0, at[0] > 0 && isDigit(text[at[0]-1]), at[1] < len(text) && isDigit(text[at[1]]):
			return nil, fmt.Errorf("nothing parts %s from the number beside it", found)
		case at[0] > end:
			t = append(t, Piece{Text: text[end:at[0]]})
		}
		t, end = append(t, Piece{Name: name}), at[1]
	}
	if end < len(text) {
		t = append(t, Piece{Text: text[end:]})
	}
	return t, nil
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Has reports whether the template uses any of the placeholders.
func (t Template) Has(names ...string) bool {
	return slices.ContainsFunc(t, func(piece Piece) bool { return slices.Contains(names, piece.Name) })
}

// Matches reports whether a line is the template with a whole number for each placeholder.
func (t Template) Matches(line []byte) bool {
	rest := strings.TrimRight(string(line), " \t")
	for i, piece := range t {
		if i == len(t)-1 {
			piece.Text = strings.TrimRight(piece.Text, " \t")
		}
		var found bool
		if rest, found = strings.CutPrefix(rest, piece.Text); piece.Name != "" {
			digits := strings.TrimPrefix(rest, "-")
			rest = strings.TrimLeft(digits, "0123456789")
			found = len(rest) < len(digits)
		}
		if !found {
			return false
		}
	}
	return rest == ""
}

// String returns the template as a problem file has it.
func (t Template) String() string {
	return t.Fill(func(name string) string { return "{" + name + "}" })
}

// Fill returns the text with each placeholder replaced.
func (t Template) Fill(value func(name string) string) string {
	var text strings.Builder
	for _, piece := range t {
		if text.WriteString(piece.Text); piece.Name != "" {
			text.WriteString(value(piece.Name))
		}
	}
	return text.String()
}

// appendPiece appends literal text, or the number that a placeholder stands for.
func (p *Problem) appendPiece(dst []byte, piece Piece, m Maze, caseNumber int, answer dungeon.Answer) []byte {
	if piece.Name == "" {
		return append(dst, piece.Text...)
	}
	number := caseNumber
	for i := range 3 {
		switch piece.Name {
		case sideNames[i]:
			number = geometry.Sides(m.Size())[i]
		case startNames[i]:
			number = geometry.Coords(m.Start())[i] + p.Origin
		case exitNames[i]:
			number = geometry.Coords(m.Exit())[i] + p.Origin
		case lengthNames[i]:
			number = int(answer) + i - 1
		}
	}
	return strconv.AppendInt(dst, int64(number), 10)
}
