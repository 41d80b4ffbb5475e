package check

import (
	"cmp"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Submission is a source file or an executable, or else a command.
type Submission struct {
	Path    string
	Command []string
	text    []byte // an edited source, to build in place of the file

	// What a Finder knows of it.
	inZip   string // its path through a zip, if Path is an unpacked copy
	student string
	warning result.Note
	problem string // why there is nothing to build
	noCode  bool
}

// Name is how results refer to the submission.
func (s Submission) Name() string {
	if s.Command != nil {
		return safe.Line(safe.Command(s.Command...))
	}
	return safe.Line(s.Argument())
}

// Argument is the path by which a user can name the submission.
func (s Submission) Argument() string { return cmp.Or(s.inZip, s.Path) }

// InZip reports whether Path is only a temporary copy of a file in a zip.
func (s Submission) InZip() bool { return s.inZip != "" }

// describe adds what a Finder knows to the submission's record.
func (s Submission) describe(record *result.Record) {
	record.Student, record.NoCode = safe.Line(s.student), s.noCode
	if s.warning.ID != "" {
		record.Warn(s.warning)
	}
	if s.InZip() {
		record.Rename(strings.NewReplacer(s.Path, s.inZip))
	}
}
