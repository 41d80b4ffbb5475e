package dungeon

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	// windowBytes holds the largest level and stays inside the processor's cache.
	windowBytes = 128 << 10
	// readAhead is the room past the data that scanRows may load from.
	readAhead = 64
	// emptyReadLimit ends a stream that keeps returning neither data nor an error.
	emptyReadLimit = 100
	byteOrderMark  = "\ufeff"
)

// A source is a window that slides over the input.
type source struct {
	in       io.Reader
	buf      []byte
	pos, end int
	line     int   // the line that pos is on, from 1
	err      error // what ended the input
}

func (s *source) unread() []byte { return s.buf[s.pos:s.end] }

// want reads until n bytes are unread, and reports whether it got that far.
func (s *source) want(n int) bool { return s.end-s.pos >= n || s.refill(n) }

func (s *source) refill(n int) bool {
	for empty := 0; s.end-s.pos < n && s.err == nil; {
		s.end, s.pos = copy(s.buf, s.unread()), 0
		var got int
		got, s.err = s.in.Read(s.buf[s.end : len(s.buf)-readAhead])
		s.end += got
		if got > 0 {
			empty = 0
		} else if empty++; empty == emptyReadLimit && s.err == nil {
			s.err = io.ErrNoProgress
		}
	}
	return s.end-s.pos >= n
}

// failure returns the error that cut the input short, if one did.
func (s *source) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// skipNewline passes one '\n', if that is what comes next.
func (s *source) skipNewline() bool {
	if !s.want(1) || s.buf[s.pos] != '\n' {
		return false
	}
	s.pos++
	s.line++
	return true
}

// wideEncoding recognises UTF-16 and UTF-32 by their byte order mark, or by the
// zero bytes of a first character that is ASCII.
func (s *source) wideEncoding() (string, encoding.Encoding) {
	s.want(4)
	head := s.unread()
	if len(head) < 4 || bytes.HasPrefix(head, []byte{0, 0, 0, 0}) {
		return "", nil
	}
	switch {
	case head[2] == 0 && head[3] == 0 && (head[1] == 0 || head[0] == 0xff && head[1] == 0xfe):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case head[0] == 0 && head[1] == 0:
		return "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case head[0] == 0xff && head[1] == 0xfe || head[1] == 0 && head[3] == 0:
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case head[0] == 0xfe && head[1] == 0xff || head[0] == 0 && head[2] == 0:
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return "", nil
}

// decode turns all that is not yet consumed into UTF-8.
func (s *source) decode(from encoding.Encoding) {
	if s.failure() != nil {
		return
	}
	var rest io.Reader = bytes.NewReader(bytes.Clone(s.unread()))
	if s.err == nil {
		rest = io.MultiReader(rest, s.in)
	}
	s.in, s.pos, s.end, s.err = transform.NewReader(rest, from.NewDecoder()), 0, 0, nil
}
