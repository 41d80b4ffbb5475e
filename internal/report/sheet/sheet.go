// Package sheet writes results to files: a CSV file, an HTML page, or a page for each student.
// It replaces only a file that it wrote and nobody changed, and otherwise writes beside it.
package sheet

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Sheet is a file with one row a solution. It is not touched before a solution has been judged.
//
// From then on a row reaches the file as soon as it is added, so the file is usable even if the
// process is killed. Closing puts the rows in order, from a temporary copy that the user cannot have edited.
// Only their places in it are kept in memory.
type Sheet struct {
	Format Format
	Path   string
	// Note is told when a file is kept instead of being replaced.
	Note func(text string)

	waiting []*result.Record // errors that came before the first verdict
	file    *os.File
	spool   *os.File // the copy
	parts   []part   // the head, then the rows
	size    int64
	written hash.Hash
	err     error // the first, after which nothing more is written
}

type part struct {
	sortKey        string
	offset, length int64
}

// Add writes one solution's row. Close reports a failure.
func (s *Sheet) Add(record *result.Record) {
	if s.waiting = append(s.waiting, record); s.file != nil || record.Verdict != "" {
		s.flush()
	}
}

func (s *Sheet) flush() {
	if s.file == nil && s.err == nil {
		s.err = s.create()
	}
	for _, record := range s.waiting {
		if s.err == nil {
			s.err = s.append(record.SortKey(), func() ([]byte, error) { return s.Format.row(record) })
		}
	}
	s.waiting = nil
}

func (s *Sheet) create() error {
	path, err := s.Format.freePath(s.Path, s.Note)
	if err == nil {
		s.spool, err = os.CreateTemp("", "dungeonfuzz-sheet-")
	}
	if err == nil {
		_ = os.Remove(s.spool.Name()) // so that a killed run leaves nothing. On Windows, Close removes it
		s.file, err = outfile.Create(path)
	}
	if err != nil {
		return err
	}
	s.Path, s.written = path, sha256.New()
	return s.append("", s.Format.head)
}

func (s *Sheet) append(sortKey string, render func() ([]byte, error)) error {
	text, err := render()
	if err == nil {
		_, err = io.MultiWriter(s.spool, s.written).Write(text)
	}
	if err == nil && !s.resized() {
		_, err = s.file.Write(text)
	}
	s.parts = append(s.parts, part{sortKey, s.size, int64(len(text))})
	s.size += int64(len(text))
	return err
}

// resized reports whether the user has evidently saved into the unfinished file, which then gets no more rows.
func (s *Sheet) resized() bool {
	info, err := s.file.Stat()
	return err == nil && info.Size() != s.size && !outfile.IsStream(s.Path)
}

// Close completes the file.
func (s *Sheet) Close() error {
	if len(s.waiting) > 0 && !keepsEarlier(s.Path, s.Note) {
		s.flush()
	}
	if s.spool != nil {
		defer func() { _, _ = s.spool.Close(), os.Remove(s.spool.Name()) }() // it is only a copy
	}
	switch {
	case s.file == nil:
		return s.err
	case s.err != nil:
		return errors.Join(s.err, outfile.Close(s.file))
	case outfile.IsStream(s.Path):
		_, err := s.file.WriteString(s.Format.tail)
		return errors.Join(err, outfile.Close(s.file))
	}
	path, err := s.finalPath()
	if err = errors.Join(err, s.file.Close()); err != nil {
		return err
	}
	return outfile.Replace(path, func(w io.Writer) error { return s.Format.finish(w, s.sorted()) })
}

// finalPath returns where the finished file goes, given that the user may have saved over the unfinished one.
func (s *Sheet) finalPath() (string, error) {
	now := sha256.New()
	if _, err := io.Copy(now, io.NewSectionReader(s.file, 0, s.size+1)); err != nil {
		return "", err
	}
	ours, _ := s.file.Stat()
	if there, err := os.Stat(s.Path); err == nil && os.SameFile(ours, there) && bytes.Equal(now.Sum(nil), s.written.Sum(nil)) {
		return s.Path, nil
	}
	return s.Format.freePath(s.Path, s.Note)
}

func (s *Sheet) sorted() io.Reader {
	slices.SortStableFunc(s.parts[1:], func(a, b part) int { return result.CompareKeys(a.sortKey, b.sortKey) })
	var readers []io.Reader
	for _, p := range s.parts {
		readers = append(readers, io.NewSectionReader(s.spool, p.offset, p.length))
	}
	return io.LimitReader(io.MultiReader(readers...), s.size-s.Format.dropped)
}

func (f Format) freePath(path string, note func(string)) (string, error) {
	free, err := f.kind().FreePath(path)
	if err == nil && free != path {
		note(fmt.Sprintf("%s is kept, since %v. The new results are in %s", path, outfile.ErrChanged, free))
	}
	return free, err
}

// keepsEarlier reports whether path holds an earlier file, which results without a verdict must not replace.
func keepsEarlier(path string, note func(string)) bool {
	info, err := os.Stat(path)
	keep := err == nil && info.Size() > 0 && !outfile.IsStream(path)
	if keep {
		note(path + " is kept as it was, since nothing was judged")
	}
	return keep
}
