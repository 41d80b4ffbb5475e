// Package plainsolve answers "dungeonfuzz solve [FILE]", with no flags, while the program is still
// initialising. Setting up the other commands and their libraries takes as long as solving a few
// hundred dungeons. Go initialises a package soon after its imports, so this one imports little.
package plainsolve

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A Remainder is what is left to say once the answers are printed.
type Remainder struct {
	Repairs   []dungeon.Note
	Err       error // what ended the answers early
	Unwritten error // why standard output did not take them all
}

// Done is set if the file has been answered, but the full command must report on it.
var Done *Remainder

func init() {
	in := input(os.Args)
	if in == nil {
		return
	}
	if Done = solve(in); len(Done.Repairs) == 0 && Done.Err == nil && Done.Unwritten == nil {
		os.Exit(0)
	}
}

// input returns nil for any other command line, for a file that does not open, and for a
// terminal, where the full command says how to end the input.
func input(args []string) *os.File {
	if len(args) < 2 || len(args) > 3 || args[1] != "solve" {
		return nil
	}
	if len(args) == 2 {
		if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
			return nil
		}
		return os.Stdin
	}
	if strings.HasPrefix(args[2], "-") {
		return nil
	}
	file, _ := os.Open(args[2]) // nil if it fails
	return file
}

func solve(in io.Reader) *Remainder {
	in, out := Streams(in, os.Stdout)
	reader := corpus.NewReader(in)
	for reader.ReuseDungeon = true; ; {
		d, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return &Remainder{reader.Notes(), nil, out.Flush()}
		} else if err == nil {
			_, err = out.Write(solvers.Bitset(d).AppendLine(out.AvailableBuffer()))
		}
		if err != nil {
			return &Remainder{reader.Notes(), err, out.Flush()}
		}
	}
}

// Streams returns stdout with a buffer, and a reader of in that flushes it before each
// read. So whoever feeds a pipe or a terminal sees the answers so far.
func Streams(in io.Reader, stdout io.Writer) (io.Reader, *bufio.Writer) {
	out := bufio.NewWriterSize(stdout, 32<<10)
	return flushingReader{in, out}, out
}

type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}
