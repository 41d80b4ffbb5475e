package cli

import (
	"bufio"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show [FILE]",
		Short: "Draw each dungeon with its shortest route",
		Long:  "Draw each dungeon's levels side by side, with a shortest route, or with the cells that S can reach when it is trapped.",
		Example: `  dungeonfuzz show 1.in
  gen 3 --family maze --size 3x9x9 | dungeonfuzz show`,
		Args: takes(0, 1, "one file"),
		RunE: func(_ *cobra.Command, args []string) error {
			path, screen, out, count := optionalFile(args), terminal.For(os.Stdout), bufio.NewWriter(outfile.Stdout), 0
			screen.Out = out
			return withFile(path, func(file *os.File) error {
				return eachDungeon(path, corpus.NewReader(file), func(d *dungeon.Dungeon) error {
					if count++; count > 1 {
						fmt.Fprintln(out)
					}
					screen.Dungeon(count, d)
					return out.Flush()
				})
			})
		},
	}
}
