package coursesite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// A site is how one course site names what it puts in a download.
type site struct {
	name string
	// pattern matches the name of an entry, with a slash after a folder's. Its groups are all optional:
	//
	//	name, id  the student's
	//	attempt   when it was handed in
	//	file      the file's own name, where the entry is one file
	//	upload    a number that grows with each file that is uploaded
	pattern func() *regexp.Regexp
	// nested says that the pattern goes on to the entries of a student's folder.
	nested bool
	// feedback names a file that the site takes back for a student, from the groups.
	feedback string
	// complete adds what the names do not tell. It returns nothing if the entries are not this site's after all.
	complete func(folder, []entry) ([]entry, error)
}

const timeStamp = `\d{4}(?:-\d\d){5}`

var (
	moodlePattern      = lazy.Regexp(`^(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z][a-z0-9]*(?:_?/|_(?P<file>[^/]+))$`)
	vplPattern         = lazy.Regexp(`^(?P<name>.+?) (?P<id>\d+)(?: [^ /]+)?/(?P<attempt>` + timeStamp + `)/$`)
	blackboardPattern  = lazy.Regexp(`^(?P<id>.+_.+?)_attempt_(?P<attempt>` + timeStamp + `)(?:\.txt|_(?P<file>[^/]+)/?)$`)
	brightspacePattern = lazy.Regexp(`^(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<attempt>[^-]*\d{4}[^-]*\pZ\d{3,4}(?:\pZ?[^\pZ\d/-]{1,5})?)(?:/|\.zip| - (?P<file>[^/]+)/?)$`)
	gradescopePattern  = lazy.Regexp(`^submission_(?P<attempt>\d+)/$`)
	canvasPattern      = lazy.Regexp(`^(?P<name>[^/]*?)(?:_LATE)?_(?P<id>\d+)_(?:(?P<upload>\d+)_(?P<file>[^/]+)|(?:text|link)\.html)$`)
)

// sites is a function because a variable would link the readers, and YAML, into every fuzz target of a Go programmer.
func sites() []site {
	return []site{
		{
			name:     "Moodle", // the group of those who are in no other has no id
			pattern:  moodlePattern,
			feedback: "${name}_${id}_assignsubmission_file_feedback",
		},
		{
			name:    "Moodle VPL",
			pattern: vplPattern,
			nested:  true,
		},
		{
			name:     "Blackboard", // the id still has the assignment's name before it
			pattern:  blackboardPattern,
			complete: readReceipts,
		},
		{
			name:    "Brightspace",
			pattern: brightspacePattern,
		},
		{
			name:     "Gradescope",
			pattern:  gradescopePattern,
			complete: readSubmitters,
		},
		{
			name:     "Canvas",
			pattern:  canvasPattern,
			feedback: "${name}_${id}_${upload}_feedback",
			complete: confirmCanvas,
		},
	}
}

// match returns the entry that a path of the download is, if it is this site's.
func (s site) match(path string) (entry, bool) {
	pattern := s.pattern()
	groups := pattern.FindStringSubmatchIndex(path)
	if groups == nil {
		return entry{}, false
	}
	expand := func(template string) string { return string(pattern.ExpandString(nil, template, path, groups)) }
	e := entry{
		Part:    Part{Path: strings.TrimSuffix(path, "/"), Name: expand("$file")},
		student: Student{Name: strings.TrimSpace(expand("$name")), ID: expand("$id")},
		attempt: expand("$attempt"), upload: expand("$upload"),
	}
	e.key = cmp.Or(e.student.ID, e.student.Name)
	if e.student.ID != "" {
		e.student.Feedback = strings.ReplaceAll(expand(s.feedback), "__feedback", "_feedback")
	}
	return e, true
}

// IsRenamed reports whether a file's name is one that a site may have given to a student's file.
func IsRenamed(name string) bool {
	return slices.ContainsFunc(sites(), func(s site) bool {
		e, matches := s.match(name)
		return matches && e.Name != ""
	})
}
