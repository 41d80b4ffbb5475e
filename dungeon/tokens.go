package dungeon

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// maxToken bounds the memory that one run of text can take. It fits any row.
const maxToken = 4 * MaxSide

// A token is a run of text between whitespace, with full-width letters made plain.
type token struct {
	text      []byte
	line      int
	fullWidth bool
}

// lookAhead is the most tokens that the reader needs to see at once.
const lookAhead = 8

// A tokenQueue is a ring of the tokens looked at but not yet taken. It recycles their memory.
type tokenQueue struct {
	items       [lookAhead]token
	head, count int
}

func (q *tokenQueue) empty() bool { return q.count == 0 }

func (q *tokenQueue) at(n int) *token { return &q.items[(q.head+n)%lookAhead] }

// peek returns the token that is n places ahead, or nil if the input ends first.
// The token is valid until the next peek.
func (r *Reader) peek(n int) *token {
	for q := &r.tokens; q.count <= n; q.count++ {
		if !r.scanToken(q.at(q.count)) {
			return nil
		}
	}
	return r.tokens.at(n)
}

// take removes and returns the next token, or nil at the end of the input.
func (r *Reader) take() *token {
	t := r.peek(0)
	if t != nil {
		r.tokens.head, r.tokens.count = (r.tokens.head+1)%lookAhead, r.tokens.count-1
	}
	return t
}

// scanToken reads a token and the one character that ends it, so that an exact
// row after it can be read in bulk again.
func (r *Reader) scanToken(t *token) bool {
	t.text, t.fullWidth = t.text[:0], false
	for len(t.text) < maxToken && r.want(1) && !r.endsAtMarkup(t.text) {
		if len(t.text) == 0 {
			t.line = r.line
		}
		if b := r.buf[r.pos]; ' ' < b && b < utf8.RuneSelf {
			t.text = append(t.text, b)
			r.pos++
			continue
		}
		switch char := r.scanRune(); {
		case unicode.IsSpace(char) || char == dosEndOfFile:
			if len(t.text) > 0 {
				return true
			}
		case unicode.Is(unicode.Cf, char): // zero-width marks that web pages leave behind
		case '！' <= char && char <= '～':
			t.text, t.fullWidth = append(t.text, byte(char-'！'+'!')), true
		default:
			t.text = utf8.AppendRune(t.text, char)
		}
	}
	return len(t.text) > 0
}

// endsAtMarkup separates data from a label or a tag that touches it, as in "Input:3" and "0</pre>".
func (r *Reader) endsAtMarkup(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	// A word before an earlier mark would have ended the token there, so no text is searched twice.
	label, last := text[:len(text)-1], text[len(text)-1]
	if (last == ':' || last == '>') && hasWord(label[bytes.LastIndexAny(label, ":>")+1:]) {
		return true
	}
	return r.buf[r.pos] == '<' && r.want(2) && r.buf[r.pos+1] == '/'
}

const dosEndOfFile = 0x1a

// scanRune reads one character and counts line ends of every convention.
func (r *Reader) scanRune() rune {
	for !utf8.FullRune(r.unread()) && r.want(r.end-r.pos+1) {
		continue
	}
	char, width := utf8.DecodeRune(r.unread())
	if char == utf8.RuneError && width == 1 {
		char, width = r.legacyRune()
	}
	r.pos += width
	switch char {
	case '\r':
		if !r.skipNewline() {
			r.line++
		}
	case '\n', '\u0085', '\u2028', '\u2029':
		r.line++
	}
	return char
}

// legacyRune knows the ellipsis and the wide spaces of the Western, Chinese and
// Korean Windows code pages. Their other characters can only be in headings.
func (r *Reader) legacyRune() (char rune, width int) {
	r.want(2)
	switch pair := string(r.unread()[:min(2, r.end-r.pos)]); {
	case pair == "\xa1\xad" || pair == "\xa1\xa6":
		return '…', 2
	case pair == "\xa1\xa1":
		return ' ', 2
	case pair[0] == 0x85:
		return '…', 1
	case pair[0] == 0xa0:
		return ' ', 1
	}
	return utf8.RuneError, 1
}
