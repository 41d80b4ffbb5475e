package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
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

// checkAlone shows the verdict as soon as it is known, and the rest after the search for a fix.
func (s *checkRun) checkAlone(ctx context.Context, submission check.Submission) {
	screen, bar := terminal.For(os.Stdout), newProgressBar(true)
	record := s.judge(ctx, submission, bar.set)
	if bar.close(); record == nil || errors.Is(context.Cause(ctx), errSavedAgain) {
		return
	}
	shown := !s.asJSON && record.Error == ""
	if shown {
		screen.Verdict(record)
	}
	bar = newProgressBar(record.Counterexample != nil && s.checker.FixTime > 0)
	bar.set("seeking a fix", 0)
	s.repair(ctx, submission, record, bar.set)
	bar.close()

	if s.add(ctx, record); shown && !errors.Is(context.Cause(ctx), errSavedAgain) {
		showExplanation(screen, submission, *record)
	} else if record.Error != "" {
		complain(errors.New(record.Error))
	}
}

// showExplanation offers no patch command for a source in a zip, which patch cannot reach.
func showExplanation(screen *terminal.Terminal, submission check.Submission, record result.Record) {
	if submission.InZip() && record.Fix != nil && record.Fix.Saved != "" {
		fix := *record.Fix
		defer note("the fix is saved as " + fix.Saved + "; unzip the source to apply it with patch")
		fix.Saved, record.Fix = "", &fix
	}
	screen.Explanation(&record)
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
				s.repair(ctx, each, record, unseen)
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

// judge checks a submission and saves its counterexample. It returns nil if it is interrupted before the verdict.
func (s *checkRun) judge(ctx context.Context, submission check.Submission, progress check.Progress) *result.Record {
	if ctx.Err() != nil {
		return nil
	}
	// The search for a fix keeps the whole plan, whatever is judged here.
	checker := *s.checker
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
	if example := record.Counterexample; example != nil {
		s.save(check.SaveInput, record, s.alone && !s.asJSON && !terminal.FitsScreen(example.Input))
	}
	if record.Failed() {
		record.Reproduce = s.reproduction(submission, record)
	}
	return record
}

func (s *checkRun) repair(ctx context.Context, submission check.Submission, record *result.Record, progress check.Progress) {
	if record.Failed() && ctx.Err() == nil && outfile.Stdout.Err() == nil {
		s.checker.Repair(ctx, submission, record, progress)
	}
	if record.Fix != nil {
		s.save(check.SaveFix, record, s.alone && !submission.InZip())
	}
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

func (s *checkRun) reproduction(judged check.Submission, record *result.Record) string {
	args := []string{"dungeonfuzz", "check"}
	if strings.HasPrefix(judged.Argument(), "-") {
		args = append(args, "./"+judged.Argument())
	} else if judged.Command == nil {
		args = append(args, judged.Argument())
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
