package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/report/terminal"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A checkSetup is what the command line asked for.
type checkSetup struct {
	*checkFlags
	checker      *check.Checker
	own          []*plan.File  // the user's tests
	warnings     []result.Note // about them
	alone        bool          // one solution, shown in full instead of a table
	verdictFlags []string
}

// A checkRun is one run of check. It writes each result as it comes, and keeps only a table row.
type checkRun struct {
	checkSetup
	first   []*plan.File // to run before the plan
	outputs outputs

	mu     sync.Mutex
	table  terminal.Table
	last   *result.Record
	status int
	err    error // the first from saving an input or a fix
}

func (s *checkRun) run(ctx context.Context, submissions []check.Submission) (err error) {
	if s.outputs, err = s.open(check.CountRows(submissions)); err != nil {
		return err
	}
	if s.alone {
		s.checkAlone(ctx, submissions[0])
	} else {
		s.checkAll(ctx, submissions)
	}
	if !s.alone || s.asJSON || s.last == nil {
		for _, warning := range s.warnings {
			note(warning.Text)
		}
	}
	switch err := errors.Join(s.err, s.outputs.close()); {
	case err != nil:
		return err
	case errors.Is(context.Cause(ctx), errSavedAgain):
		return nil
	case ctx.Err() != nil:
		note(fmt.Sprintf("interrupted, with %d of %s judged", len(s.table), terminal.Count(check.CountRows(submissions), "solution")))
		return endWith(app.ExitInterrupted)
	}
	return endWith(s.status)
}

func (s *checkRun) checkAlone(ctx context.Context, submission check.Submission) {
	screen, bar := terminal.For(os.Stdout), newProgressBar(true)
	record := s.judge(ctx, submission, bar.set)
	if bar.close(); record == nil || errors.Is(context.Cause(ctx), errSavedAgain) {
		return
	}
	s.add(ctx, record)
	if record.Error != "" {
		complain(errors.New(record.Error))
	} else if screen.Verbose = s.verbose; !s.asJSON {
		screen.Record(record)
	}
}

func (s *checkRun) checkAll(ctx context.Context, submissions []check.Submission) {
	// Lines of JSON on the same terminal would garble the bar.
	bar := newProgressBar(!s.asJSON || !terminal.IsTerminal(os.Stdout))
	rows := check.CountRows(submissions)
	count := func(done int) { bar.set(fmt.Sprintf("%d/%d", done, rows), float64(done)/float64(rows)) }
	count(0)
	unseen := func(string, float64) {}

	var group errgroup.Group
	group.SetLimit(s.checker.Jobs)
	for _, each := range submissions {
		group.Go(func() error {
			if record := s.judge(ctx, each, unseen); record != nil {
				for _, row := range each.Rows(record) {
					count(s.add(ctx, row))
				}
			}
			return nil
		})
	}
	_ = group.Wait() // failures are in the records
	if bar.close(); !s.asJSON && len(s.table) > 0 {
		terminal.For(os.Stdout).Table(s.table)
	}
}

// judge checks a submission, and saves its counterexample and its fix. It returns nil if it is interrupted before the verdict.
func (s *checkRun) judge(ctx context.Context, submission check.Submission, progress check.Progress) *result.Record {
	if ctx.Err() != nil {
		return nil
	}
	checker := *s.checker
	checker.WholePlan, checker.Fix = s.checker.Files, checker.Fix && outfile.Stdout.Err() == nil
	checker.Files = func() []*plan.File {
		if s.noPlan {
			return s.own
		}
		return slices.Concat(s.own, s.first, s.checker.Files()[len(s.own):])
	}
	record := checker.Check(ctx, submission, progress)
	if record == nil {
		return nil
	}
	record.NoPlan, record.Warnings = s.noPlan, append(record.Warnings, s.warnings...)
	if s.byFolder && !slices.Contains(s.verdictFlags, "--judge") { // a class hands in to its teacher
		record.Warnings = slices.DeleteFunc(record.Warnings, func(n result.Note) bool { return n.ID == lang.Refused })
	}
	tests := s.tests
	if example := record.Counterexample; example != nil {
		s.save(check.SaveInput, record, s.alone && !s.asJSON && !terminal.FitsScreen(example.Input))
		if example.Saved != "" {
			tests = []string{example.Saved}
		}
	}
	if record.Failed() {
		record.Reproduce = s.command(submission, tests)
	}
	if record.Fix != nil {
		s.deliver(submission, record)
	}
	return record
}

// deliver saves a fix, and applies it or says how to.
func (s *checkRun) deliver(submission check.Submission, record *result.Record) {
	fix := record.Fix
	s.save(check.SaveFix, record, s.alone && !submission.InZip())
	switch {
	case submission.InZip():
		if s.apply || s.alone && fix.Saved != "" {
			note(record.Solution + ": unzip the source to apply the fix")
		}
		return
	case s.apply && !fix.Complete:
		note(record.Solution + ": the source is not changed, since the fix is not complete")
	case s.apply:
		if err := check.Apply(submission.Path, fix); err != nil {
			s.fail(fmt.Errorf("the fix was not applied: %w", err))
		} else if !s.alone {
			note(record.Solution + ": the fix is applied, and the original is " + fix.Original)
		}
		return
	}
	if fix.Apply = check.PatchCommand(submission.Path, fix); fix.Apply == "" && fix.Complete {
		fix.Apply = s.command(submission, s.tests, "--apply")
	}
}

func (s *checkRun) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = errors.Join(s.err, err)
}

// save saves a part of a record under --out, or else perhaps in the cache.
func (s *checkRun) save(save func(record *result.Record, dir string) error, record *result.Record, orInCache bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.out != "" {
		s.err = cmp.Or(s.err, save(record, s.out))
	} else if orInCache {
		_ = save(record, "") // what is not saved is printed whole
	}
}

// add writes a finished record, and returns how many there are.
func (s *checkRun) add(ctx context.Context, record *result.Record) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.asJSON {
		s.err = cmp.Or(s.err, result.Write(outfile.Stdout, record))
	}
	if ctx.Err() != nil { // its marks or its fix may be missing
		s.outputs.interrupt()
	}
	if !errors.Is(context.Cause(ctx), errSavedAgain) {
		s.outputs.add(record)
	}
	s.table.Add(record)
	s.last, s.status = record, max(s.status, statusOf(record))
	return len(s.table)
}

func statusOf(record *result.Record) int {
	switch {
	case record.Failed() || record.NoCode:
		return app.ExitFault
	case record.Verdict == "":
		return app.ExitTrouble
	}
	return app.ExitOK
}

// command returns the command line that judges a submission in the same way, with these tests and more flags.
func (s *checkRun) command(judged check.Submission, tests []string, flags ...string) string {
	args := []string{"dungeonfuzz", "check"}
	if judged.Command == nil {
		args = append(args, check.AsArgument(judged.Argument()))
	}
	args = slices.Concat(args, s.verdictFlags, flags)
	for _, path := range tests {
		args = append(args, "--tests", path)
	}
	if judged.Command != nil {
		args = append(append(args, "--"), judged.Command...)
	}
	return safe.Command(args...)
}
