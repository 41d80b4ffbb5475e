package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// The files are polled by name. Unlike the system's notifications, that works with editors
// that replace the file, through links, and on the shared folders of virtual machines.
const pollInterval = 50 * time.Millisecond

// errSavedAgain ends a check whose source is out of date.
var errSavedAgain = errors.New("the source was saved again")

// watch checks a solution whenever it is saved, until Ctrl-C.
func watch(ctx context.Context, setup checkSetup, submission check.Submission) error {
	paths := slices.DeleteFunc(append([]string{submission.Argument()}, submission.Command...), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
	if !setup.alone || len(paths) == 0 {
		return errors.New("--watch needs one source file that exists, or a command that names one")
	}

	var lastFailure []*plan.File
	for ctx.Err() == nil && outfile.Stdout.Err() == nil {
		round, cancel := context.WithCancelCause(ctx)
		before := versionsOf(paths)
		go func() {
			awaitSave(round, paths, before)
			cancel(errSavedAgain)
		}()

		run := &checkRun{checkSetup: setup, first: retry(round, setup, submission, lastFailure)}
		if err := run.run(round, []check.Submission{submission}); err != nil && !errors.As(err, new(*ending)) {
			cancel(nil)
			return err
		}
		if run.last != nil && run.last.Counterexample != nil {
			if test, err := verdict.ReadTest(setup.checker.Site.Problem(), run.last.Counterexample.Input); err == nil {
				lastFailure = []*plan.File{{Test: test, Name: "last counterexample"}}
			}
		} else if run.last != nil && run.last.Verdict == verdict.AC && slices.EqualFunc(versionsOf(paths), before, sameVersion) {
			lastFailure = nil // after a save in mid-check, the next round still answers for it
		}

		if round.Err() == nil && outfile.Stdout.Err() == nil {
			fmt.Fprintf(os.Stderr, "Watching %s. Ctrl-C ends it.\n", safe.Line(strings.Join(paths, " and ")))
			<-round.Done()
		}
		if cancel(nil); ctx.Err() == nil {
			fmt.Fprintf(os.Stderr, "\n---- saved at %s ----\n", time.Now().Format(time.TimeOnly))
		}
	}
	return endWith(app.ExitInterrupted)
}

// retry gives the first answer after a save: whether the last counterexample still fails. It returns it if so.
func retry(ctx context.Context, setup checkSetup, submission check.Submission, lastFailure []*plan.File) []*plan.File {
	if lastFailure == nil || setup.asJSON {
		return lastFailure
	}
	quick := *setup.checker
	quick.ShrinkTime, quick.Budget = 0, 0
	bar := newProgressBar(true)
	record := quick.Shrink(ctx, submission, lastFailure, bar.set)
	if bar.close(); record == nil || record.Verdict == "" || record.Verdict == verdict.CE {
		return lastFailure
	}
	if terminal.For(os.Stdout).Retry(record); !record.Failed() {
		return nil
	}
	return lastFailure
}

// versionsOf returns the state of each file, or nil for one that is missing.
func versionsOf(paths []string) (versions []os.FileInfo) {
	for _, path := range paths {
		info, _ := os.Stat(path)
		versions = append(versions, info)
	}
	return versions
}

func sameVersion(a, b os.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// awaitSave returns when ctx ends, or when the files have changed and have then been still for one interval.
func awaitSave(ctx context.Context, paths []string, before []os.FileInfo) {
	for previous := before; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		now := versionsOf(paths)
		if slices.EqualFunc(now, previous, sameVersion) && !slices.EqualFunc(now, before, sameVersion) {
			return
		}
		previous = now
	}
}
