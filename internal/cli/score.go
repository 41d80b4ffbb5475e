package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/bugs"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
)

func scoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "score TESTS...",
		Short: "Tell which known bugs a set of tests would let through",
		Long: `Run models of known bugs on your tests (files, folders or zips), and name those that
get through, each with a gen command that catches it. The exit status is 1 if any
does, or if an answer file is wrong.`,
		Example: `  dungeonfuzz score tests/
  gen 1 --cases 10 --rock 0.3 | dungeonfuzz score --json
  dungeonfuzz score --list`,
		Args: takes(0, math.MaxInt, "files or folders of tests"),
	}
	asJSON := command.Flags().Bool("json", false, "print one JSON object")
	list := command.Flags().Bool("list", false, "list the bug models instead")

	command.RunE = func(_ *cobra.Command, args []string) error {
		if *list {
			for _, model := range bugs.All() {
				fmt.Printf("%-23s %-9s %s %s\n", model.ID, model.Kind, model.Mistake, model.Fix)
			}
			return nil
		}
		if len(args) == 0 && terminal.IsTerminal(os.Stdin) {
			return usageError(command, "score takes files or folders of tests")
		} else if len(args) == 0 {
			args = []string{"-"}
		}

		card, wrongAnswers := score.NewCard(), []string{}
		loader := testset.Loader{Note: note, WrongAnswers: func(text string) { wrongAnswers = append(wrongAnswers, text) }}
		if err := loader.Each(args, func(file *plan.File) { card.Add(file.Test) }); err != nil {
			return blameFile(err)
		}
		card.Coverage.Answered = loader.Answered
		if c := card.Coverage; max(c.MostLevels, c.MostRows, c.MostColumns) > dungeon.JudgeSide {
			note("some sides are above 30, which most judges do not allow")
		}
		for _, text := range wrongAnswers {
			complain(errors.New(text))
		}
		card.FindCommands()
		if !*asJSON {
			terminal.For(os.Stdout).Score(card)
		} else if err := json.NewEncoder(os.Stdout).Encode(card); err != nil {
			return err
		}
		if len(card.Missed)+len(wrongAnswers) > 0 {
			return endWith(app.ExitFault)
		}
		return nil
	}
	return command
}
