package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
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

func parseTemplate(text string, allowed []string) (t Template, err error) {
	for text != "" {
		literal, rest, hasPlaceholder := strings.Cut(text, "{")
		if strings.Contains(literal, "}") {
			return nil, errors.New("a } has no partner")
		}
		if literal != "" {
			t = append(t, Piece{Text: literal})
		}
		if !hasPlaceholder {
			break
		}
		name, after, isClosed := strings.Cut(rest, "}")
		switch {
		case !isClosed || strings.ContainsAny(name, "{\n"):
			return nil, errors.New("a { has no partner")
		case !slices.Contains(allowed, strings.TrimSpace(name)):
			return nil, fmt.Errorf("{%s} makes no sense here: the placeholders are {%s}", name, strings.Join(allowed, "}, {"))
		case t.endsWithNumber(), after != "" && isDigit(after[0]):
			return nil, fmt.Errorf("nothing parts {%s} from the number beside it", name)
		}
		t, text = append(t, Piece{Name: strings.TrimSpace(name)}), after
	}
	return t, nil
}

func (t Template) endsWithNumber() bool {
	if len(t) == 0 {
		return false
	}
	last := t[len(t)-1]
	return last.Name != "" || isDigit(last.Text[len(last.Text)-1])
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

// numberOf returns what a placeholder of the input stands for: a side or a coordinate.
func (p *Problem) numberOf(name string, m Maze) int {
	if axis := slices.Index(startNames[:], name); axis >= 0 {
		return geometry.Coords(m.Start())[axis] + p.Origin
	}
	if axis := slices.Index(exitNames[:], name); axis >= 0 {
		return geometry.Coords(m.Exit())[axis] + p.Origin
	}
	return geometry.Sides(m.Size())[slices.Index(sideNames[:], name)]
}
