package pack

// This file fills in the parts of the C++ validator and solution that depend on the problem.

import (
	"fmt"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func cppConstants(p *problem.Problem, most bounds) string {
	betweenLevels, afterGrid, terminator := "\n\n", "", ""
	switch p.BlankLine {
	case problem.Nowhere:
		betweenLevels = "\n"
	case problem.AfterEachLevel:
		afterGrid = "\n"
	}
	if p.Cases == problem.Terminator {
		terminator = p.Terminator + "\n"
	}
	return strings.Join([]string{
		fmt.Sprintf("const long long kMaxCases = %d, kMaxCells = %d;", most.dungeons, most.cells),
		fmt.Sprintf("const int kLeast[3] = {%d, %d, %d}, kMost[3] = {%d, %d, %d}, kFirstAxis = %d, kOrigin = %d;",
			p.Least.Levels, p.Least.Rows, p.Least.Cols, p.Most.Levels, p.Most.Rows, p.Most.Cols, p.FirstAxis(), p.Origin),
		fmt.Sprintf("const std::string kOpen = %s, kRock = %s, kStart = %s, kExit = %s, kSeparator = %s;",
			cppString(p.Letters.Open), cppString(p.Letters.Rock), cppString(p.Letters.Start), cppString(p.Letters.Exit), cppString(p.Separator)),
		fmt.Sprintf("const std::string kBetweenLevels = %s, kAfterGrid = %s, kTerminator = %s;", cppString(betweenLevels), cppString(afterGrid), cppString(terminator)),
		fmt.Sprintf("const bool kCounted = %t, kCorners = %t, kSquare = %t, kBorder = %t, kReachable = %t, kSameCell = %t;",
			p.Cases == problem.Count, p.Corners, p.Square, p.Border, p.Reachable, p.SameCell),
	}, "\n")
}

// cppString escapes in octal, since a hexadecimal escape of C++ takes in the digits after it.
func cppString(text string) string {
	var literal strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b == '\n':
			literal.WriteString(`\n`)
		case b < ' ' || b > '~' || strings.IndexByte(`"\?`, b) >= 0:
			fmt.Fprintf(&literal, `\%03o`, b)
		default:
			literal.WriteByte(b)
		}
	}
	return `"` + literal.String() + `"`
}

var axisOf = map[string]int{"levels": 0, "rows": 1, "columns": 2, "level": 0, "row": 1, "column": 2}

// cppReadCase has a statement for each piece of the input.
func cppReadCase(input problem.Template) string {
	var lines []string
	for _, piece := range input {
		var statement string
		switch end, axis, isCoordinate := strings.Cut(piece.Name, "."); {
		case piece.Name == "":
			statement = "expect(" + cppString(piece.Text) + ");"
		case piece.Name == "grid":
			statement = "read_grid();"
		case isCoordinate:
			statement = fmt.Sprintf("read_coordinate(%s, %d);", end, axisOf[axis])
		default:
			statement = fmt.Sprintf("read_side(%d);", axisOf[piece.Name])
		}
		lines = append(lines, "        "+statement)
	}
	return strings.Join(lines, "\n")
}

// cppPrint has an operand of << for each piece of a line of output.
func cppPrint(line problem.Template) (operands string) {
	for _, piece := range line {
		operand, isKnown := map[string]string{"": cppString(piece.Text), "moves": "moves", "cells": "moves + 1", "between": "moves - 1", "case": "number"}[piece.Name]
		if !isKnown {
			operand = fmt.Sprintf("maze.side[%d]", axisOf[piece.Name])
		}
		operands += " << " + operand
	}
	return operands
}
