package cli

import (
	"bufio"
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
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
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

	command.RunE = func(_ *cobra.Command, args []string) error {
		if !slices.Contains(names, *name) {
			return fmt.Errorf("--solver %q: expected one of %s", *name, strings.Join(names, ", "))
		}
		out := bufio.NewWriterSize(outfile.Stdout, 32<<10)
		path, all := optionalFile(args), solvers.All()
		err := withFile(path, func(file *os.File) error {
			return eachDungeon(path, corpus.NewReader(flushingReader{file, out}), func(d *dungeon.Dungeon) error {
				minutes, err := answer(d, all, *name)
				if err != nil {
					return &ending{app.ExitFault, err}
				}
				if _, err = out.Write(minutes.AppendLine(out.AvailableBuffer())); *withPath {
					printPath(out, oracle.Certify(d).Path)
				}
				return err
			})
		})
		return cmp.Or(err, out.Flush())
	}
	return command
}

// answer uses the named solver, or else checks them all against a certificate.
func answer(d *dungeon.Dungeon, all map[string]func(*dungeon.Dungeon) dungeon.Answer, name string) (dungeon.Answer, error) {
	if solve, found := all[name]; found {
		return solve(d), nil
	}
	return oracle.CrossCheck(d, all)
}

func printPath(out io.Writer, path []dungeon.Point) {
	if len(path) == 0 {
		return
	}
	fmt.Fprint(out, "Route:")
	for _, p := range path {
		fmt.Fprintf(out, " (%d,%d,%d)", p.Level+1, p.Row+1, p.Col+1)
	}
	fmt.Fprintln(out)
}

// A flushingReader lets whoever feeds a pipe or a terminal see the answers so far.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}
