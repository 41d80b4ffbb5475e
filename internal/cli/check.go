package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/testset"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/codepage"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

type checkFlags struct {
	rules
	outputFlags
	seed                    uint64
	budget, fixTime         seconds
	tests                   []string
	out, namesEncoding      string
	sanitize, noPlan, watch bool
	byFolder, marks, asJSON bool
	apply, verbose          bool
}

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check SOLUTION|FOLDER|ZIP... | -- COMMAND...",
		Short: "Judge solutions, and shrink, explain and fix each failure",
		Long: `Build a solution and run it on a fixed plan of over 20,000 dungeons. A failure is shrunk
to a small input, each fault is named, and a fix is searched for. Only --apply changes
the source. Several solutions, a folder or a zip give a table.

Languages: C, C++, C#, Go, Java, JavaScript, Kotlin, Python, Rust, or any executable.`,
		Example: `  dungeonfuzz check my.cpp
  dungeonfuzz check my.cpp --watch
  dungeonfuzz check my.py --no-plan --tests tests/
  dungeonfuzz check Main.java --judge acwing --budget 30s
  dungeonfuzz check -- pypy3 my.py
  dungeonfuzz check class.zip --by-folder --marks --csv marks.csv --pages pages/`,
	}
	f, flags := new(checkFlags), command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.watch, "watch", false, "check again whenever the source is saved")
	flags.BoolVar(&f.apply, "apply", false, "write a complete fix into the source, and keep the original beside it")
	flags.BoolVar(&f.verbose, "verbose", false, "also show the evidence, the route and how to repeat the failure")
	flags.Var(&f.fixTime, "fix-time", "search for a fix for this `TIME`; 0 turns it off (default: a fixed amount of work for one solution, 0 for several)")
	flags.StringArrayVar(&f.tests, "tests", nil, "also run your own tests in `PATH`: a file, a folder or a zip (may be repeated)")
	flags.BoolVar(&f.noPlan, "no-plan", false, "run only your own tests, and print a line for each")
	flags.Uint64Var(&f.seed, "seed", 1, "make the plan from seed `N`")
	flags.Var(&f.budget, "budget", "after the plan, go on with fresh dungeons until this `TIME` is spent on each solution")
	flags.BoolVar(&f.sanitize, "sanitize", false, "rerun C and C++ under sanitizers, and warn of undefined behaviour")
	f.rules.define(command, 10*time.Second)
	flags.BoolVar(&f.byFolder, "by-folder", false, "give one row to each student of a course site's download, or to each folder or zip")
	flags.StringVar(&f.namesEncoding, "names-encoding", "", "read the names in a zip from Windows in this `ENCODING`, such as gbk or cp949")
	flags.BoolVar(&f.marks, "marks", false, "give points out of 100, by groups of tests")
	flags.StringVar(&f.out, "out", "", "save each failing input, its answers and its fix in `DIR`")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object a solution")
	f.outputFlags.define(command)
	command.RunE = f.run
	return command
}

func (f *checkFlags) run(command *cobra.Command, args []string) error {
	if err := f.validate(command, args); err != nil {
		return err
	}
	checker, err := f.checker(command)
	if err != nil {
		return err
	}
	defer func() { _ = checker.Pool.Close() }() // the supervisors clean up in any case
	checker.Seed, checker.Budget, checker.Sanitize, checker.Marks = f.seed, time.Duration(f.budget), f.sanitize, f.marks

	setup := checkSetup{checkFlags: f, checker: checker, verdictFlags: verdictFlags(command)}
	setup.own, err = loadTests(f.tests, checker, func(text string) {
		setup.warnings = append(setup.warnings, result.Note{ID: "wrong-answer-file", Text: text})
	})
	if err != nil {
		return fmt.Errorf("--tests: %w", err) // not the solution's fault, so not status 1
	}
	checker.Files = sync.OnceValue(func() []*plan.File { return slices.Concat(setup.own, checker.Site.Plan(f.seed)) })
	if !f.noPlan {
		go checker.Files()
	}

	ctx, stop := interruptible()
	defer stop()
	finder, err := f.finder()
	if err != nil {
		return err
	}
	defer func() { _ = finder.Close() }() // it is all in the temporary folder
	submissions, err := f.find(finder, command.ArgsLenAtDash() == 0, args)
	if err != nil {
		return err
	}
	setup.alone = len(submissions) == 1 && !f.byFolder && (submissions[0].Command != nil || submissions[0].Argument() == args[0])
	checker.Fix, checker.FixTime = f.fixTime > 0, time.Duration(f.fixTime)
	if !command.Flags().Changed("fix-time") {
		checker.Fix = len(submissions) == 1 || f.pagesWithFix || f.apply
	}
	if f.watch {
		return watch(ctx, setup, submissions[0])
	}
	return (&checkRun{checkSetup: setup}).run(ctx, submissions)
}

func (f *checkFlags) validate(command *cobra.Command, args []string) error {
	switch dash := command.ArgsLenAtDash(); {
	case len(args) == 0:
		return usageError(command, "check takes a solution, a folder, a zip, or -- and a command")
	case dash > 0:
		return usageError(command, "check takes either solutions or -- and a command, not both")
	case f.byFolder && dash == 0:
		return usageError(command, "--by-folder takes a folder or a zip, not a command")
	case f.apply && dash == 0:
		return usageError(command, "--apply needs a source to change, not a command")
	case f.apply && f.watch:
		return usageError(command, "--apply cannot go with --watch: your editor would not see the change")
	case f.apply && command.Flags().Changed("fix-time") && f.fixTime == 0:
		return usageError(command, "--apply needs a fix, which --fix-time 0 turns off")
	case f.noPlan && len(f.tests) == 0:
		return usageError(command, "--no-plan needs --tests PATH, or there is nothing to run")
	case f.noPlan && (f.marks || f.budget > 0):
		return usageError(command, "--marks and --budget need the plan, so they cannot go with --no-plan")
	}
	return mustBeFolder("--out", f.out)
}

func (f *checkFlags) finder() (finder *check.Finder, err error) {
	finder = &check.Finder{Skip: func(path, reason string) { note("skipped " + path + ": " + reason) }, Note: note}
	finder.Outputs = []string{f.pages, f.out, filepath.Dir(f.csv), filepath.Dir(f.html)}
	advice := "is not marked as UTF-8. If it looks wrong, give --names-encoding, such as gbk, big5, cp949 or shift_jis"
	if f.namesEncoding != "" {
		advice = "is not in " + f.namesEncoding + ", which --names-encoding gives"
		if finder.Names.Encoding, err = codepage.Named(f.namesEncoding); err != nil {
			return nil, fmt.Errorf("--names-encoding: %w", err)
		}
	}
	var once sync.Once
	finder.Names.Doubtful = func(name string) { once.Do(func() { note("in a zip, the name " + name + " " + advice) }) }
	return finder, nil
}

func (f *checkFlags) find(finder *check.Finder, isCommand bool, args []string) (found []check.Submission, err error) {
	switch {
	case isCommand:
		found = []check.Submission{{Command: args}}
	case f.byFolder:
		var classes []string
		for _, class := range args {
			if !slices.ContainsFunc(classes, func(earlier string) bool { return samePath(earlier, class) }) {
				classes = append(classes, class)
			}
		}
		if found, err = finder.Students(classes...); err != nil {
			return nil, err
		}
	default:
		found = finder.Solutions(args)
	}
	if len(found) == 0 {
		return nil, errors.New("found no solution to check")
	}
	return found, nil
}

func loadTests(paths []string, checker *check.Checker, wrongAnswers func(text string)) (files []*plan.File, err error) {
	loader := testset.Loader{Problem: checker.Site.Problem(), Note: note, WrongAnswers: wrongAnswers}
	err = loader.Each(paths, func(file *plan.File) { files = append(files, file) })
	return files, err
}

// verdictFlags returns those of the flags given that affect a verdict, for the Reproduce line.
func verdictFlags(command *cobra.Command) (args []string) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "seed", "problem", "judge", "time-limit", "memory-limit", "budget", "names-encoding":
			args = append(args, "--"+flag.Name, flag.Value.String())
		case "flags", "no-sandbox":
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		case "no-plan":
			if flag.Value.String() == "true" {
				args = append(args, "--no-plan")
			}
		}
	})
	return args
}
