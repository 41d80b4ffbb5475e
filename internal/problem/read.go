package problem

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// MaxFileBytes bounds a file of cases, which is held in memory.
const MaxFileBytes = 64 << 20

// A ReadError says where and why a file of cases cannot be used.
type ReadError struct {
	Line, Case int // from 1
	Cause      string
	// AfterARow says that a whole row had been read, so the file is meant as input.
	AfterARow bool
}

func (e *ReadError) Error() string {
	if e.Case == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d, case %d: %s", e.Line, e.Case, e.Cause)
}

// Read reads a file as people save it: in any whitespace, and in UTF-8 or, after a byte order mark, UTF-16.
// The notes are repairs beyond that. A fault in the file, or an illegal maze, is a [*ReadError].
func (p *Problem) Read(in io.Reader) (mazes []Maze, notes []dungeon.Note, err error) {
	text, err := readText(in, MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{Problem: p, rest: string(text), line: 1}
	err = r.readFile()
	return r.mazes, r.notes, err
}

// ReadExact accepts only the bytes that [Problem.Write] would write.
func (p *Problem) ReadExact(in io.Reader) ([]Maze, error) {
	var raw bytes.Buffer
	mazes, _, err := p.Read(io.TeeReader(in, &raw))
	if err != nil {
		return nil, err
	}
	want, got := bytes.SplitAfter(p.file(mazes), []byte("\n")), bytes.SplitAfter(raw.Bytes(), []byte("\n"))
	for i := range want { // each ends with the text after its last newline
		if !bytes.Equal(want[i], got[i]) {
			return nil, &ReadError{Line: i + 1, Cause: difference(string(want[i]), string(got[i]))}
		}
	}
	return mazes, nil
}

func difference(want, got string) string {
	switch {
	case strings.HasPrefix(got, "\ufeff") || strings.Contains(got, "\x00"):
		return "the file starts with a byte order mark"
	case strings.Contains(got, "\r"):
		return "the line has a carriage return: line ends must be LF, not CRLF"
	case got == "":
		return fmt.Sprintf("the file ends without the line %s", quote(strings.TrimSuffix(want, "\n")))
	case got+"\n" == want:
		return "the last line has no newline"
	case want == "":
		return "the file goes on after its end"
	}
	return fmt.Sprintf("expected %s, found %s", quote(strings.TrimSuffix(want, "\n")), quote(strings.TrimSuffix(got, "\n")))
}

func readText(in io.Reader, maxBytes int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, textunicode.BOMOverride(transform.Nop)), maxBytes+1))
	if int64(len(text)) > maxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB", maxBytes>>20)
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, err
}

func quote(text string) string { return strconv.Quote(safe.Clip(text, 60)) }

// A reader takes cases from the front of a text.
type reader struct {
	*Problem
	rest   string
	line   int
	hasRow bool
	mazes  []Maze
	notes  []dungeon.Note
}

func (r *reader) fail(format string, args ...any) error {
	return &ReadError{r.line, len(r.mazes) + 1, fmt.Sprintf(format, args...), r.hasRow}
}

func (r *reader) readFile() error {
	count := r.MaxCases
	if r.Cases == Count {
		var err error
		if count, err = r.readCount(); err != nil {
			return err
		}
	}
	for len(r.mazes) < count && r.nextLine() != "" && !r.atTerminator() {
		m, err := r.readCase()
		if err != nil {
			return err
		}
		r.mazes = append(r.mazes, m)
	}
	return r.readEnd(count)
}

func (r *reader) readCount() (int, error) {
	line := r.nextLine()
	count, err := strconv.Atoi(line)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, &ReadError{Line: r.line, Cause: "expected the number of cases alone on its line, found " + r.found()}
	case count < 1 || count > r.MaxCases:
		return 0, &ReadError{Line: r.line, Cause: fmt.Sprintf("the number of cases is %s, but must be from 1 to %d", safe.Clip(line, 20), r.MaxCases)}
	}
	r.rest = r.rest[len(line):]
	return count, nil
}

func (r *reader) readEnd(count int) error {
	hasTerminator := r.atTerminator()
	if hasTerminator {
		r.rest = r.rest[len(r.nextLine()):]
	}
	switch more := r.nextLine() != ""; {
	case more && hasTerminator:
		return r.fail("%s comes after %q, which ends a file", r.found(), r.Terminator)
	case more && r.Cases == Count:
		return r.fail("the file goes on with %s, though its first line says that the number of cases is %d", r.found(), count)
	case more:
		return r.fail("the file goes on with %s, but the most cases in a file is %d", r.found(), count)
	case r.Cases == Count && len(r.mazes) < count:
		return r.fail("the file is cut short: its first line says that the number of cases is %d", count)
	case len(r.mazes) == 0 && !hasTerminator:
		return r.fail("the file is empty")
	case r.Cases == Terminator && !hasTerminator:
		r.notes = append(r.notes, dungeon.Note{Line: r.line, Count: 1, Text: fmt.Sprintf("the file ends without %q", r.Terminator)})
	}
	return nil
}

// skipSpace passes whitespace. At the end of the file it stays on the last line that has text.
func (r *reader) skipSpace() {
	rest := strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	if rest != "" {
		r.line += strings.Count(r.rest[:len(r.rest)-len(rest)], "\n")
	}
	r.rest = rest
}

// nextLine passes whitespace, and returns the rest of that line without taking it.
func (r *reader) nextLine() string {
	r.skipSpace()
	line, _, _ := strings.Cut(r.rest, "\n")
	return strings.TrimRightFunc(line, unicode.IsSpace)
}

// found words what comes next, for an error.
func (r *reader) found() string {
	if r.nextLine() == "" {
		return "the end of the file"
	}
	return quote(r.nextLine())
}

func (r *reader) atTerminator() bool {
	return r.Cases == Terminator && strings.Join(strings.Fields(r.nextLine()), " ") == strings.Join(strings.Fields(r.Terminator), " ")
}
