// Package cli is the dungeonfuzz command: flags in, library calls, exit status out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// Main runs the command line of this process and returns its exit status.
func Main() int {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "dungeonfuzz",
		Short: `Find the smallest input that breaks a solution to "Dungeon Master"`,
		Long: `dungeonfuzz tests solutions to the contest problem "Dungeon Master" (POJ 2251, UVa 532),
and with --problem to any other that asks for the shortest way out of a maze.

Exit status: 0 all is well; 1 the thing examined is at fault; 2 the command could not do its job.`,
		Example: `  dungeonfuzz check my.cpp                      judge a solution
  dungeonfuzz check submissions/ --html r.html  judge a class
  dungeonfuzz score tests/                      see which known bugs your tests miss
  dungeonfuzz pack dungeon --format kattis      write a problem package`,
		Version:       app.Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(outfile.Stdout)
	cobra.AddTemplateFunc("flagUsages", flagUsages)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".LocalFlags.FlagUsages", "flagUsages .LocalFlags"))
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return usageError(command, err.Error()) })
	root.AddCommand(checkCommand(), shrinkCommand(), solveCommand(), showCommand(), validateCommand(),
		genCommand(), scoreCommand(), packCommand(), reportCommand(), problemsCommand())
	for _, command := range root.Commands() {
		readDecimal(command.Flags())
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(dungeonfuzz completion bash)"
	}

	err := root.Execute()
	// Output that did not arrive outranks what it would have said.
	if failed := outfile.Stdout.Err(); failed != nil {
		if ended, _ := errors.AsType[*ending](err); ended != nil {
			err = ended.cause
		}
		if err != nil && !errors.Is(err, failed) {
			complain(err)
		}
		err = fmt.Errorf("cannot write to standard output: %w", errors.Unwrap(failed))
	}
	if err == nil {
		return app.ExitOK
	}
	ended, _ := errors.AsType[*ending](err)
	if ended == nil {
		ended = &ending{app.ExitTrouble, err}
	}
	if ended.cause != nil {
		complain(ended.cause)
	}
	return ended.status
}

func genCommand() *cobra.Command {
	command := &cobra.Command{Use: gencmd.Usage, Short: gencmd.Summary, Long: gencmd.Summary + ".\n\n" + gencmd.Details, Example: gencmd.Examples}
	generator := gencmd.New()
	command.Flags().SortFlags = false
	for _, each := range generator.InOrder() {
		command.Flags().AddGoFlag(each)
	}
	command.RunE = func(_ *cobra.Command, args []string) error { return generator.Run(args, outfile.Stdout, os.Stderr) }
	var families []string
	for _, family := range gen.Families() {
		families = append(families, family.Name)
	}
	offer(command, "family", families)
	return command
}

// An ending is an error with an exit status. It has no cause if the command has printed its own message.
type ending struct {
	status int
	cause  error
}

func (e *ending) Error() string { return fmt.Sprint("exit status ", e.status, ": ", e.cause) }

// endWith returns an exit status without a message.
func endWith(status int) error {
	if status == app.ExitOK {
		return nil
	}
	return &ending{status: status}
}

func usageError(command *cobra.Command, message string) error {
	return fmt.Errorf("%s (see %s --help)", message, command.CommandPath())
}

// takes checks the number of arguments, and says what is wanted if it is wrong.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usageError(command, command.Name()+" takes "+what)
		}
		return nil
	}
}

// offer registers the values that the shell completes for a flag.
func offer(command *cobra.Command, flag string, values []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func note(text string) { fmt.Fprintln(os.Stderr, "note:", safe.Line(text)) }

func complain(err error) {
	// The name of the system call means nothing to a user.
	if path, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has context of its own
		err = fmt.Errorf("%s: %w", path.Path, path.Err)
	}
	fmt.Fprintln(os.Stderr, "dungeonfuzz:", safe.Text(err.Error()))
}

// interruptible returns a context that the first Ctrl-C ends. A second one ends the process.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
