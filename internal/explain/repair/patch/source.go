// Package patch keeps the user's file as text to edit, and describes an edited
// text in the terms of that file: its bytes and its line numbers.
package patch

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"
)

// A Source is the user's file.
type Source struct {
	Name  string
	Bytes []byte
	// Text is Bytes without a byte order mark, and in UTF-8 if they are UTF-16. A legacy encoding stays as it is.
	Text string
	// Encode returns an edited Text as the file would hold it.
	Encode func(text string) []byte
}

// NewSource takes a file's name, without its folder, and its content.
func NewSource(name string, raw []byte) *Source {
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if !bytes.HasPrefix(raw, []byte(mark)) {
			continue
		}
		// Both directions replace what is invalid, and so cannot fail.
		utf16 := unicode.UTF16(order, unicode.UseBOM)
		text, _ := utf16.NewDecoder().Bytes(raw)
		return &Source{name, raw, string(text), func(edited string) []byte {
			encoded, _ := utf16.NewEncoder().Bytes([]byte(edited))
			return encoded
		}}
	}
	text := strings.TrimPrefix(string(raw), "\ufeff")
	mark := raw[:len(raw)-len(text)]
	return &Source{name, raw, text, func(edited string) []byte { return slices.Concat(mark, []byte(edited)) }}
}

// Diff returns a unified diff from the user's own bytes to an edited text.
func (s *Source) Diff(edited string) string {
	const context = 2
	before := string(s.Bytes)
	diff, _ := udiff.ToUnified(s.Name, s.Name, before, udiff.Lines(before, string(s.Encode(edited))), context) // the edits are its own
	return diff
}

// Without takes out of last the step from before to after. It fails if a later step changed the same lines.
func Without(before, after, last string) (text string, ok bool) {
	edits, ok := udiff.Merge(udiff.Lines(after, before), udiff.Lines(after, last))
	if !ok {
		return "", false
	}
	text, err := udiff.Apply(after, edits)
	return text, err == nil
}
