package repair

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A source is the user's file as text to edit, and the way back to its bytes.
type source struct {
	text   string
	encode func(text string) []byte
}

// decode honours a byte order mark, and leaves any other bytes as they are.
func decode(raw []byte) source {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if utf16 := unicode.UTF16(order, unicode.UseBOM); bytes.HasPrefix(raw, []byte(mark)) {
			text, _ := utf16.NewDecoder().Bytes(raw) // both directions replace what is invalid, and so cannot fail
			return source{string(text), func(text string) []byte { raw, _ := utf16.NewEncoder().Bytes([]byte(text)); return raw }}
		}
	}
	text := strings.TrimPrefix(string(raw), "\ufeff")
	return source{text, func(edited string) []byte { return append(slices.Clone(raw[:len(raw)-len(text)]), edited...) }}
}

// newFix describes the way from the user's file to a version, and counts the lines removed and added.
func (s *search) newFix(to *version) (fix *result.Fix, changed int) {
	fix = &result.Fix{Change: strings.ToValidUTF8(strings.Join(to.changes, "; "), "\uFFFD")}
	before, lastLine := s.source.text, lineCount(s.source.text)
	for _, e := range udiff.Lines(before, to.text) {
		first, removed := strings.Count(before[:e.Start], "\n")+1, lineCount(before[e.Start:e.End])
		changed += removed + lineCount(e.New)
		if removed == 0 && strings.HasPrefix(e.New, "#include") {
			continue // the fault is not there
		}
		for line := first; line < first+max(removed, 1); line++ {
			fix.Lines = append(fix.Lines, min(line, lastLine))
		}
	}
	fix.Lines = slices.Compact(fix.Lines)

	// JSON cannot hold the bytes of a legacy encoding, so context that has any is left out.
	edits := udiff.Lines(string(s.Source), string(s.source.encode(to.text)))
	for context := 2; context >= 0 && (fix.Diff == "" || !utf8.ValidString(fix.Diff)); context-- {
		fix.Diff, _ = udiff.ToUnified(s.Name, s.Name, string(s.Source), edits, context) // the edits are its own
	}
	return fix, changed
}

func lineCount(text string) int {
	return len(slices.Collect(strings.Lines(text)))
}
