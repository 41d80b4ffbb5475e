package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/sheet"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// sheets are the files that --csv and --html ask for.
type sheets struct {
	csv, html string
	open      []*sheet.Sheet
}

func (s *sheets) define(command *cobra.Command) {
	command.Flags().StringVar(&s.csv, "csv", "", "write a spreadsheet to `FILE`")
	command.Flags().StringVar(&s.html, "html", "", "write a self-contained page to `FILE`")
}

// create checks both paths before it touches either.
func (s *sheets) create() error {
	if s.csv != "" && filepath.Clean(s.csv) == filepath.Clean(s.html) {
		return fmt.Errorf("--csv and --html both name %s", s.csv)
	}
	wanted := map[string]sheet.Format{s.csv: sheet.CSV, s.html: sheet.HTML}
	delete(wanted, "")
	for path, format := range wanted {
		if err := format.Check(path); err != nil {
			return err
		}
	}
	for path, format := range wanted {
		created, err := format.Create(path)
		if err != nil {
			return errors.Join(err, s.close())
		}
		s.open = append(s.open, created)
	}
	return nil
}

func (s *sheets) add(record *result.Record) (err error) {
	for _, each := range s.open {
		err = errors.Join(err, each.Add(record))
	}
	return err
}

func (s *sheets) close() (err error) {
	for _, each := range s.open {
		err = errors.Join(err, each.Close())
	}
	return err
}
