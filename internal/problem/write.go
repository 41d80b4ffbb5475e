package problem

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// FileSeparator parts the files of an input that has more cases than one file may hold.
const FileSeparator = '\x1c'

func errNoCase() error { return fmt.Errorf("%w: the file would have no case", ErrIllegal) }

// Write returns the exact input for the mazes: one file, or several with a [FileSeparator]
// between them. All input is written here, so this is where an illegal maze is refused, with [ErrIllegal].
func (p *Problem) Write(mazes []Maze) (text []byte, err error) {
	if len(mazes) == 0 && !p.HasStandardInput() {
		return nil, errNoCase()
	}
	for _, m := range mazes {
		if err := p.Check(m); err != nil {
			return nil, err
		}
	}
	if len(mazes) <= p.MaxCases {
		return p.file(mazes), nil
	}
	for part := range slices.Chunk(mazes, p.MaxCases) {
		text = append(append(text, p.file(part)...), FileSeparator)
	}
	return text[:len(text)-1], nil
}

func (p *Problem) file(mazes []Maze) (text []byte) {
	if p.HasStandardInput() { // the same bytes, many times faster
		dungeons := make([]*dungeon.Dungeon, len(mazes))
		for i, m := range mazes {
			dungeons[i] = m.(*dungeon.Dungeon)
		}
		return dungeon.Format(dungeons...)
	}
	text = p.head(len(mazes))
	for _, m := range mazes {
		text = p.appendCase(text, m)
	}
	return append(text, p.tail()...)
}

func (p *Problem) head(cases int) []byte {
	if p.Cases != Count {
		return nil
	}
	return fmt.Appendln(nil, cases)
}

func (p *Problem) tail() []byte {
	if p.Cases != Terminator {
		return nil
	}
	return fmt.Appendln(nil, p.Terminator)
}

// A Writer streams one file, and refuses illegal mazes as [Problem.Write] does.
type Writer struct {
	problem *Problem
	out     *bufio.Writer
}

// NewWriter starts a file that will have so many cases.
func (p *Problem) NewWriter(dst io.Writer, cases int) (*Writer, error) {
	switch {
	case cases < 1:
		return nil, errNoCase()
	case cases > p.MaxCases:
		return nil, fmt.Errorf("%w: the file would have %d cases, but the problem allows only %d", ErrIllegal, cases, p.MaxCases)
	}
	w := &Writer{p, bufio.NewWriter(dst)}
	_, err := w.out.Write(p.head(cases))
	return w, err
}

// Write adds one case.
func (w *Writer) Write(d *dungeon.Dungeon) error {
	err := w.problem.Check(d)
	if err == nil {
		_, err = w.out.Write(w.problem.appendCase(w.out.AvailableBuffer(), d))
	}
	return err
}

// Close ends the file. It does not close the destination.
func (w *Writer) Close() error {
	_, _ = w.out.Write(w.problem.tail()) // Flush returns any error
	return w.out.Flush()
}

// HasStandardInput reports whether the files are those of Dungeon Master, which package dungeon reads and writes.
func (p *Problem) HasStandardInput() bool {
	return p.hasStandardCases() && p.BlankLine == AfterEachLevel && p.Terminator == "0 0 0"
}

func (p *Problem) hasStandardCases() bool {
	return p.Letters == Letters{".", "#", "S", "E"} && p.Separator == "" && p.Input.String() == "{levels} {rows} {columns}\n{grid}\n"
}

func (p *Problem) appendCase(dst []byte, m Maze) []byte {
	for _, piece := range p.Input {
		switch piece.Name {
		case "":
			dst = append(dst, piece.Text...)
		case "grid":
			dst = p.appendGrid(dst, m)
			dst = dst[:len(dst)-1] // the template has the newline
		default:
			dst = appendInt(dst, p.numberOf(piece.Name, m))
		}
	}
	return dst
}

func (p *Problem) appendGrid(dst []byte, m Maze) []byte {
	size := m.Size()
	for level := range size.Levels {
		for row := range size.Rows {
			for col := range size.Cols {
				if col > 0 {
					dst = append(dst, p.Separator...)
				}
				dst = append(dst, p.Letter(m, dungeon.Point{Level: level, Row: row, Col: col})...)
			}
			dst = append(dst, '\n')
		}
		if p.BlankLine == AfterEachLevel || p.BlankLine == BetweenLevels && level+1 < size.Levels {
			dst = append(dst, '\n')
		}
	}
	return dst
}

// Letter returns a cell as the input shows it.
func (p *Problem) Letter(m Maze, at dungeon.Point) string {
	switch {
	case !m.Open(at):
		return p.Letters.Rock
	case p.Letters.Start != "" && at == m.Start():
		return p.Letters.Start
	case p.Letters.Exit != "" && at == m.Exit():
		return p.Letters.Exit
	}
	return p.Letters.Open
}

// AppendLine appends the line of output, newline included, that gives an answer to
// the maze with that index, from 0, among those given to [Problem.Write].
func (p *Problem) AppendLine(dst []byte, index int, m Maze, answer dungeon.Answer) []byte {
	line := p.Escaped
	if answer == dungeon.Trapped {
		line = p.Trapped
	}
	for _, piece := range line {
		switch piece.Name {
		case "":
			dst = append(dst, piece.Text...)
		case "moves":
			dst = appendInt(dst, int(answer))
		case "cells":
			dst = appendInt(dst, int(answer)+1)
		case "between":
			dst = appendInt(dst, int(answer)-1)
		case "case":
			dst = appendInt(dst, index%p.MaxCases+1)
		default:
			dst = appendInt(dst, p.numberOf(piece.Name, m))
		}
	}
	return append(dst, '\n')
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

// Line is [Problem.AppendLine] as a string, without the newline.
func (p *Problem) Line(index int, m Maze, answer dungeon.Answer) string {
	line := p.AppendLine(nil, index, m, answer)
	return string(line[:len(line)-1])
}
