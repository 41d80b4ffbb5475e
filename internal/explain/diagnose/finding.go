package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Finding is what one experiment showed.
type Finding struct {
	ID, Text string // the observation
	// Mistake is what it points to. A finding without one is only evidence.
	Mistake mistake.ID
	// Others are mistakes that would look the same.
	Others []mistake.ID
	// Wrong and Remedy are the mistake's own words, or closer ones.
	Wrong, Remedy string
	// Certain says that Wrong was seen, and not inferred.
	Certain bool
	// Lines are those that a stack trace or a sanitizer named.
	Lines []int
	// Printed are the lines of output whose words are wrong.
	Printed []string
	// Workaround, if set, keeps the fault from showing, so that the next can be looked for.
	Workaround *Workaround

	problem *problem.Problem // in whose words it is
	quotes  bool             // it has text of the user's, so it must not be reworded
}

// Cause returns the mistake in a few words that fit every program with it.
func (f Finding) Cause() string {
	if f.Mistake == "" || f.Mistake == mistake.Unknown {
		return f.Wrong
	}
	return cmp.Or(f.problem, problem.Default()).Reword(f.Mistake.Wrong())
}

// PointsTo reports whether the finding suspects a mistake.
func (f Finding) PointsTo(m mistake.ID) bool { return f.Mistake == m || slices.Contains(f.Others, m) }

// Findings are in the order of their use to the reader.
type Findings []Finding

// Causes returns the findings that point to a mistake. A symptom counts only if nothing else does.
func (all Findings) Causes() Findings {
	causes := where(all, func(f Finding) bool { return f.Mistake != "" })
	if better := where(causes, func(f Finding) bool { return !f.Mistake.IsSymptom() }); len(better) > 0 {
		return better
	}
	return causes
}

// Unexplained stands for a failure of which the probes can tell nothing.
func Unexplained() Findings { return found("", mistake.Unknown, "").certain() }

// NeedRewrite reports whether the algorithm is wrong.
func (all Findings) NeedRewrite() bool {
	return slices.ContainsFunc(all, func(f Finding) bool { return f.Mistake.NeedsRewrite() })
}

// Suspects lists every mistake that the findings point to.
func (all Findings) Suspects() (ids []mistake.ID) {
	for _, f := range all.Causes() {
		ids = append(append(ids, f.Mistake), f.Others...)
	}
	return ids
}

// Lines lists every line that the findings name.
func (all Findings) Lines() (lines []int) {
	for _, f := range all {
		lines = append(lines, f.Lines...)
	}
	return slices.Compact(lines)
}

// Notes returns the findings as a record holds them.
func (all Findings) Notes() (notes []result.Note) {
	for _, f := range all {
		note := result.Note{ID: f.ID, Text: f.Text, Cause: f.Cause()}
		if !f.Certain {
			note.Guess = f.Remedy
		}
		notes = append(notes, note)
	}
	return notes
}

// fact words an observation that points to no mistake.
func fact(id, format string, args ...any) Findings {
	return Findings{{ID: id, Text: fmt.Sprintf(format, args...)}}
}

// found words an observation that points to a mistake. The methods below refine it.
func found(id string, m mistake.ID, format string, args ...any) Findings {
	return Findings{{ID: id, Text: fmt.Sprintf(format, args...), Mistake: m, Wrong: m.Wrong(), Remedy: m.Remedy()}}
}

func (all Findings) or(others ...mistake.ID) Findings {
	all[0].Others = append(all[0].Others, others...)
	return all
}

// saying puts what is probably wrong in closer words than the mistake's.
func (all Findings) saying(wrong string) Findings {
	all[0].Wrong = wrong
	return all
}

func (all Findings) advising(remedy string) Findings {
	all[0].Remedy = remedy
	return all
}

// seeing tells only what was seen, where the mistake behind it is no more than a guess.
func (all Findings) seeing(seen, advice string) Findings {
	all[0].Remedy = cmp.Or(advice, all[0].Remedy)
	return all.saying(seen).certain()
}

func (all Findings) certain() Findings {
	all[0].Certain = true
	return all
}

func (all Findings) quoting() Findings {
	all[0].quotes = true
	return all
}

func (all Findings) at(line int) Findings {
	if line > 0 {
		all[0].Lines = []int{line}
	}
	return all
}

func (all Findings) avoiding(w *Workaround) Findings {
	all[0].Workaround = w
	return all
}

// asEvidence is for findings whose fault another finding tells better.
func (all Findings) asEvidence() (facts Findings) {
	for _, f := range all {
		facts = append(facts, Finding{ID: f.ID, Text: f.Text, Lines: f.Lines, quotes: f.quotes})
	}
	return facts
}
