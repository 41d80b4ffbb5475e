package check

import (
	"cmp"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check/coursesite"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Submission is a source file or an executable, or else a command.
type Submission struct {
	Path    string
	Command []string
	// text is an edited source, to build in place of the file, and unedited the build of the file.
	text     []byte
	unedited *lang.Program

	// What a Finder knows of it.
	original string  // its path as the user knows it, perhaps through a zip, if Path is a copy
	ownName  string  // what the student called it, if a course site has renamed it or its folder
	students []owner // several for a group
	warning  result.Note
	problem  string // why there is nothing to build
	noCode   bool
}

type owner struct {
	row string // the name that tells them from all others
	coursesite.Student
}

// Name is how results refer to the submission.
func (s Submission) Name() string {
	if s.Command != nil {
		return safe.Line(safe.Command(s.Command...))
	}
	return safe.Line(s.Argument())
}

// Argument is the path by which a user can name the submission.
func (s Submission) Argument() string { return cmp.Or(s.original, s.Path) }

// InZip reports whether Path is only a temporary copy of a file in a zip or in a course site's download.
func (s Submission) InZip() bool { return s.original != "" }

// describe adds what a Finder knows to the submission's record.
func (s Submission) describe(record *result.Record) {
	record.StudentFile, record.NoCode = safe.Line(s.ownName), s.noCode
	if s.warning.ID != "" {
		record.Warn(s.warning)
	}
	if s.InZip() {
		record.Rename(strings.NewReplacer(s.Path, s.original))
	}
}

// Rows returns a finished record once for each student who handed the submission in.
func (s Submission) Rows(record *result.Record) (rows []*result.Record) {
	if len(s.students) == 0 {
		return []*result.Record{record}
	}
	for _, student := range s.students {
		row := *record
		row.Student, row.StudentName, row.StudentID = safe.Line(student.row), student.Name, student.ID
		row.FeedbackName = student.Feedback
		rows = append(rows, &row)
	}
	return rows
}

// CountRows returns how many rows the submissions give.
func CountRows(submissions []Submission) (rows int) {
	for _, s := range submissions {
		rows += max(1, len(s.students))
	}
	return rows
}
