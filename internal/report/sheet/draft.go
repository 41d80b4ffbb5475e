package sheet

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
)

// A draft is the file that grows during a run: a head, and then the rows as they come.
// It is a stream or a new file, so it never costs an earlier one.
type draft struct {
	path     string
	file     *os.File
	isStream bool

	appended int
	size     int64
	written  hash.Hash
	err      error // the first, after which nothing more is written
}

// newDraft takes the sheet's own path if that is free, and otherwise one beside it.
func newDraft(path string) (d *draft, err error) {
	d = &draft{path: path, isStream: outfile.IsStream(path), written: sha256.New()}
	if d.isStream {
		d.file, err = outfile.OpenStream(path)
	} else {
		const onlyIfNew = os.O_RDWR | os.O_CREATE | os.O_EXCL
		d.file, err = os.OpenFile(path, onlyIfNew, 0o666)
		for errors.Is(err, fs.ErrExist) {
			d.path = unusedPath(partialPath(path))
			d.file, err = os.OpenFile(d.path, onlyIfNew, 0o666)
		}
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// partialPath turns marks.csv into marks.partial.csv.
func partialPath(path string) string {
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + ".partial" + extension
}

func unusedPath(path string) (unused string) {
	for unused = range outfile.Numbered(path) {
		if _, err := os.Lstat(unused); err != nil {
			break
		}
	}
	return unused
}

// append writes all of text or none.
func (d *draft) append(text []byte) {
	if d.err != nil || d.resized() {
		return
	}
	if _, d.err = d.file.Write(text); d.err != nil {
		if !d.isStream {
			_ = d.file.Truncate(d.size) // at worst the last row is cut short
		}
		return
	}
	d.written.Write(text)
	d.appended, d.size = d.appended+1, d.size+int64(len(text))
}

func (d *draft) rows() int { return d.appended - 1 }

// resized reports whether the user has evidently saved into the file, which then gets no more rows.
func (d *draft) resized() bool {
	info, err := d.file.Stat()
	return err == nil && info.Size() != d.size && !d.isStream
}

// close reports whether the path still holds just what was written, since the user may have saved over it.
func (d *draft) close() (untouched bool) {
	defer func() { _ = d.file.Close() }() // the finished file is written anew
	now := sha256.New()
	if _, err := io.Copy(now, io.NewSectionReader(d.file, 0, d.size+1)); err != nil {
		return false
	}
	ours, _ := d.file.Stat()
	there, err := os.Stat(d.path)
	return err == nil && os.SameFile(ours, there) && bytes.Equal(now.Sum(nil), d.written.Sum(nil))
}
