package sheet

import (
	"io"
	"os"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A spool holds the rows in a temporary file that the user cannot have edited. Only their places are kept in memory.
type spool struct {
	file *os.File
	rows []place
	size int64
}

type place struct {
	sortKey        string
	offset, length int64
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "dungeonfuzz-sheet-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // so that a killed run leaves nothing. On Windows, close removes it
	return &spool{file: file}, nil
}

func (s *spool) add(sortKey string, row []byte) error {
	_, err := s.file.Write(row)
	s.rows = append(s.rows, place{sortKey, s.size, int64(len(row))})
	s.size += int64(len(row))
	return err
}

func (s *spool) sorted() io.Reader {
	slices.SortStableFunc(s.rows, func(a, b place) int { return result.CompareKeys(a.sortKey, b.sortKey) })
	var readers []io.Reader
	for _, row := range s.rows {
		readers = append(readers, io.NewSectionReader(s.file, row.offset, row.length))
	}
	return io.MultiReader(readers...)
}

// close ignores errors: the spool is only a copy.
func (s *spool) close() { _, _ = s.file.Close(), os.Remove(s.file.Name()) }
