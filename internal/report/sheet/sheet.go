// Package sheet writes results to files: a CSV file, an HTML page, or a page for each student.
// It replaces only a file that it wrote and nobody changed, and only with a whole one. Otherwise it writes beside it.
package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Sheet is a file with one row a solution. Nothing is written before a solution has been judged.
//
// From then on each row goes at once to a draft, which says that it is partial and survives a kill.
// Close writes the rows in order: in place of the earlier file if all have come, and otherwise in place of the draft.
type Sheet struct {
	format    Format
	path      string
	solutions int // how many rows make it whole
	note      func(text string)
	earlier   map[string]os.FileInfo // the files that were there at the start, by path

	waiting     []*result.Record // errors that came before the first verdict
	title       string           // the name of the rows' problem
	draft       *draft
	spool       *spool
	interrupted bool
	err         error // the first that left the spool without a row
}

// Open checks that a sheet for so many solutions can be written at path or beside it, and touches no file.
// No file is replaced that was written since the run started. The function note is told when the results go elsewhere than to path.
func Open(format Format, path string, solutions int, started time.Time, note func(text string)) (*Sheet, error) {
	s := &Sheet{format: format, path: path, solutions: solutions, note: note, earlier: map[string]os.FileInfo{}}
	for name := range outfile.Numbered(path) {
		info, err := os.Stat(name)
		if err != nil {
			break
		}
		// A time in the future comes from another machine's clock.
		if written := info.ModTime(); !written.After(started) || written.After(time.Now()) {
			s.earlier[name] = info
		}
	}
	if _, err := format.kind().FreePath(path); err != nil || outfile.IsStream(path) {
		return s, err
	}
	if err := outfile.CheckFolder(filepath.Dir(path)); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return s, nil
}

// Add writes one solution's row. Close reports a failure.
func (s *Sheet) Add(record *result.Record) {
	if name := record.ProblemOf().Name; s.title == "" {
		s.title = name
	} else if s.title != name {
		s.title = "Several problems"
	}
	if s.waiting = append(s.waiting, record); s.draft != nil || record.Verdict != "" {
		s.flush()
	}
}

// Interrupt says that the results still to come were cut short, so the sheet is partial even with every row.
func (s *Sheet) Interrupt() { s.interrupted = true }

func (s *Sheet) flush() {
	if s.draft == nil && s.err == nil {
		s.err = s.start()
	}
	for _, record := range s.waiting {
		if s.draft == nil {
			break
		}
		row, err := s.format.row(record)
		s.draft.append(row)
		s.err = cmp.Or(s.err, err, s.spool.add(record.SortKey(), row))
	}
	s.waiting = nil
}

func (s *Sheet) start() error {
	notice := "Partial results: this run, of " + english.Plural(s.solutions, "solution", "") + ", has not finished."
	if outfile.IsStream(s.path) {
		notice = "" // it could not be taken back
	}
	head, err := s.format.start(s.title, notice)
	if err != nil {
		return err
	}
	if s.spool, err = newSpool(); err != nil {
		return err
	}
	if s.draft, err = newDraft(s.path); err != nil {
		return err
	}
	s.draft.append(head)
	return nil
}

// Close completes the file.
func (s *Sheet) Close() error {
	if len(s.waiting) > 0 && !keepsEarlier(s.path, "nothing was judged", s.note) {
		s.flush()
	}
	if s.spool != nil {
		defer s.spool.close()
	}
	if s.draft == nil {
		return s.err
	}
	if s.draft.isStream {
		return errors.Join(s.err, s.endStream())
	}
	return outfile.Locked(filepath.Dir(s.path), s.endFile)
}

// endFile needs the lock even to look at the draft: another run may have taken it for an empty file.
func (s *Sheet) endFile() error {
	untouched, err := s.draft.close(), s.err
	if err == nil {
		err = s.finish(untouched)
	}
	if err == nil {
		return nil
	}
	if untouched && s.draft.rows() <= 0 {
		return errors.Join(err, os.Remove(s.draft.path))
	}
	return fmt.Errorf("%w; %s has %d of the %d rows", err, s.draft.path, s.draft.rows(), s.solutions)
}

// notice says what the sheet lacks. It is empty if the sheet is whole.
func (s *Sheet) notice() string {
	if len(s.spool.rows) >= s.solutions && !s.interrupted {
		return ""
	}
	return fmt.Sprintf("Partial results: this run was interrupted, with %d of %s judged.", len(s.spool.rows), english.Plural(s.solutions, "solution", ""))
}

func (s *Sheet) endStream() error {
	notice, err := s.format.notice(s.notice())
	s.draft.append(append(notice, s.format.tail...))
	return errors.Join(err, s.draft.err, outfile.Close(s.draft.file))
}

// finish writes the sorted file. A draft that nobody has touched is of no use after that.
func (s *Sheet) finish(draftUntouched bool) error {
	head, err := s.format.start(s.title, s.notice())
	if err != nil {
		return err
	}
	path, err := s.finalPath(draftUntouched)
	if err != nil {
		return err
	}
	body := io.LimitReader(io.MultiReader(bytes.NewReader(head), s.spool.sorted()), int64(len(head))+s.spool.size-s.format.dropped)
	if err := outfile.Replace(path, func(w io.Writer) error { return s.format.finish(w, body) }); err != nil {
		return err
	}
	if path != s.path {
		s.note(s.whyBeside(path))
	}
	if draftUntouched && path != s.draft.path {
		return os.Remove(s.draft.path)
	}
	return nil
}

func (s *Sheet) finalPath(draftUntouched bool) (string, error) {
	partial := s.notice() != ""
	switch {
	case draftUntouched && (partial || s.draft.path == s.path):
		return s.draft.path, nil
	case partial:
		return unusedPath(partialPath(s.path)), nil
	}
	kind := s.format.kind()
	kind.Unchanged = func(file *os.File) bool { return s.isAsAtStart(file.Name()) && s.format.unchanged(file) }
	return kind.FreePath(s.path)
}

// isAsAtStart is false for a file that another run has written meanwhile, whose results would be lost.
func (s *Sheet) isAsAtStart(path string) bool {
	before := s.earlier[path]
	now, err := os.Stat(path)
	return err == nil && before != nil && os.SameFile(before, now) && before.ModTime().Equal(now.ModTime()) && before.Size() == now.Size()
}

func (s *Sheet) whyBeside(path string) string {
	switch {
	case s.notice() != "":
		return fmt.Sprintf("%s is kept, since this run did not finish. The partial results are in %s", s.path, path)
	case !s.isAsAtStart(s.path):
		return fmt.Sprintf("%s is kept, since it was written during this run. The new results are in %s", s.path, path)
	}
	return fmt.Sprintf("%s is kept, since %v. The new results are in %s", s.path, outfile.ErrChanged, path)
}

// keepsEarlier reports whether path holds an earlier file, and then says that it is kept for this reason.
func keepsEarlier(path, reason string, note func(string)) bool {
	info, err := os.Stat(path)
	keep := err == nil && info.Size() > 0 && !outfile.IsStream(path)
	if keep {
		note(path + " is kept as it was, since " + reason)
	}
	return keep
}
