// Package sheet writes results as a CSV file or an HTML page.
//
// A row reaches the file as soon as it is added, so the file is usable even if the
// process is killed. Closing puts the rows in order of name. Only their places in
// the file are kept in memory.
package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/csv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/page"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Format is a kind of file with one row a solution.
type Format struct {
	outfile.Kind
	head func() ([]byte, error)
	row  func(*result.Record) ([]byte, error)
	tail string
}

// The formats.
var (
	CSV  = Format{markedBy(csv.Head, "an unedited CSV file from dungeonfuzz"), func() ([]byte, error) { return []byte(csv.Head), nil }, csv.Row, ""}
	HTML = Format{markedBy(`<meta name="generator" content="dungeonfuzz">`, "a page from dungeonfuzz"), page.Head, page.Row, page.Tail}
)

func markedBy(mark, name string) outfile.Kind {
	return outfile.Kind{Name: name, Matches: func(head []byte) bool { return bytes.Contains(head, []byte(mark)) }}
}

// A Sheet is a file being written.
type Sheet struct {
	format Format
	file   *os.File
	top    int64 // the length of the head
	rows   []place
	size   int64
}

type place struct {
	solution       string
	offset, length int64
}

// Create starts a file. It replaces only an earlier file of the same format.
func (f Format) Create(path string) (*Sheet, error) {
	head, err := f.head()
	if err != nil {
		return nil, err
	}
	file, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(head); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Sheet{format: f, file: file, top: int64(len(head)), size: int64(len(head))}, nil
}

// Add writes one solution's row.
func (s *Sheet) Add(record *result.Record) error {
	row, err := s.format.row(record)
	if err == nil {
		_, err = s.file.Write(row)
	}
	if err == nil {
		s.rows = append(s.rows, place{record.Solution, s.size, int64(len(row))})
		s.size += int64(len(row))
	}
	return err
}

// Close completes the file.
func (s *Sheet) Close() error {
	_, err := s.file.WriteString(s.format.tail)
	if outfile.IsStream(s.file) {
		return err
	}
	if err = errors.Join(err, s.file.Close()); err != nil {
		return err
	}
	byName := func(a, b place) int { return cmp.Compare(a.solution, b.solution) }
	if info, err := os.Lstat(s.file.Name()); err != nil || !info.Mode().IsRegular() || slices.IsSortedFunc(s.rows, byName) {
		return err
	}
	slices.SortStableFunc(s.rows, byName)
	return s.format.Write(s.file.Name(), s.copyInOrder)
}

func (s *Sheet) copyInOrder(w io.Writer) error {
	unsorted, err := os.Open(s.file.Name())
	if err != nil {
		return err
	}
	parts := []io.Reader{io.NewSectionReader(unsorted, 0, s.top)}
	for _, row := range s.rows {
		parts = append(parts, io.NewSectionReader(unsorted, row.offset, row.length))
	}
	parts = append(parts, io.NewSectionReader(unsorted, s.size, int64(len(s.format.tail))))
	_, err = io.Copy(w, io.MultiReader(parts...))
	return errors.Join(err, unsorted.Close())
}
