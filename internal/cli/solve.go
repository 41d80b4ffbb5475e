package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/plainsolve"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Print the answers to a file of dungeons",
		Long:  "Print the answers to a file of dungeons. The file is read leniently, and repairs are noted on standard error.",
		Example: `  dungeonfuzz solve 1.in
  gen 7 | dungeonfuzz solve --solver all    check four solvers against a certificate
  dungeonfuzz solve 1.in --path             add each route, as level,row,column from 1`,
		Args: takes(0, 1, "one file"),
	}
	names := append(slices.Sorted(maps.Keys(solvers.All())), "all")
	name := command.Flags().String("solver", "bitset", "use `NAME`: "+strings.Join(names, ", "))
	withPath := command.Flags().Bool("path", false, "print a shortest route under each answer")
	offer(command, "solver", names)
	chosen := new(problemFlag)
	chosen.define(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		if done := plainsolve.Done; done != nil {
			outfile.Stdout.Note(done.Unwritten)
			return reportReading(optionalFile(args), done.Repairs, done.Err)
		}
		if !slices.Contains(names, *name) {
			return fmt.Errorf("--solver %q: expected one of %s", *name, strings.Join(names, ", "))
		}
		p, err := chosen.loadAnySize()
		if err != nil {
			return err
		}
		path, solve, index := optionalFile(args), solvers.All()[*name], 0
		return withFile(path, func(file *os.File) error {
			in, out := plainsolve.Streams(file, outfile.Stdout)
			err := eachMaze(path, testset.Stream{Problem: p}, in, func(m problem.Maze) error {
				minutes, err := answer(m, solve)
				if err != nil {
					return &ending{app.ExitFault, err}
				}
				if _, err = out.Write(p.AppendLine(out.AvailableBuffer(), index, m, minutes)); *withPath {
					printPath(out, p, problem.Route(m))
				}
				index++
				return err
			})
			return cmp.Or(err, out.Flush())
		})
	}
	return command
}

// answer uses the solver, or if that is nil checks them all against a certificate.
func answer(m problem.Maze, solve func(*dungeon.Dungeon) dungeon.Answer) (dungeon.Answer, error) {
	if solve != nil || problem.IsSameCell(m) {
		return problem.Solve(m, solve), nil
	}
	return oracle.CrossCheck(m.(*dungeon.Dungeon), solvers.All())
}

func printPath(out io.Writer, p *problem.Problem, path []dungeon.Point) {
	if len(path) == 0 {
		return
	}
	fmt.Fprint(out, "Route:")
	for _, cell := range path {
		if p.Flat() {
			fmt.Fprintf(out, " (%d,%d)", cell.Row+p.Origin, cell.Col+p.Origin)
		} else {
			fmt.Fprintf(out, " (%d,%d,%d)", cell.Level+p.Origin, cell.Row+p.Origin, cell.Col+p.Origin)
		}
	}
	fmt.Fprintln(out)
}
