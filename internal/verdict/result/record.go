// Package result is what a check found out about one solution, and its saved form:
// one JSON object a line. Fields may be added; none is renamed, removed or reused.
package result

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// Format is the version of the saved form.
const Format = 1

// A Record is the outcome for one solution. It has a Verdict or an Error.
type Record struct {
	Format   int             `json:"format"`
	Solution string          `json:"solution"`
	Language string          `json:"language,omitempty"`
	Verdict  verdict.Verdict `json:"verdict,omitempty"`
	// Detail is the compiler's message, the signal or exception, or the limit passed.
	Detail string `json:"detail,omitempty"`
	Error  string `json:"error,omitempty"`

	// Problem is what --problem was given. It is empty for Dungeon Master, whose form Judge tells.
	// ProblemFile is the text of a problem that is not built in, so that the record can be shown without it.
	Problem     string `json:"problem,omitempty"`
	ProblemFile string `json:"problem_file,omitempty"`

	Seed     uint64 `json:"seed"`
	Judge    string `json:"judge,omitempty"`
	Dungeons int    `json:"dungeons"`
	Files    int    `json:"files"`

	// Seeds are those of all the runs that a [Merger] has added up, in order.
	Seeds []uint64 `json:"-"`

	// The peaks of one judge-sized run, and the limits with the language's allowances.
	CPUMillis       int64 `json:"cpu_ms"`
	MemoryKiB       int64 `json:"memory_kib"`
	TimeLimitMillis int64 `json:"time_limit_ms,omitempty"`
	MemoryLimitKiB  int64 `json:"memory_limit_kib,omitempty"`

	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// Faults are in the order in which to deal with them. Diagnoses are the evidence for the first.
	// They are nil in a record that was saved before faults were told.
	Faults    []Fault `json:"faults,omitzero"`
	Diagnoses []Note  `json:"diagnoses"`
	Warnings  []Note  `json:"warnings"`
	Reproduce string  `json:"reproduce,omitempty"`

	Fix *Fix `json:"fix,omitempty"`
	// NoFix says why a search for a fix gave none.
	NoFix string `json:"no_fix,omitempty"`

	Tests []TestResult `json:"tests,omitempty"`
	// NoPlan says that only the user's own tests were run.
	NoPlan bool `json:"no_plan,omitempty"`

	// Student names the row under --by-folder. The other fields about the student are set for a course site's download.
	Student     string `json:"student,omitempty"`
	StudentName string `json:"student_name,omitempty"`
	StudentID   string `json:"student_id,omitempty"`
	// StudentFile is what the student called the solution.
	StudentFile string `json:"student_file,omitempty"`
	// FeedbackName is the name, without an extension, under which the site takes the student's page back.
	FeedbackName string `json:"feedback_name,omitempty"`
	// NoCode says that the student handed in nothing to judge. Error says what was there.
	NoCode bool        `json:"no_code,omitempty"`
	Points *int        `json:"points,omitempty"`
	Groups []GroupMark `json:"groups,omitempty"`
}

// A TestResult is the verdict on one of the user's own tests.
type TestResult struct {
	Name      string          `json:"name"`
	Verdict   verdict.Verdict `json:"verdict"`
	CPUMillis int64           `json:"cpu_ms"`
}

// A Counterexample is a file that the solution fails on.
type Counterexample struct {
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Stderr   string `json:"stderr,omitempty"` // its end
	// Dungeon is the first one, from 1, that was not answered rightly.
	Dungeon int `json:"dungeon,omitempty"`
	Cells   int `json:"cells,omitempty"`

	// Where the failure first showed, and what shrinking it took.
	FoundIn    string `json:"found_in,omitempty"`
	FoundCells int    `json:"found_cells,omitempty"`
	ShrinkRuns int    `json:"shrink_runs"`
	// ShrinkStopped says that time or runs ran out, or that Ctrl-C came.
	ShrinkStopped bool `json:"shrink_stopped,omitempty"`

	Saved string `json:"saved,omitempty"` // the path of a copy of Input
}

// A Note is a diagnosis or a warning.
type Note struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Cause names a likely cause in a few words that fit every solution with this ID.
	// A diagnosis without one is a fact about the counterexample.
	Cause string `json:"cause,omitempty"`
	// Guess is what usually lies behind the observation in Text. No experiment has tested it.
	Guess string `json:"guess,omitempty"`
	Input string `json:"input,omitempty"` // a file that shows what a warning is about
}

// IsProof reports whether a diagnosis comes from a certificate, and not from running the solution.
func (n Note) IsProof() bool { return n.ID == "route-exists" || n.ID == "no-such-route" }

// Failed reports whether the solution was judged and rejected.
func (r *Record) Failed() bool { return r.Verdict != "" && r.Verdict != verdict.AC }

// SortKey places the record in a table, by [CompareKeys]: by student, then by solution.
func (r *Record) SortKey() string { return r.Student + "\x00" + r.Solution }

// Member tells apart the rows of a group, which share one Solution. It is empty unless a course site has named the student.
func (r *Record) Member() string { return cmp.Or(r.StudentID, r.StudentName) }

// CompareKeys orders names as people do, with 2 before 10.
func CompareKeys(a, b string) int { return cmp.Or(natural.Compare(a, b), cmp.Compare(a, b)) }

// FixDoubt qualifies a fix that is not complete: "partial" if the patched program still fails,
// and "possible" if the time ran out before it was verified.
func (r *Record) FixDoubt() string {
	switch {
	case r.Fix == nil || r.Fix.Complete:
		return ""
	case r.Fix.Verdict == "":
		return "possible"
	}
	return "partial"
}

// FixLabel is the heading of the fix.
func (r *Record) FixLabel() string {
	return map[string]string{"": "Fix", "possible": "Possible fix", "partial": "Partial fix"}[r.FixDoubt()]
}

// Warn adds a warning, unless one with its ID is there already.
func (r *Record) Warn(note Note) {
	if !slices.ContainsFunc(r.Warnings, func(n Note) bool { return n.ID == note.ID }) {
		r.Warnings = append(r.Warnings, note)
	}
}

// Rename rewrites the paths of files wherever a message may have one. It changes no other record that shares r's parts.
func (r *Record) Rename(paths *strings.Replacer) {
	r.Error, r.Detail = paths.Replace(r.Error), paths.Replace(r.Detail)
	r.Diagnoses, r.Warnings = renamedNotes(r.Diagnoses, paths), renamedNotes(r.Warnings, paths)
	r.Counterexample = r.Counterexample.renamed(paths)
	r.Faults, r.Tests = slices.Clone(r.Faults), slices.Clone(r.Tests)
	for i := range r.Faults {
		r.Faults[i].Evidence = paths.Replace(r.Faults[i].Evidence)
	}
	for i := range r.Tests {
		r.Tests[i].Name = paths.Replace(r.Tests[i].Name)
	}
	if r.Fix != nil {
		fix := *r.Fix
		fix.Warnings, fix.Counterexample = renamedNotes(fix.Warnings, paths), fix.Counterexample.renamed(paths)
		r.Fix = &fix
	}
}

func renamedNotes(notes []Note, paths *strings.Replacer) []Note {
	notes = slices.Clone(notes)
	for i := range notes {
		notes[i].Text = paths.Replace(notes[i].Text)
	}
	return notes
}

func (c *Counterexample) renamed(paths *strings.Replacer) *Counterexample {
	if c == nil {
		return nil
	}
	example := *c
	example.Stderr = paths.Replace(c.Stderr)
	return &example
}

// Group names the heading that a failure is listed under. It is empty for AC.
func (r *Record) Group() string {
	switch r.Verdict {
	case "":
		if r.NoCode {
			return "no code handed in"
		}
		return "could not be judged"
	case verdict.AC:
		return ""
	case verdict.CE:
		return "does not compile"
	}
	return cmp.Or(r.Cause(), r.Verdict.Name()+", cause unknown")
}

// Summary is one line for a table: the likely cause, or else the best that is known.
func (r *Record) Summary() string {
	var warnings []string
	for _, warning := range r.Warnings {
		if warning.ID != "brittle" {
			warnings = append(warnings, warning.ID)
		}
	}
	summary, _, _ := strings.Cut(cmp.Or(r.Error, r.Cause(), r.Detail), "\n")
	if r.Verdict == verdict.CE { // its first line is the cause, or else the first error
		const leavesRoomForWarnings = 100
		summary = strings.TrimSuffix(r.Group()+": "+safe.Clip(summary, leavesRoomForWarnings), ": ")
	}
	if len(warnings) > 0 {
		summary = strings.TrimSpace(summary + " (warning: " + strings.Join(warnings, ", ") + ")")
	}
	return summary
}
