package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
)

func problemsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "problems [NAME]",
		Short: "List the built-in maze problems, or print one's file to start from",
		Example: `  dungeonfuzz problems
  dungeonfuzz problems boj2178 > mine.toml
  dungeonfuzz check my.py --problem mine.toml`,
		Args:      takes(0, 1, "one name"),
		ValidArgs: problem.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				listProblems()
				return nil
			}
			p, err := problem.Load(args[0])
			if err == nil {
				fmt.Fprint(outfile.Stdout, p.Source)
			}
			return err
		},
	}
}

func listProblems() {
	for _, name := range problem.Names() {
		p := problem.Builtin(name)
		source, _, _ := strings.Cut(strings.TrimPrefix(p.Source, "# "), ".") // the file's first sentence says who sets it
		fmt.Fprintf(outfile.Stdout, "%-14s up to %-9s %s (%s)\n", name, p.SizeText(p.Most), p.Name, source)
	}
}

// A problemFlag is the value of --problem.
type problemFlag struct{ name string }

func (f *problemFlag) define(command *cobra.Command) {
	command.Flags().StringVar(&f.name, "problem", problem.Names()[0], gencmd.ProblemUsage)
	cobra.CheckErr(command.RegisterFlagCompletionFunc("problem", cobra.FixedCompletions(problem.Names(), cobra.ShellCompDirectiveDefault)))
}

func (f *problemFlag) load() (*problem.Problem, error) {
	p, err := problem.Load(f.name)
	if err != nil {
		return nil, fmt.Errorf("--problem: %w", err)
	}
	return p, nil
}

// loadAnySize lets Dungeon Master have every side that can be read, since its judges differ in that.
func (f *problemFlag) loadAnySize() (*problem.Problem, error) {
	p, err := f.load()
	if p == problem.Default() {
		p = p.WithMaxSide(dungeon.MaxSide)
	}
	return p, err
}
