package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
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

// readEach streams a reader's dungeons to use, which must not keep them.
func readEach(reader *dungeon.Reader, use func(*dungeon.Dungeon) error) error {
	for reader.ReuseDungeon = true; ; {
		d, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if err := use(d); err != nil {
			return err
		}
	}
}

// eachDungeon is readEach that names the file in the reader's repairs and faults.
func eachDungeon(path string, reader *dungeon.Reader, use func(*dungeon.Dungeon) error) error {
	err := readEach(reader, use)
	for _, repair := range reader.Notes() {
		note(displayName(path) + ": " + repair.String())
	}
	if _, faulty := errors.AsType[*dungeon.ParseError](err); faulty {
		return blameFile(fmt.Errorf("%s: %w", displayName(path), err))
	}
	return err
}

// blameFile gives a fault in a file of dungeons the status for a bad input.
func blameFile(err error) error {
	if _, faulty := errors.AsType[*dungeon.ParseError](err); faulty {
		return &ending{app.ExitFault, err}
	}
	return err
}
