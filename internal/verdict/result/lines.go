package result

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// Write saves a record as one line, in a single write, so that lines from
// processes that share a file do not mix.
func Write(w io.Writer, record *Record) error {
	r := *record
	r.Format = Format
	r.Diagnoses, r.Warnings = append([]Note{}, r.Diagnoses...), append([]Note{}, r.Warnings...)
	r.Faults = slices.Clone(r.Faults)
	for i, fault := range r.Faults {
		r.Faults[i].Lines = append([]int{}, fault.Lines...)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	// JSON lets DEL and the C1 controls through, and terminals act on them.
	line := make([]byte, 0, text.Len())
	for _, char := range text.String() {
		if char == '\n' || !safe.IsControl(char) {
			line = utf8.AppendRune(line, char)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	_, err := w.Write(line)
	return err
}

// A LineError is a line that holds no record.
type LineError struct {
	Line  int
	Cause string
	// CutShort is set for a last line that a killed process left unfinished.
	CutShort bool
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// maxLine holds a counterexample of the largest size.
const maxLine = 64 << 20

// Read calls each for every record of a saved file, in UTF-8 or, as PowerShell
// redirects it, UTF-16. It stops at the first line that is not one, with a *LineError.
func Read(in io.Reader, each func(*Record)) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	number := 1
	for ; lines.Scan(); number++ {
		// A line may hold several records, after joining files or with CR for line ends.
		for rest := lines.Bytes(); ; {
			if rest = bytes.TrimLeft(rest, "\ufeff \t\r"); len(rest) == 0 {
				break
			}
			record, length, err := decode(rest)
			if err != nil {
				return &LineError{number, err.Error(), errors.Is(err, errUnfinished) && !lines.Scan()}
			}
			each(record)
			rest = rest[length:]
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &LineError{Line: number, Cause: "the line is too long to be a result"}
	}
	return lines.Err()
}

var errUnfinished = errors.New("the line is cut short")

// decode returns the record that text starts with, and its length.
func decode(text []byte) (*Record, int64, error) {
	record, decoder := new(Record), json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(record)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case text[0] == '[':
		err = errors.New("expected one JSON object a line, found an array: jq -c '.[]' converts it")
	case text[0] != '{':
		err = fmt.Errorf("expected a JSON object from check --json, found %q", safe.Clip(string(text), 40))
	case len(bytes.TrimSpace(text)) == 1:
		err = errors.New("expected one JSON object a line, found one that is spread over several: jq -c . converts it")
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errUnfinished
	case record.Format > Format: // before other errors, since a later format may give a field another type
		err = fmt.Errorf("format %d is newer than this program, which reads up to %d: upgrade dungeonfuzz", record.Format, Format)
	case mistyped != nil:
		err = fmt.Errorf("not a result: %q is a JSON %s, but its type is %s", mistyped.Field, mistyped.Value, mistyped.Type.Kind())
	case err != nil:
		err = fmt.Errorf("not a result: %w", err)
	case record.Solution == "":
		err = errors.New(`not a result: it has no "solution"`)
	case record.Verdict == "" && record.Error == "":
		err = errors.New(`not a result: it has neither "verdict" nor "error"`)
	case record.Verdict != "" && record.Verdict.Name() == "":
		err = fmt.Errorf("unknown verdict %q", record.Verdict)
	default:
		_, err = record.parseProblem()
	}
	return record, decoder.InputOffset(), err
}
