package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report RESULTS.jsonl...",
		Short: "Make the table, CSV and pages from saved results",
		Long: `Merge the lines that check --json printed, from any number of files, into one row a
solution. A failure under any seed outranks AC. The exit status is the one that check
would have given.`,
		Example: `  dungeonfuzz check submissions/ --json > results.jsonl
  dungeonfuzz report results.jsonl --csv marks.csv --html marks.html
  dungeonfuzz report machine1.jsonl machine2.jsonl`,
	}
	files := new(outputFlags)
	files.define(command)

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

		outputs, err := files.open(len(merger))
		if err != nil {
			return err
		}
		table, status := terminal.Table{}, app.ExitOK
		for _, record := range merger.Records() {
			table.Add(record)
			outputs.add(record)
			status = max(status, statusOf(record))
		}
		terminal.For(os.Stdout).Table(table)
		if err := outputs.close(); err != nil {
			return err
		}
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
