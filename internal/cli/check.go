package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

type checkFlags struct {
	rules
	sheets
	seed             uint64
	budget           seconds
	tests            []string
	out              string
	sanitize, asJSON bool
}

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check SOLUTION|FOLDER... | -- COMMAND...",
		Short: "Judge solutions, and shrink and explain each failure",
		Long: `Build a solution and run it on a fixed plan of over 20,000 dungeons. A failure is shrunk
to a small input, drawn and diagnosed. Several solutions, or a folder, give a table.

Languages: C, C++, Go, Java, JavaScript, Kotlin, Python, Rust, or any executable.`,
		Example: `  dungeonfuzz check my.cpp
  dungeonfuzz check my.cpp --sanitize --budget 30s
  dungeonfuzz check Main.java --judge acwing --tests tests/
  dungeonfuzz check -- pypy3 my.py
  dungeonfuzz check submissions/ --csv marks.csv --html marks.html`,
	}
	f, flags := new(checkFlags), command.Flags()
	flags.SortFlags = false
	flags.Uint64Var(&f.seed, "seed", 1, "make the plan from seed `N`")
	flags.Var(&f.budget, "budget", "after the plan, go on with fresh dungeons until this `TIME` is spent on each solution")
	flags.StringArrayVar(&f.tests, "tests", nil, "also run your own tests in `PATH`: a file, a folder or a zip (may be repeated)")
	flags.BoolVar(&f.sanitize, "sanitize", false, "rerun C and C++ under sanitizers, and warn of undefined behaviour")
	f.rules.define(command, 10*time.Second)
	flags.StringVar(&f.out, "out", "", "save each failing input and its answers in `DIR`")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object a solution")
	f.sheets.define(command)
	command.RunE = f.run
	return command
}

func (f *checkFlags) run(command *cobra.Command, args []string) error {
	submissions, err := findSubmissions(command, args)
	if err != nil {
		return err
	}
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	defer func() { _ = checker.Pool.Close() }() // the supervisors clean up in any case
	checker.Seed, checker.Budget, checker.Sanitize = f.seed, time.Duration(f.budget), f.sanitize

	var warnings []result.Note
	own, err := loadTests(f.tests, checker, func(text string) {
		warnings = append(warnings, result.Note{ID: "wrong-answer-file", Text: text})
	})
	if err != nil {
		return fmt.Errorf("--tests: %w", err) // not the solution's fault, so not status 1
	}
	checker.Files = sync.OnceValue(func() []*plan.File { return slices.Concat(own, checker.Site.Plan(f.seed)) })
	go checker.Files()

	if info, err := os.Stat(f.out); err == nil && !info.IsDir() {
		return fmt.Errorf("--out %s: it is not a folder", f.out)
	}
	if err := f.create(); err != nil {
		return err
	}
	run := &checkRun{
		checkFlags: f, checker: checker, warnings: warnings, verdictFlags: verdictFlags(command),
		alone: len(submissions) == 1 && (submissions[0].Command != nil || submissions[0].Path == args[0]),
	}
	return run.run(submissions)
}

func findSubmissions(command *cobra.Command, args []string) ([]check.Submission, error) {
	switch dash := command.ArgsLenAtDash(); {
	case len(args) == 0:
		return nil, usageError(command, "check takes a solution, a folder, or -- and a command")
	case dash == 0:
		return []check.Submission{{Command: args}}, nil
	case dash > 0:
		return nil, usageError(command, "check takes either solutions or -- and a command, not both")
	}
	found := check.Find(args, func(path, reason string) { note("skipped " + path + ": " + reason) })
	if len(found) == 0 {
		return nil, errors.New("found no solution to check")
	}
	return found, nil
}

func loadTests(paths []string, checker *check.Checker, wrongAnswers func(text string)) (files []*plan.File, err error) {
	loader := testset.Loader{MaxSide: checker.Site.MaxSide, Note: note, WrongAnswers: wrongAnswers}
	err = loader.Each(paths, func(file *plan.File) { files = append(files, file) })
	return files, err
}

// verdictFlags returns those of the flags given that affect a verdict, for the Reproduce line.
func verdictFlags(command *cobra.Command) (args []string) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "seed", "judge", "time-limit", "memory-limit", "budget":
			args = append(args, "--"+flag.Name, flag.Value.String())
		case "flags", "no-sandbox":
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		}
	})
	return args
}
