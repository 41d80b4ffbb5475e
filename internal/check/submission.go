package check

import "github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"

// A Submission is a source file or an executable, or else a command.
type Submission struct {
	Path    string
	Command []string
	text    []byte // an edited source, to build in place of the file
}

// Name is how results refer to the submission.
func (s Submission) Name() string {
	if s.Command != nil {
		return safe.Line(safe.Command(s.Command...))
	}
	return safe.Line(s.Path)
}
