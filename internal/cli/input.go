package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
)

// optionalFile returns the FILE argument, or "-" for standard input.
func optionalFile(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// withFile opens a file, or standard input for "-", for the length of a call.
func withFile(path string, use func(*os.File) error) error {
	if path == "-" {
		if terminal.IsTerminal(os.Stdin) {
			note("reading from the terminal; paste the input, then press Ctrl-D (on Windows, Ctrl-Z and Enter)")
		}
		return use(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return use(file)
}

// eachMaze streams a file's mazes to use, and reports on the reading.
func eachMaze(path string, stream testset.Stream, in io.Reader, use func(problem.Maze) error) error {
	repairs, err := stream.Each(in, use)
	return reportReading(path, repairs, err)
}

// reportReading notes the reader's repairs, and names the file in them and in its fault.
func reportReading(path string, repairs []dungeon.Note, err error) error {
	for _, repair := range repairs {
		note(displayName(path) + ": " + repair.String())
	}
	if testset.FaultyLine(err) > 0 {
		return blameFile(fmt.Errorf("%s: %w", displayName(path), err))
	}
	return err
}

// blameFile gives a fault in a file of dungeons the status for a bad input.
func blameFile(err error) error {
	if testset.FaultyLine(err) > 0 {
		return &ending{app.ExitFault, err}
	}
	return err
}
