package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A checkRun is one run of check. It writes each result as it comes, and keeps only a table row.
type checkRun struct {
	*checkFlags
	checker      *check.Checker
	alone        bool          // one solution, shown in full instead of a table
	warnings     []result.Note // about the user's tests
	verdictFlags []string

	mu     sync.Mutex
	table  terminal.Table
	last   *result.Record
	status int
	err    error // the first from writing results
}

func (s *checkRun) run(submissions []check.Submission) error {
	ctx, stop := interruptible()
	defer stop()
	s.judgeAll(ctx, submissions)

	switch screen := terminal.For(os.Stdout); {
	case s.alone && s.last != nil && s.last.Error != "":
		complain(errors.New(s.last.Error))
	case s.asJSON || s.last == nil:
	case s.alone:
		screen.Record(s.last)
	default:
		screen.Table(s.table)
	}
	if !s.alone || s.asJSON || s.last == nil {
		for _, warning := range s.warnings {
			note(warning.Text)
		}
	}
	if err := errors.Join(s.err, s.close()); err != nil {
		return err
	}
	if ctx.Err() != nil {
		note(fmt.Sprintf("interrupted, with %d of %s judged", len(s.table), terminal.Count(len(submissions), "solution")))
		return endWith(app.ExitInterrupted)
	}
	return endWith(s.status)
}

func (s *checkRun) judgeAll(ctx context.Context, submissions []check.Submission) {
	// Lines of JSON on the same terminal would garble the bar.
	bar := newProgressBar(s.alone || !s.asJSON || !terminal.IsTerminal(os.Stdout))
	defer bar.close()
	progress := bar.set
	if !s.alone {
		progress = func(string, float64) {}
		bar.set(fmt.Sprintf("0/%d", len(submissions)), 0)
	}

	var group errgroup.Group
	group.SetLimit(s.checker.Jobs)
	for _, each := range submissions {
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			if record := s.checker.Check(ctx, each, progress); record != nil {
				if done := s.add(each, record); !s.alone {
					bar.set(fmt.Sprintf("%d/%d", done, len(submissions)), float64(done)/float64(len(submissions)))
				}
			}
			return nil
		})
	}
	_ = group.Wait() // failures are in the records
}

func (s *checkRun) add(judged check.Submission, record *result.Record) (done int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	record.Warnings = append(record.Warnings, s.warnings...)
	if record.Counterexample != nil && s.out != "" {
		s.err = cmp.Or(s.err, check.Save(record, s.out))
	} else if record.Counterexample != nil && s.alone && !s.asJSON && !terminal.FitsScreen(record.Counterexample.Input) {
		_ = check.SaveInCache(record) // an input that is not saved is printed whole
	}
	if record.Failed() {
		record.Reproduce = s.reproduction(judged, record)
	}

	if s.asJSON {
		s.err = cmp.Or(s.err, result.Write(outfile.Stdout, record))
	}
	s.err = cmp.Or(s.err, s.sheets.add(record))
	s.table.Add(record)
	s.last, s.status = record, max(s.status, statusOf(record))
	return len(s.table)
}

func statusOf(record *result.Record) int {
	switch {
	case record.Verdict == "":
		return app.ExitTrouble
	case record.Failed():
		return app.ExitFault
	}
	return app.ExitOK
}

func (s *checkRun) reproduction(judged check.Submission, record *result.Record) string {
	args := []string{"dungeonfuzz", "check"}
	if strings.HasPrefix(judged.Path, "-") {
		args = append(args, "./"+judged.Path)
	} else if judged.Command == nil {
		args = append(args, judged.Path)
	}
	args = append(args, s.verdictFlags...)
	tests := s.tests
	if record.Counterexample != nil && record.Counterexample.Saved != "" {
		tests = []string{record.Counterexample.Saved}
	}
	for _, path := range tests {
		args = append(args, "--tests", path)
	}
	if judged.Command != nil {
		args = append(append(args, "--"), judged.Command...)
	}
	return safe.Command(args...)
}
