package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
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
		Args: takes(0, math.MaxInt, "files of saved results"),
	}
	sheets := new(sheets)
	sheets.define(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"-"}
		}
		var merger result.Merger
		for _, path := range args {
			if err := mergeFile(&merger, path); err != nil {
				return err
			}
		}
		records := merger.Records()
		if len(records) == 0 {
			return errors.New("there are no results to report: check --json prints them")
		}

		err := sheets.create()
		if err != nil {
			return err
		}
		table, status := new(terminal.Table), app.ExitOK
		for _, record := range records {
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

func mergeFile(merger *result.Merger, path string) error {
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
