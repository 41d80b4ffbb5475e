package result

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// A Fault is one thing that is wrong with a solution.
type Fault struct {
	// ID names the kind of mistake.
	ID string `json:"id"`
	// Text says what is wrong and what to do, in one sentence. It starts with "Probably" unless that was verified.
	Text string `json:"text"`
	// Lines are those of the original source, from 1.
	Lines []int `json:"lines"`
	// Mended says that the record's Fix removes the fault.
	Mended bool `json:"mended"`

	// Cause is a few words that fit every solution with this ID.
	Cause string `json:"cause,omitempty"`
	// Hint stands for a Text that gives an edit away.
	Hint string `json:"hint,omitempty"`
	// Code is the edit, or else the faulty line.
	Code []DiffLine `json:"code,omitempty"`
	// Evidence is what was observed, for a fault that the record's Diagnoses do not cover.
	Evidence string `json:"evidence,omitempty"`
}

// Place words the lines, as in "Line 4", "Lines 4 and 9" or "Lines 4 to 20". It is empty without any.
func (f Fault) Place() string {
	if len(f.Lines) == 0 {
		return ""
	}
	return english.PluralWord(len(f.Lines), "Line", "") + " " + Series(f.Lines)
}

// Series lists sorted numbers, as in "4 to 20 and 31". It uses words, since a spreadsheet may read "12,14" as one number and "4-20" as a date.
func Series[T int | uint64](numbers []T) string {
	var runs []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[length-1]+1 {
			length++
		}
		if length > 2 {
			runs, numbers = append(runs, fmt.Sprint(numbers[0], " to ", numbers[length-1])), numbers[length:]
		} else {
			runs, numbers = append(runs, fmt.Sprint(numbers[0])), numbers[1:]
		}
	}
	return english.WordSeries(runs, "and")
}

// Cause returns the first fault in a few words, or "". A record that was saved without faults may have a diagnosis.
func (r *Record) Cause() string {
	if len(r.Faults) > 0 {
		return r.Faults[0].Cause
	}
	if i := slices.IndexFunc(r.Diagnoses, func(n Note) bool { return n.Cause != "" }); i >= 0 {
		return r.Diagnoses[i].Cause
	}
	return ""
}

// EditedFaults returns the faults that the fix is for. They come first.
func (r *Record) EditedFaults() []Fault {
	if r.Fix == nil {
		return nil
	}
	if i := slices.IndexFunc(r.Faults, func(f Fault) bool { return f.Hint == "" }); i >= 0 {
		return r.Faults[:i]
	}
	return r.Faults
}

// OtherFaults returns those after the [Record.EditedFaults].
func (r *Record) OtherFaults() []Fault { return r.Faults[len(r.EditedFaults()):] }

// FixWarnings returns the warnings about the patched program that the original does not get.
func (r *Record) FixWarnings() []Note {
	if r.Fix == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Fix.Warnings), func(n Note) bool { return slices.Contains(r.Warnings, n) })
}

// FaultyLines lists the lines of the fix and of the other faults, as in "12 and 14".
func (r *Record) FaultyLines() string {
	lines := slices.Clone(cmp.Or(r.Fix, new(Fix)).Lines)
	for _, fault := range r.Faults {
		lines = append(lines, fault.Lines...)
	}
	slices.Sort(lines)
	return Series(slices.Compact(lines))
}

// HideEdits leaves what is wrong and where, and takes out how to mend it. It changes no other record that shares r's parts.
func (r *Record) HideEdits() {
	r.Fix, r.Faults = nil, slices.Clone(r.Faults)
	for i, fault := range r.Faults {
		if fault.Hint != "" {
			r.Faults[i] = Fault{ID: fault.ID, Text: fault.Hint, Lines: fault.Lines, Cause: fault.Cause}
		}
	}
}
