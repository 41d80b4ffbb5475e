package cli

import (
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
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

	chosen := new(problemFlag)
	chosen.define(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		p, err := chosen.load()
		switch resized := command.Flags().Changed("max-size"); {
		case err != nil:
			return err
		case *maxSide < 1 || *maxSide > dungeon.MaxSide:
			return fmt.Errorf("--max-size %d: it must be from 1 to %d", *maxSide, dungeon.MaxSide)
		case resized && !p.AllowsAnyDungeon():
			return usageError(command, "--max-size is for Dungeon Master: another problem has its sides in its file")
		case resized:
			p = p.WithMaxSide(*maxSide)
		}
		switch {
		case *fix && len(args) > 1:
			return usageError(command, "--fix takes one file, since it prints the result")
		case *fix:
			return printExact(p, optionalFile(args))
		case len(args) == 0:
			args = []string{"-"}
		}
		status := app.ExitOK
		for _, path := range args {
			status = max(status, validate(p, path))
		}
		return endWith(status)
	}
	return command
}

func validate(p *problem.Problem, path string) (status int) {
	err := withFile(path, func(file *os.File) error {
		count := 0
		_, err := testset.Stream{Problem: p, Exact: true}.Each(file, func(problem.Maze) error { count++; return nil })
		if err == nil {
			fmt.Fprintf(outfile.Stdout, "%s: valid, %s\n", safe.Line(displayName(path)), terminal.Count(count, p.Noun()))
		} else if line := testset.FaultyLine(err); line > 0 {
			complain(fmt.Errorf("%s: %w", displayName(path), err))
			suggestFix(p, path, file, line)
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

// suggestFix reads a rejected file again, leniently, to say whether --fix would
// do or a deeper fault lies further on.
func suggestFix(p *problem.Problem, path string, file *os.File, firstLine int) {
	if _, err := file.Seek(0, io.SeekStart); err != nil || terminal.IsTerminal(file) {
		return
	}
	repairs, err := testset.Stream{Problem: p}.Each(file, func(problem.Maze) error { return nil })
	if testset.FaultyLine(err) > firstLine {
		complain(fmt.Errorf("%s: %w", displayName(path), err))
	} else if err == nil {
		note("validate --fix prints this file in the exact format")
		for _, repair := range repairs {
			note("to do so, at " + repair.String())
		}
	}
}

func printExact(p *problem.Problem, path string) error {
	return withFile(path, func(file *os.File) error {
		in, _ := file.Stat()
		if out, err := os.Stdout.Stat(); err == nil && out.Mode().IsRegular() && os.SameFile(in, out) {
			return fmt.Errorf("%s is both the input and the output: print to another file", displayName(path))
		}
		if !p.HasStandardInput() {
			return rewriteWhole(p, path, file)
		}
		writer := dungeon.NewWriter(outfile.Stdout)
		if err := eachMaze(path, testset.Stream{Problem: p}, file, func(m problem.Maze) error { return writer.Write(m.(*dungeon.Dungeon)) }); err != nil {
			return err
		}
		return writer.Close()
	})
}

// rewriteWhole reads all the cases first, since the file may start with their number.
func rewriteWhole(p *problem.Problem, path string, file *os.File) error {
	var mazes []problem.Maze
	err := eachMaze(path, testset.Stream{Problem: p, Keep: true}, file, func(m problem.Maze) error { mazes = append(mazes, m); return nil })
	if err != nil {
		return err
	}
	text, err := p.Write(mazes)
	if len(mazes) > p.MaxCases {
		err = fmt.Errorf("it has %d cases, but a file may have %d", len(mazes), p.MaxCases)
	}
	if err != nil {
		return &ending{app.ExitFault, fmt.Errorf("%s: %w", displayName(path), err)}
	}
	_, err = outfile.Stdout.Write(text)
	return err
}
