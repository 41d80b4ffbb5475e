package explain

// This file puts what was found into the words of a report.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/locate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// sentence joins what is wrong and what to do.
func (s Subject) sentence(wrong, remedy string, certain bool) string {
	if !certain {
		wrong = "probably " + wrong
	}
	return strings.ToValidUTF8(strings.ToUpper(wrong[:1])+wrong[1:]+": "+remedy+".", "\uFFFD")
}

// tellSteps makes a fault of each step. Steps in a row that undo one mistake make one.
func (s Subject) tellSteps(found repair.Result) (faults []result.Fault) {
	for steps := found.Steps; len(steps) > 0; {
		first, changes := steps[0], []string(nil)
		last := first
		for len(steps) > 0 && (changes == nil || continues(last, steps[0])) {
			last, changes, steps = steps[0], append(changes, steps[0].Change), steps[1:]
		}
		m, verified, isTried := first.Mistake, found.Passed != nil || first.Certain, !found.Unverified || len(steps) > 0
		wrong := s.problem().Reword(m.Wrong())
		faults = append(faults, result.Fault{
			ID: string(m), Cause: wrong, Mended: isTried,
			Text:  s.sentence(wrong, strings.Join(slices.Compact(changes), "; "), verified),
			Hint:  s.sentence(wrong, s.problem().Reword(m.Remedy()), verified),
			Lines: s.Source.Changed(first.Before, last.After), Code: s.Source.Excerpt(first.Before, last.After),
		})
	}
	return faults
}

func continues(step, next repair.Step) bool {
	return next.Before == step.After && next.Mistake == step.Mistake && !step.Mistake.IsSlip()
}

// fixOf returns nil if the search stands by no edit.
func (s Subject) fixOf(found repair.Result) *result.Fix {
	if len(found.Steps) == 0 {
		return nil
	}
	var changes []string
	for _, step := range found.Steps {
		changes = append(changes, step.Change)
	}
	fix := &result.Fix{
		Diff: s.Source.Diff(found.Text), Lines: s.Source.Changed(s.Source.Text, found.Text),
		Change: strings.ToValidUTF8(strings.Join(changes, "; "), "\uFFFD"),
		Before: s.Source.Bytes, After: s.Source.Encode(found.Text),
	}
	with := "With this change"
	if len(found.Steps) > 1 {
		with = "With these changes"
	}
	switch {
	case found.Passed != nil:
		fix.Complete, fix.Verified, fix.Warnings = true, with+" "+found.Passed.Verified, found.Passed.Warnings
	case found.Unverified:
		fix.Verified = with + " it passes the failing input, but the search ended before that was verified on the rest."
	default:
		fix.Verdict, fix.Counterexample = found.Remaining.Verdict, found.Remaining.Example
		fix.Verified = fmt.Sprintf("%s it still gets %s.", with, fix.Verdict)
	}
	return fix
}

// tellAll makes a fault of each cause that no edit has mended. text is the version that the probes ran.
func (s Subject) tellAll(causes diagnose.Findings, text string, first *repair.Failure) (faults []result.Fault) {
	source := locate.Read(text, s.Language)
	for _, f := range causes {
		if causes.NeedRewrite() && !f.Certain && f.Mistake.IsInBreadthFirstSearch() {
			continue // that guess took the search for one that it is not
		}
		f = s.place(f, source)
		fault := result.Fault{ID: string(f.Mistake), Cause: f.Cause(), Text: s.sentence(f.Wrong, f.Remedy, f.Certain)}
		if !slices.ContainsFunc(first.Findings, func(shown diagnose.Finding) bool { return shown.Text == f.Text }) {
			fault.Evidence = f.Text
		}
		for _, line := range f.Lines {
			fault.Lines = append(fault.Lines, s.Source.Line(text, line))
		}
		if f.Mistake.NeedsRewrite() {
			fault.Lines = withoutGaps(fault.Lines) // an earlier edit may have cut lines from the function
		}
		if len(fault.Lines) > 0 {
			fault.Code = s.Source.Quote(fault.Lines[0])
		}
		faults = append(faults, fault)
	}
	return rewriteFirst(faults)
}

func withoutGaps(lines []int) (all []int) {
	if len(lines) == 0 {
		return nil
	}
	for line := lines[0]; line <= lines[len(lines)-1]; line++ {
		all = append(all, line)
	}
	return all
}

// place adds what the source shows: the lines of the mistake, and closer words for it.
func (s Subject) place(f diagnose.Finding, source locate.Source) diagnose.Finding {
	at := func(line int) {
		if line > 0 {
			f.Lines = []int{line}
		}
	}
	function, isNamed := source.RecursiveSearch()
	if f.Mistake == mistake.Rescans {
		function, isNamed = source.DeepestLoop()
	}
	switch {
	case f.Mistake.NeedsRewrite() && isNamed:
		f.Lines, f.Wrong = function.Lines, strings.Replace(f.Wrong, "the search", "`"+function.Name+"`", 1)
	case f.PointsTo(mistake.SharedRows) && source.SharedFill() > 0:
		at(source.SharedFill())
		f.Mistake, f.Remedy = mistake.SharedRows, mistake.SharedRows.Remedy()
		f.Wrong = s.problem().Reword("`fill` gives every level or row the same array")
	case f.Mistake == mistake.SlowQueue:
		at(source.WholeQueueStep())
	case f.Printed != nil:
		f.Lines = source.Literals(func(literal string) bool { return slices.ContainsFunc(f.Printed, wordsOf(literal)) })
	}
	return f
}

// wordsOf returns a test of whether a printed line has the last word of a literal, which is where a line's wording ends.
func wordsOf(literal string) func(line string) bool {
	words := strings.Fields(strings.NewReplacer(`\n`, " ", `"`, " ", "'", " ", "`", " ").Replace(literal))
	return func(line string) bool {
		const shortestWord = 3
		return len(words) > 0 && len(words[len(words)-1]) >= shortestWord && strings.HasSuffix(line, words[len(words)-1])
	}
}

// rewriteFirst puts the wrong algorithm before the faults that its rewriting may remove.
func rewriteFirst(faults []result.Fault) []result.Fault {
	rank := func(f result.Fault) int {
		if mistake.ID(f.ID).NeedsRewrite() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(faults, func(a, b result.Fault) int { return cmp.Compare(rank(a), rank(b)) })
	return faults
}
