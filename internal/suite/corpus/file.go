package corpus

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// This file reads and writes the format of Go's internal/fuzz, which cannot be imported:
// a version line, then one Go literal a line.

const (
	version = "go test fuzz v1"
	// maxFileBytes is far more than it takes to give each cell of a dungeon its own bytes.
	maxFileBytes = 16 << 20
)

// NewReader is [dungeon.NewReader], except that a file saved by "go test -fuzz" is read as
// the dungeons that it stands for.
func NewReader(in io.Reader) *dungeon.Reader {
	const headBytes = 64 // the version line, even in UTF-16
	buffered := bufio.NewReaderSize(in, headBytes)
	// An entry starts with "g" or a byte order mark. Looking no further keeps typed dungeons from being held up.
	if first, err := buffered.Peek(1); err != nil {
		return dungeon.NewReader(failingReader{err})
	} else if strings.IndexByte("g\xef\xfe\xff", first[0]) < 0 {
		return dungeon.NewReader(buffered)
	}
	head, _ := buffered.Peek(headBytes) // a failed read fails again below
	if head, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), head); !bytes.HasPrefix(head, []byte("go test fuzz ")) {
		return dungeon.NewReader(buffered)
	}
	entry, err := Read(buffered)
	if err != nil {
		return dungeon.NewReader(failingReader{err})
	}
	return dungeon.NewReader(bytes.NewReader(dungeon.Format(entry.Dungeons()...)))
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// Read reads a saved entry. A fault in it is a [*dungeon.ParseError].
func Read(in io.Reader) (Entry, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return Entry{}, err
	}
	number := 0
	fault := func(format string, args ...any) error {
		return &dungeon.ParseError{Line: max(number, 1), Dungeon: 1, Cause: fmt.Sprintf(format, args...)}
	}
	if len(text) > maxFileBytes {
		return Entry{}, fault("this Go fuzz input is too large: the limit is %d MB", maxFileBytes>>20)
	}
	const foreign = "this Go fuzz input is damaged, or was not saved by dungeontest.Fuzz"
	var e Entry
	fields := []any{&e.Shape, &e.Levels, &e.Rows, &e.Cols, &e.Start, &e.Exit, &e.Earlier, &e.Cells}
	for line := range strings.Lines(string(text)) {
		number++
		switch line = strings.TrimSpace(line); {
		case number == 1 && line != version:
			return Entry{}, fault("expected %q, found %.40q", version, line)
		case number == 1 || line == "":
		case len(fields) == 0:
			return Entry{}, fault("%s: it has too many values", foreign)
		case !parseValue(line, fields[0]):
			return Entry{}, fault("%s: expected a value of type %s, found %.40q", foreign, fmt.Sprintf("%T", fields[0])[1:], line)
		default:
			fields = fields[1:]
		}
	}
	if len(fields) > 0 {
		return Entry{}, fault("%s: it has too few values", foreign)
	}
	return e, nil
}

// parseValue stores a conversion such as uint16(84) in a field of that type.
func parseValue(line string, field any) bool {
	kind, literal, _ := strings.Cut(line, "(")
	literal, closed := strings.CutSuffix(literal, ")")
	text, textErr := strconv.Unquote(literal)
	number, numberErr := strconv.ParseUint(literal, 0, 16)
	switch field := field.(type) {
	case *[]byte:
		*field = []byte(text)
		return closed && kind == "[]byte" && textErr == nil
	case *uint16:
		*field = uint16(number)
		return closed && kind == "uint16" && numberErr == nil
	case *uint8:
		if textErr == nil && text != "" && literal[0] == '\'' {
			char, _ := utf8.DecodeRuneInString(text)
			if number, numberErr = uint64(char), nil; len(text) == 1 { // also an escape such as \xab
				number = uint64(text[0])
			}
		}
		*field = uint8(number)
		return closed && (kind == "byte" || kind == "uint8") && numberErr == nil && number < 256
	}
	return false
}

// FileName returns the name under which Go saves the entry.
func (e Entry) FileName() string { return fmt.Sprintf("%.8x", sha256.Sum256(e.File())) }

// File returns the text that Go saves.
func (e Entry) File() []byte {
	const format = version + "\nbyte(%q)\nbyte(%q)\nbyte(%q)\nbyte(%q)\nuint16(%d)\nuint16(%d)\nuint16(%d)\n[]byte(%q)\n"
	return fmt.Appendf(nil, format, e.Args()...)
}
