package sheet

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/csv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/page"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Format is a kind of file with one row a solution.
//
// A finished file ends with a checksum of all that is before it. That is how a later
// run, on any machine, knows that nobody has edited the file and that it may be replaced.
type Format struct {
	name, mark string // mark is a pattern for the start of any such file, edited or not
	head       func(title string) ([]byte, error)
	row        func(*result.Record) ([]byte, error)
	partial    func(notice string) ([]byte, error)
	tail       string
	// The checksum stands between before and after, which take the place of the last dropped bytes.
	before, after string
	dropped       int64
}

// The formats. A spreadsheet has the checksum in the last cell of its last row, and a page in a comment.
var (
	CSV = Format{
		name: "a CSV file from dungeonfuzz", mark: `solution\W+verdict\W+cpu_ms`,
		head: func(string) ([]byte, error) { return []byte(csv.Head), nil }, row: csv.Row, partial: csv.Partial,
		after: "\r\n", dropped: int64(len("\r\n")),
	}
	HTML = Format{
		name: "a page from dungeonfuzz", mark: `<meta name="generator" content="dungeonfuzz">`,
		head: page.Head, row: page.Row, partial: page.Partial, tail: page.Tail,
		before: "<!-- ", after: " -->\n",
	}
)

func (f Format) kind() outfile.Kind {
	return outfile.Kind{Name: f.name, Matches: regexp.MustCompile(f.mark).Match, Unchanged: f.unchanged}
}

// notice returns the line by which a partial file says so, or nothing for no text.
func (f Format) notice(text string) ([]byte, error) {
	if text == "" {
		return nil, nil
	}
	return f.partial(text)
}

// start returns all that comes before the rows.
func (f Format) start(title, noticeText string) ([]byte, error) {
	head, err := f.head(title)
	if err != nil {
		return nil, err
	}
	notice, err := f.notice(noticeText)
	return append(head, notice...), err
}

// ending is what follows a body with the given SHA-256 sum.
func (f Format) ending(sum []byte) string {
	return fmt.Sprintf("%ssha256:%x%s%s", f.before, sum[:8], f.after, f.tail)
}

// finish writes a body and its ending.
func (f Format) finish(w io.Writer, body io.Reader) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), body); err != nil {
		return err
	}
	_, err := io.WriteString(w, f.ending(hash.Sum(nil)))
	return err
}

func (f Format) unchanged(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	hash := sha256.New()
	if _, err := io.CopyN(hash, file, info.Size()-int64(len(f.ending(hash.Sum(nil))))); err != nil {
		return false
	}
	ending, err := io.ReadAll(file)
	return err == nil && string(ending) == f.ending(hash.Sum(nil))
}
