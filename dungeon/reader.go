package dungeon

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Reader streams the dungeons of a file. Its memory follows the largest single
// dungeon. Set its fields before the first Read.
//
// Unless Strict is set it takes files as people save and paste them: UTF-8, UTF-16
// or UTF-32, any whitespace, lower-case or full-width cells, headings around the
// dungeons, no "0 0 0", and an ellipsis for dots where the width of the row decides
// how many. It does not guess: whatever could be read in two ways is an error.
type Reader struct {
	// Strict accepts only the bytes that a [Writer] would write.
	Strict bool
	// MaxSide lowers the longest side accepted from the package's [MaxSide].
	MaxSide int
	// ReuseDungeon lets Read overwrite the dungeon that it returned last,
	// so that reading allocates nothing.
	ReuseDungeon bool

	source
	refusesMore bool // a dungeon after "0 0 0" is an error, not a note
	done        error
	count       int // dungeons begun
	notes       []Note
	current     draft
	tokens      tokenQueue
	row         []byte // a row under repair
}

// A draft is the dungeon being read.
type draft struct {
	*Dungeon
	headerLine          int
	startLine, exitLine int // 0 until seen
	rows                int // read so far, over all levels
	blocks              rowBlocks
}

// A ParseError says where and why a file cannot be read.
type ParseError struct {
	Line    int // from 1
	Dungeon int // from 1
	Cause   string
}

func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, dungeon %d: %s", e.Line, e.Dungeon, e.Cause)
}

// A Note records a kind of repair, beyond whitespace, that lenient reading made.
type Note struct {
	Line  int // where it was first needed
	Count int // how often it was needed
	Text  string
}

func (n Note) String() string {
	if n.Count > 1 {
		return fmt.Sprintf("line %d and %d more: %s", n.Line, n.Count-1, n.Text)
	}
	return fmt.Sprintf("line %d: %s", n.Line, n.Text)
}

// NewReader returns a lenient Reader of in.
func NewReader(in io.Reader) *Reader { return newReader(in, windowBytes) }

func newReader(in io.Reader, window int) *Reader {
	return &Reader{source: source{in: in, buf: make([]byte, window+readAhead), line: 1}}
}

// Parse reads all of text leniently. As it returns no notes, it refuses to leave
// out dungeons that follow "0 0 0".
func Parse(text []byte) ([]*Dungeon, error) {
	// Decoding can double the text; a short one still needs no full window.
	r := newReader(bytes.NewReader(text), min(windowBytes, 2*len(text)+2*MaxSide))
	r.refusesMore = true
	return r.ReadAll()
}

// Read returns the next dungeon, or [io.EOF] after the last. A fault in the file
// is a [*ParseError]. After an error, every call returns that error.
func (r *Reader) Read() (*Dungeon, error) {
	if r.done != nil {
		return nil, r.done
	}
	if r.done = r.readDungeon(); r.done == nil {
		return r.current.Dungeon, nil
	}
	if err := r.failure(); err != nil {
		r.done = err
	}
	return nil, r.done
}

// ReadAll returns the remaining dungeons, each in its own memory.
func (r *Reader) ReadAll() ([]*Dungeon, error) {
	r.ReuseDungeon = false
	var all []*Dungeon
	for {
		d, err := r.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
}

// Notes returns the repairs made so far, one of each kind.
func (r *Reader) Notes() []Note { return slices.Clone(r.notes) }

func (r *Reader) note(line int, text string) {
	for i := range r.notes {
		if r.notes[i].Text == text {
			r.notes[i].Count++
			return
		}
	}
	r.notes = append(r.notes, Note{line, 1, text})
}

func (r *Reader) errorAt(line int, format string, args ...any) error {
	return &ParseError{line, r.count, fmt.Sprintf(format, args...)}
}

func (r *Reader) readDungeon() error {
	if r.count++; r.count == 1 {
		if err := r.checkEncoding(); err != nil {
			return err
		}
	}
	size, line, err := r.readHeader()
	if err != nil {
		return err
	}
	if size == (Size{}) {
		return r.readEnd()
	}
	if err := r.begin(size, line); err != nil {
		return err
	}
	for range size.Levels {
		if err := r.readLevel(); err != nil {
			return err
		}
	}
	switch {
	case r.current.blocks.contradict(size):
		return r.errorAt(line, "the header says %d levels of %d rows, but blank lines divide the rows into blocks of %d: "+
			"are L and R (levels and rows) right?", size.Levels, size.Rows, r.current.blocks.first)
	case r.current.startLine == 0:
		return r.errorAt(line, "there is no start S")
	case r.current.exitLine == 0:
		return r.errorAt(line, "there is no exit E")
	}
	return nil
}

func (r *Reader) checkEncoding() error {
	name, wide := r.wideEncoding()
	switch {
	case wide != nil && r.Strict:
		return r.errorAt(1, "the file is %s, not ASCII", name)
	case wide != nil:
		r.decode(wide)
		r.note(1, "decoded the file from "+name)
	case !r.Strict && bytes.HasPrefix(r.unread(), []byte(byteOrderMark)):
		r.pos += len(byteOrderMark)
		r.note(1, "skipped a byte order mark")
	}
	return nil
}

func (r *Reader) readHeader() (size Size, line int, err error) {
	if line = r.line; r.tokens.empty() {
		if size, ok := r.exactHeader(); ok {
			return size, line, nil
		}
	}
	if r.Strict {
		return size, line, r.explainHeader()
	}
	return r.lenientHeader()
}

func (r *Reader) readEnd() error {
	if !r.Strict {
		return r.lenientEnd()
	}
	if r.want(1) {
		return r.errorAt(r.line, `the file goes on after "0 0 0"`)
	}
	return io.EOF
}

func (r *Reader) begin(size Size, line int) error {
	switch limit := r.sideLimit(); {
	case size.LongestSide() > limit:
		return r.errorAt(line, "a side of %d is too large: the limit is %d", size.LongestSide(), limit)
	case min(size.Levels, size.Rows, size.Cols) == 0:
		return r.errorAt(line, `a side is 0 in "%d %d %d": sides start at 1, and only "0 0 0" ends the file`,
			size.Levels, size.Rows, size.Cols)
	}
	d := r.current.Dungeon
	if d == nil || !r.ReuseDungeon {
		d = new(Dungeon)
		if size.LongestSide() <= JudgeSide {
			d.grid.bits = make([]uint64, 0, size.Levels*size.Rows)
		}
	}
	d.grid = Grid{size, d.grid.bits[:0]}
	r.current = draft{Dungeon: d, headerLine: line}
	return nil
}
