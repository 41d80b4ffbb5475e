package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

func validateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "validate FILE...",
		Short: "Check that files are in the exact judge's format",
		Example: `  dungeonfuzz validate tests/*.in
  dungeonfuzz validate big.in --max-size 100
  dungeonfuzz validate --fix pasted.txt > exact.in`,
		Args: takes(0, math.MaxInt, "files"),
	}
	maxSide := command.Flags().Int("max-size", dungeon.JudgeSide, "allow sides of up to `N`")
	fix := command.Flags().Bool("fix", false, "read one file leniently and print its exact form")

	command.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *maxSide < 1 || *maxSide > dungeon.MaxSide:
			return fmt.Errorf("--max-size %d: it must be from 1 to %d", *maxSide, dungeon.MaxSide)
		case *fix && len(args) > 1:
			return usageError(command, "--fix takes one file, since it prints the result")
		case *fix:
			return printExact(optionalFile(args), *maxSide)
		case len(args) == 0:
			args = []string{"-"}
		}
		status := app.ExitOK
		for _, path := range args {
			status = max(status, validate(path, *maxSide))
		}
		return endWith(status)
	}
	return command
}

func validate(path string, maxSide int) (status int) {
	err := withFile(path, func(file *os.File) error {
		count, _, err := countDungeons(dungeon.NewReader(file), true, maxSide)
		fault, faulty := errors.AsType[*dungeon.ParseError](err)
		if err == nil {
			fmt.Fprintf(outfile.Stdout, "%s: valid, %s\n", safe.Line(displayName(path)), terminal.Count(count, "dungeon"))
		} else if faulty {
			complain(fmt.Errorf("%s: %w", displayName(path), fault))
			suggestFix(path, file, maxSide, fault)
			status, err = app.ExitFault, nil
		}
		return err
	})
	if err != nil {
		complain(err)
		return app.ExitTrouble
	}
	return status
}

func countDungeons(reader *dungeon.Reader, strict bool, maxSide int) (count int, repairs []dungeon.Note, err error) {
	reader.Strict, reader.MaxSide = strict, maxSide
	err = readEach(reader, func(*dungeon.Dungeon) error { count++; return nil })
	return count, reader.Notes(), err
}

// suggestFix reads a rejected file again, leniently, to say whether --fix would
// do or a deeper fault lies further on.
func suggestFix(path string, file *os.File, maxSide int, first *dungeon.ParseError) {
	if _, err := file.Seek(0, io.SeekStart); err != nil || terminal.IsTerminal(file) {
		return
	}
	_, repairs, err := countDungeons(corpus.NewReader(file), false, maxSide)
	if deeper, faulty := errors.AsType[*dungeon.ParseError](err); faulty && deeper.Line > first.Line {
		complain(fmt.Errorf("%s: %w", displayName(path), deeper))
	} else if err == nil {
		note("validate --fix prints this file in the exact format")
		for _, repair := range repairs {
			note("to do so, at " + repair.String())
		}
	}
}

func printExact(path string, maxSide int) error {
	return withFile(path, func(file *os.File) error {
		in, _ := file.Stat()
		if out, err := os.Stdout.Stat(); err == nil && out.Mode().IsRegular() && os.SameFile(in, out) {
			return fmt.Errorf("%s is both the input and the output: print to another file", displayName(path))
		}
		reader, writer := corpus.NewReader(file), dungeon.NewWriter(outfile.Stdout)
		reader.MaxSide = maxSide
		if err := eachDungeon(path, reader, writer.Write); err != nil {
			return err
		}
		return writer.Close()
	})
}
