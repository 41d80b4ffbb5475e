package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func shrinkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "shrink SOLUTION FILE | FILE -- COMMAND...",
		Short: "Reduce an input that a solution fails on",
		Long: `Print the smallest input that can be found on which the solution fails as it does on FILE.
Ctrl-C prints the best so far. The exit status is 0 if an input is printed, and 2 if
the solution does not fail on FILE.`,
		Example: `  dungeonfuzz shrink my.cpp big.in > small.in
  gen 5 --cases 8 | dungeonfuzz shrink my.py -
  dungeonfuzz shrink big.in -- pypy3 my.py`,
	}
	command.Flags().SortFlags = false
	rules := new(rules)
	rules.define(command, time.Minute)

	command.RunE = func(_ *cobra.Command, args []string) error {
		solution, path, err := shrinkArgs(command, args)
		if err != nil {
			return err
		}
		checker, err := rules.checker(command)
		if err != nil {
			return err
		}
		defer func() { _ = checker.Pool.Close() }() // the supervisors clean up in any case

		files, err := loadTests([]string{path}, checker, note)
		if err != nil {
			return blameFile(err)
		}

		ctx, stop := interruptible()
		defer stop()
		bar := newProgressBar(true)
		record := checker.Shrink(ctx, solution, files, bar.set)
		bar.close()
		if record != nil {
			err = printShrunk(record, path)
		}
		if err == nil && ctx.Err() != nil {
			return &ending{app.ExitInterrupted, errors.New("interrupted before the shrinking was done")}
		}
		return err
	}
	return command
}

func shrinkArgs(command *cobra.Command, args []string) (solution check.Submission, path string, err error) {
	switch dash := command.ArgsLenAtDash(); {
	case dash < 0 && (len(args) == 1 || len(args) == 2):
		return check.Submission{Path: args[0]}, optionalFile(args[1:]), nil
	case dash >= 0 && dash <= 1 && len(args) > dash:
		return check.Submission{Command: args[dash:]}, optionalFile(args[:dash]), nil
	}
	return solution, "", usageError(command, "shrink takes a solution and the file that it fails on")
}

func printShrunk(record *result.Record, path string) error {
	for _, warning := range record.Warnings {
		note(warning.Text)
	}
	switch record.Verdict {
	case "":
		return errors.New(record.Error)
	case verdict.AC:
		return fmt.Errorf("%s is right on %s, so there is nothing to shrink", record.Solution, displayName(path))
	case verdict.CE:
		return &ending{app.ExitFault, fmt.Errorf("%s does not compile:\n%s", record.Solution, record.Detail)}
	}
	example := record.Counterexample
	note(fmt.Sprintf("%s, shrunk from %s to %s in %s", record.Verdict,
		terminal.Count(example.FoundCells, "cell"), terminal.Count(example.Cells, "cell"), terminal.Count(example.ShrinkRuns, "run")))
	fmt.Fprint(outfile.Stdout, example.Input)
	return nil
}
