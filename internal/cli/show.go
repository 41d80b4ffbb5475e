package cli

import (
	"bufio"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
)

func showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "show [FILE]",
		Short: "Draw each dungeon with its shortest route",
		Long:  "Draw each dungeon's levels side by side, with a shortest route, or with the cells that S can reach when it is trapped.",
		Example: `  dungeonfuzz show 1.in
  gen 3 --family maze --size 3x9x9 | dungeonfuzz show`,
		Args: takes(0, 1, "one file"),
	}
	chosen := new(problemFlag)
	chosen.define(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		p, err := chosen.loadAnySize()
		if err != nil {
			return err
		}
		path, screen, out, index := optionalFile(args), terminal.For(os.Stdout), bufio.NewWriter(outfile.Stdout), 0
		screen.Out = out
		return withFile(path, func(file *os.File) error {
			return eachMaze(path, testset.Stream{Problem: p}, file, func(m problem.Maze) error {
				if index > 0 {
					fmt.Fprintln(out)
				}
				screen.Maze(p, index, m)
				index++
				return out.Flush()
			})
		})
	}
	return command
}
