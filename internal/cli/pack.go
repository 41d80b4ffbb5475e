package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/pack"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

type packFlags struct {
	format           string
	seed             uint64
	tests, solutions []string
	rules            rules
}

func packCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pack DEST --format " + strings.Join(pack.Formats(), "|"),
		Short: "Write a test set, or a whole problem package, that catches every known bug",
		Long: `Write judge-sized tests with certified answers into DEST, a new or empty folder, or a new
file ending in .zip. The same seed gives the same tests.`,
		Example: `  dungeonfuzz pack dungeon --format kattis               format 2025-09, for BAPCtools
  dungeonfuzz pack dungeon.zip --format kattis-legacy    for DOMjudge or problemtools
  dungeonfuzz pack data.zip --format flat                1.in, 1.out, ... for Hydro or Luogu
  dungeonfuzz pack dungeon --format kattis --tests tests/ --solutions solutions/`,
		Args: takes(1, 1, "one destination"),
	}
	f := &packFlags{rules: rules{site: judge.Sites[0].Name, shrinkTime: seconds(10 * time.Second)}}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.format, "format", "", "lay the files out as `FORMAT`: "+strings.Join(pack.Formats(), ", "))
	f.rules.problem.define(command)
	flags.Uint64Var(&f.seed, "seed", 1, "make the tests from seed `N`")
	flags.StringArrayVar(&f.tests, "tests", nil, "add your own tests in `PATH`: a file, a folder or a zip (may be repeated)")
	flags.StringArrayVar(&f.solutions, "solutions", nil, "file the solutions in `PATH` under their verdicts (may be repeated)")
	flags.Var(&f.rules.cpu, "time-limit", "set the limit to this CPU `TIME` (default: the problem file's, or 1s, or what parts your right solutions from the slow ones)")
	offer(command, "format", pack.Formats())
	command.RunE = f.run
	return command
}

func (f *packFlags) run(command *cobra.Command, args []string) error {
	limit := time.Duration(f.rules.cpu)
	switch {
	case f.format == "":
		return usageError(command, "pack needs --format "+strings.Join(pack.Formats(), ", "))
	case command.Flags().Changed("time-limit") && (limit == 0 || limit%time.Millisecond != 0):
		return errors.New("--time-limit must be a whole number of milliseconds, at least 1ms")
	}
	p, err := f.rules.problem.load()
	if err != nil {
		return err
	}
	if limit == 0 && p.StatesTime && !p.IsDefault() {
		limit = p.TimeLimit.Truncate(time.Millisecond)
	}
	pkg, err := pack.New(p, args[0], f.format, f.seed, note)
	if err != nil {
		return err
	}
	pkg.TimeLimit = limit
	loader := testset.Loader{Problem: pkg.OfOwnTests(), Note: note, WrongAnswers: func(text string) {
		note(text + "; the package has the certified answers")
	}}
	if err := loader.Each(f.tests, pkg.AddTest); err != nil {
		return blameFile(fmt.Errorf("--tests: %w", err))
	}

	ctx, stop := interruptible()
	defer stop()
	entries, err := f.write(ctx, command, pkg)
	if err != nil && ctx.Err() != nil {
		return &ending{app.ExitInterrupted, errors.New("interrupted; nothing was written")}
	} else if _, tooClose := errors.AsType[*pack.LimitError](err); tooClose {
		return &ending{app.ExitFault, fmt.Errorf("%w\nNothing was written", err)}
	} else if err != nil {
		return err
	}
	printPackage(pkg, entries, args[0])
	return nil
}

// write runs the setter's solutions, if there are any, and stores the package.
func (f *packFlags) write(ctx context.Context, command *cobra.Command, pkg *pack.Package) ([]pack.Entry, error) {
	if len(f.solutions) == 0 {
		return pkg.Write(ctx)
	}
	runner, err := newSolutionRunner(command, &f.rules, f.solutions, f.seed)
	if err != nil {
		return nil, err
	}
	defer runner.close()
	runner.Site.Memory = pkg.MemoryLimit()
	if pkg.Solutions, err = runner.run(ctx, pkg.Tests, pkg.AddCounterexamples); err != nil {
		return nil, err
	}
	if err := addHarderTests(ctx, runner, pkg); err != nil {
		return nil, err
	}
	if err := unjudged(pkg.Solutions); err != nil {
		return nil, fmt.Errorf("%w\nnothing was written", err)
	}
	pkg.RunAlone = func(name string, text []byte, flags []string, test *plan.File) (*result.Record, error) {
		return runner.Alone(ctx, name, text, flags, test)
	}
	return pkg.Write(ctx)
}

// addHarderTests adds tests for the slow solutions that are close to the right ones, and runs every solution on them.
func addHarderTests(ctx context.Context, runner *solutionRunner, pkg *pack.Package) error {
	bar := newProgressBar(true)
	defer bar.close()
	harder, err := runner.HarderTests(ctx, pkg.NeedHarderTests(), pkg.Tests, bar.set)
	if err != nil || len(harder) == 0 {
		return err
	}
	pkg.AddHarderTests(harder)
	return runner.FinishRuns(ctx, pkg.Solutions, pkg.Tests, bar.set)
}

func printPackage(pkg *pack.Package, entries []pack.Entry, dest string) {
	out, width := outfile.Stdout, 0
	for _, entry := range entries {
		width = max(width, len(entry.Path))
	}
	for _, entry := range entries {
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%-*s  %s", width, entry.Path, safe.Line(entry.Origin))))
	}
	fmt.Fprintf(out, "Wrote %s to %s. They catch every known bug.\n", terminal.Count(len(pkg.Tests), "test"), safe.Line(dest))
	if pkg.TimeLimit > 0 {
		fmt.Fprintf(out, "The time limit is %v.\n", pkg.TimeLimit)
	}
}
