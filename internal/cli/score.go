package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
)

type scoreFlags struct {
	solutions    []string
	out          string
	asJSON, list bool
	rules        rules
}

func scoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "score TESTS...",
		Short: "Tell which known bugs and wrong solutions a set of tests would let through",
		Long: `Run models of known bugs on your tests (files, folders or zips), and name those that
get through, each with a gen command that catches it. With --solutions, also show which
test fails which solution and which tests add nothing, and suggest a time limit.
The exit status is 1 if a bug or a wrong solution gets through, or if an answer file is wrong.`,
		Example: `  dungeonfuzz score tests/
  dungeonfuzz score tests/ --solutions solutions/
  dungeonfuzz score tests/ --out tests/more/
  gen 1 --cases 10 --rock 0.3 | dungeonfuzz score --json
  dungeonfuzz score --list`,
		Args: takes(0, math.MaxInt, "files or folders of tests"),
	}
	f, flags := new(scoreFlags), command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	flags.BoolVar(&f.list, "list", false, "list the bug models instead")
	flags.StringVar(&f.out, "out", "", "save a test, with its answers, for each bug and solution that gets through in `DIR`")
	flags.StringArrayVar(&f.solutions, "solutions", nil, "also run the solutions in `PATH`, under the flags below (may be repeated)")
	f.rules.define(command, 10*time.Second)
	command.RunE = f.run
	return command
}

func (f *scoreFlags) run(command *cobra.Command, args []string) error {
	screen := terminal.For(os.Stdout)
	site, err := f.rules.judgeSite(command)
	if err != nil {
		return err
	}
	// The judges of Dungeon Master share one list of bugs. Their sides limit only what solutions are run on.
	p, ofTests := site.Problem(), site.Problem()
	if p.IsDefault() || command.Flags().Changed("judge") {
		p, ofTests = problem.Default(), problem.Default().WithMaxSide(dungeon.MaxSide)
	}
	if f.list {
		for _, model := range score.Models(p) {
			fmt.Fprintf(screen.Out, "%-23s %-9s %s Fix: %s.\n", model.ID, model.Kind, p.Reword(model.Mistake), p.Reword(model.Makes.Remedy()))
		}
		return nil
	}
	paths, err := f.testPaths(command, args)
	if err != nil {
		return err
	}
	if err := mustBeFolder("--out", f.out); err != nil {
		return err
	}
	// The models drop large arrays of numbers, which cost little to collect early.
	debug.SetGCPercent(20)

	card, wrongAnswers := score.NewCard(p), 0
	loader := testset.Loader{Problem: ofTests, Note: note, WrongAnswers: func(text string) { complain(errors.New(text)); wrongAnswers++ }}
	if len(f.solutions) == 0 {
		err = loader.Each(paths, func(file *plan.File) { card.Add(file.Test) })
	} else {
		err = f.scoreWithSolutions(command, &loader, paths, card)
	}
	if err != nil {
		return blameFile(err)
	}
	card.Coverage.Answered = loader.Answered
	if c := card.Coverage; p == problem.Default() && max(c.MostLevels, c.MostRows, c.MostColumns) > dungeon.JudgeSide {
		note("some sides are above 30, which most judges do not allow")
	}
	saveErr := cmp.Or(f.saveTests(card, card.FindCommands()), f.saveCounterexamples(card.Solutions))

	if !f.asJSON {
		screen.Score(card)
	} else if err := json.NewEncoder(screen.Out).Encode(card); err != nil {
		return err
	}
	if err := errors.Join(saveErr, unjudged(card.Solutions)); err != nil {
		return err
	}
	if len(card.Missed)+wrongAnswers > 0 || slices.ContainsFunc(card.Solutions, (*score.Solution).GetsThrough) {
		return endWith(app.ExitFault)
	}
	return nil
}

// testPaths takes the sources among args for solutions, since a shell puts all but the
// first file of --solutions *.cpp there.
func (f *scoreFlags) testPaths(command *cobra.Command, args []string) (paths []string, err error) {
	for _, arg := range args {
		if len(f.solutions) > 0 && lang.IsSource(arg) {
			f.solutions = append(f.solutions, arg)
		} else {
			paths = append(paths, arg)
		}
	}
	switch {
	case len(paths) > 0:
		return paths, nil
	case terminal.IsTerminal(os.Stdin):
		return nil, usageError(command, "score takes files or folders of tests")
	}
	return []string{"-"}, nil
}

func (f *scoreFlags) scoreWithSolutions(command *cobra.Command, loader *testset.Loader, paths []string, card *score.Card) error {
	runner, err := newSolutionRunner(command, &f.rules, f.solutions, 1)
	if err != nil {
		return err
	}
	defer runner.close()
	var tests []*plan.File
	loader.Problem = runner.Site.Problem()
	if err := loader.Each(paths, func(file *plan.File) { tests = append(tests, file) }); err != nil {
		return err
	}

	ctx, stop := interruptible()
	solutions, err := runner.run(ctx, tests, nil)
	stop()
	if errors.Is(err, context.Canceled) {
		return &ending{app.ExitInterrupted, errors.New("interrupted before all solutions were run")}
	} else if err != nil {
		return err
	}
	card.AddWithSolutions(tests, solutions)
	return nil
}

// saveTests saves the test that catches each missed model. Models that share a test share its file.
func (f *scoreFlags) saveTests(card *score.Card, catching map[string]*plan.File) error {
	if f.out == "" {
		return nil
	}
	card.Saved = map[string]string{}
	for id, file := range catching {
		path, err := check.SaveTest(file, f.out)
		if err != nil {
			return err
		}
		card.Saved[id] = path
	}
	return nil
}

func (f *scoreFlags) saveCounterexamples(solutions []*score.Solution) (err error) {
	for _, s := range solutions {
		if s.GetsThrough() && f.out != "" {
			err = cmp.Or(err, check.SaveInput(s.Record, f.out))
		} else if s.GetsThrough() && !f.asJSON && !terminal.FitsScreen(s.Record.Counterexample.Input) {
			_ = check.SaveInput(s.Record, "") // an input that is not saved is printed whole
		}
	}
	return err
}
