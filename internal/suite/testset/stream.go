package testset

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
)

// A Stream reads the files of a problem, each with the reader that forgives most.
type Stream struct {
	Problem *problem.Problem
	// Exact accepts only the bytes that the problem would write.
	Exact bool
	// Keep lets the caller keep a maze. Otherwise the next may overwrite it.
	Keep bool
}

// hasStandardReader reports whether package dungeon can read the problem's files. It streams them, and mends what web pages mangle.
func hasStandardReader(p *problem.Problem) bool {
	return p.IsDungeonMaster() && p.AllowsAnyDungeon() && (p.Cases == problem.One || p.HasStandardInput() && p.MaxCases == problem.Unlimited)
}

// Each calls use for every maze of a file, and returns the repairs that reading it took.
func (s Stream) Each(in io.Reader, use func(problem.Maze) error) (notes []dungeon.Note, err error) {
	if hasStandardReader(s.Problem) && (!s.Exact || s.Problem.HasStandardInput()) {
		return s.eachDungeon(in, use)
	}
	var mazes []problem.Maze
	if s.Exact {
		mazes, err = s.Problem.ReadExact(in)
	} else {
		mazes, notes, err = s.Problem.Read(in)
	}
	for i := 0; i < len(mazes) && err == nil; i++ {
		err = use(mazes[i])
	}
	return notes, err
}

func (s Stream) eachDungeon(in io.Reader, use func(problem.Maze) error) (notes []dungeon.Note, err error) {
	var reader *dungeon.Reader
	if s.Exact {
		reader = dungeon.NewReader(in)
	} else {
		reader = corpus.NewReader(in)
	}
	reader.Strict, reader.MaxSide, reader.ReuseDungeon = s.Exact, s.Problem.Most.LongestSide(), !s.Keep
	for err == nil {
		var d *dungeon.Dungeon
		if d, err = reader.Read(); errors.Is(err, io.EOF) {
			err = nil
			break
		} else if err == nil {
			err = use(d)
		}
	}
	return slices.DeleteFunc(reader.Notes(), func(note dungeon.Note) bool {
		return s.Problem.Terminator == "" && strings.Contains(note.Text, `without "0 0 0"`)
	}), err
}

// FaultyLine returns the line that an error of reading is about, or 0 if it is no fault of the file's text.
func FaultyLine(err error) int {
	if fault, ok := errors.AsType[*dungeon.ParseError](err); ok {
		return fault.Line
	}
	if fault, ok := errors.AsType[*problem.ReadError](err); ok {
		return fault.Line
	}
	return 0
}
