package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/pack"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

func packCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pack DEST --format " + strings.Join(pack.Formats(), "|"),
		Short: "Write a test set, or a whole problem package, that catches every known bug",
		Long: `Write judge-sized tests with certified answers into DEST, a new or empty folder, or a new
file ending in .zip. The same seed gives the same bytes.`,
		Example: `  dungeonfuzz pack dungeon --format kattis           problem package, format 2025-09
  dungeonfuzz pack dungeon --format kattis-legacy    for problemtools
  dungeonfuzz pack data.zip --format flat            1.in, 1.out, ... for Hydro or Luogu`,
		Args: takes(1, 1, "one destination"),
	}
	format := command.Flags().String("format", "", "lay the files out as `FORMAT`: "+strings.Join(pack.Formats(), ", "))
	seed := command.Flags().Uint64("seed", 1, "make the tests from seed `N`")
	offer(command, "format", pack.Formats())

	command.RunE = func(_ *cobra.Command, args []string) error {
		if *format == "" {
			return usageError(command, "pack needs --format "+strings.Join(pack.Formats(), ", "))
		}
		ctx, stop := interruptible()
		defer stop()
		tests, err := pack.Write(ctx, args[0], *format, *seed)
		if err != nil && ctx.Err() != nil {
			return &ending{app.ExitInterrupted, errors.New("interrupted; nothing was written")}
		} else if err != nil {
			return err
		}
		for _, test := range tests {
			if strings.Contains(test.Path, test.Purpose) {
				fmt.Println(test.Path)
			} else {
				fmt.Printf("%-6s %s\n", test.Path, test.Purpose)
			}
		}
		fmt.Printf("Wrote %s to %s. They catch every known bug.\n", terminal.Count(len(tests), "test"), safe.Line(args[0]))
		return nil
	}
	return command
}
