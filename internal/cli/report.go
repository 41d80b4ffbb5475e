package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/sheet"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report RESULTS.jsonl...",
		Short: "Make the table, CSV and page from saved results",
		Long: `Merge the lines that check --json printed, from any number of files, into one row a
solution. A failure under any seed outranks AC. The exit status is the one that check
would have given.`,
		Example: `  dungeonfuzz check submissions/ --json > results.jsonl
  dungeonfuzz report results.jsonl --csv marks.csv --html marks.html
  dungeonfuzz report machine1.jsonl machine2.jsonl`,
	}
	sheets := new(sheets)
	sheets.define(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"-"}
		}
		merger := result.Merger{}
		for _, path := range args {
			if err := mergeFile(merger, path); err != nil {
				return err
			}
		}
		if len(merger) == 0 {
			return errors.New("there are no results to report: check --json prints them")
		}

		err := sheets.create()
		if err != nil {
			return err
		}
		table, status := terminal.Table{}, app.ExitOK
		for _, record := range merger.Records() {
			table.Add(record)
			status, err = max(status, statusOf(record)), cmp.Or(err, sheets.add(record))
		}
		if err = errors.Join(err, sheets.close()); err != nil {
			return err
		}
		terminal.For(os.Stdout).Table(table)
		return endWith(status)
	}
	return command
}

func mergeFile(merger result.Merger, path string) error {
	err := withFile(path, func(file *os.File) error { return result.Read(file, merger.Add) })
	line, faulty := errors.AsType[*result.LineError](err)
	switch {
	case faulty && line.CutShort:
		note(fmt.Sprintf("%s: %v, as when a run is killed; it is left out", displayName(path), line))
		return nil
	case faulty:
		return &ending{app.ExitFault, fmt.Errorf("%s: %w", displayName(path), line)}
	}
	return err
}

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
