package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Record prints the result for one solution: its faults in plain words, then the input that shows the first.
func (t *Terminal) Record(r *result.Record) {
	head := t.render(func(t *Terminal) {
		t.verdict(r)
		t.faults(r)
	})
	tail := t.render(func(t *Terminal) { t.details(r) })
	fmt.Fprint(t.Out, head)
	if r.Counterexample != nil {
		t.counterexample(r, screenLines-lineCount(head, tail))
	}
	fmt.Fprint(t.Out, tail)
}

func (t *Terminal) verdict(r *result.Record) {
	fmt.Fprintf(t.Out, "%s  %s\n", t.paintVerdict(fmt.Sprintf("%s (%s)", r.Verdict, r.Verdict.Name()), r.Verdict), safe.Line(r.Solution))
	t.tests(r)
	p := r.ProblemOf()
	switch {
	case r.Verdict == verdict.AC && r.NoPlan:
		t.paragraph("", fmt.Sprintf("Right on %s in your %s. The plan was not run.", Count(r.Dungeons, p.Noun()), Count(len(r.Tests), "test")))
	case r.Verdict == verdict.AC:
		kinds := "the sample, tiny dungeons, sequences and the extremes"
		if r.Dungeons == r.Files {
			kinds = "the sample, tiny dungeons and the extremes"
		}
		t.paragraph("", fmt.Sprintf("Right on %s in %s (seed %d): %s.", Count(r.Dungeons, p.Noun()), Count(r.Files, "file"), r.Seed, p.Reword(kinds)))
		t.paragraph("", fmt.Sprintf("Peak on a judge-sized file: %d ms of %d ms, %s of %d MB.",
			r.CPUMillis, r.TimeLimitMillis, megabytes(r.MemoryKiB), r.MemoryLimitKiB>>10))
	case r.Counterexample == nil:
		fmt.Fprintln(t.Out, safe.Text(strings.TrimRight(r.Detail, "\n")))
	}
}

// details prints what follows the failing input: the evidence, the marks, the warnings, and how to see the failure again.
func (t *Terminal) details(r *result.Record) {
	warnings := r.Warnings
	if t.Verbose {
		t.diagnoses(r.Diagnoses)
		warnings = slices.DeleteFunc(slices.Clone(warnings), func(n result.Note) bool { return repeats(n, r.Diagnoses) })
	}
	t.marks(r)
	t.warnings("Warning:", warnings)
	example := r.Counterexample
	if example != nil && example.Saved != "" {
		fmt.Fprintln(t.Out, t.paint("Saved:", color.Bold), safe.Line(example.Saved), "and .ans")
	}
	// The printed input repeats a failure by itself, and so does the same command with the usual seed.
	isNeeded := example != nil && !FitsScreen(example.Input) || r.Seed > 1
	if r.Reproduce != "" && (t.Verbose || isNeeded) {
		fmt.Fprintln(t.Out, t.paint("Reproduce:", color.Bold), safe.Line(r.Reproduce))
	}
}

// diagnoses prints the evidence. It tells what a certificate proves from what was only seen of the program's behaviour.
func (t *Terminal) diagnoses(notes []result.Note) {
	for _, note := range notes {
		label := "Observed:"
		if note.IsProof() {
			label = "Certain:"
		}
		t.paragraph(label, safe.Text(note.Text))
	}
}

// repeats reports whether a diagnosis has already given the finding that a warning is about.
func repeats(warning result.Note, diagnoses []result.Note) bool {
	_, finding, found := strings.Cut(warning.Text, ": ")
	return found && slices.ContainsFunc(diagnoses, func(n result.Note) bool { return n.ID == warning.ID && strings.Contains(n.Text+",", finding+",") })
}

// Retry prints how the edited solution did on its last counterexample.
func (t *Terminal) Retry(r *result.Record) {
	outcome := "passes now"
	if r.Failed() {
		outcome = "still fails: " + string(r.Verdict)
	}
	fmt.Fprintln(t.Out, "The last counterexample", t.paintVerdict(outcome, r.Verdict))
}

// tests prints a line for each of the user's own tests if only they were run, and otherwise one line in all.
func (t *Terminal) tests(r *result.Record) {
	var rows [][]string
	var failed []string
	for _, test := range r.Tests {
		rows = append(rows, []string{safe.Line(test.Name), t.paintVerdict(string(test.Verdict), test.Verdict), fmt.Sprintf("%5d ms", test.CPUMillis)})
		if test.Verdict != verdict.AC {
			failed = append(failed, safe.Line(test.Name))
		}
	}
	switch {
	case len(rows) == 0:
	case r.NoPlan:
		t.columns([]any{"test", "verdict", "    time"}, rows)
	case len(failed) > 0:
		t.paragraph("Your tests:", fmt.Sprintf("it fails %d of %d: %s", len(failed), len(rows), safe.Clip(strings.Join(failed, ", "), lineBytes)))
	default:
		t.paragraph("Your tests:", fmt.Sprintf("it passes %d of %d.", len(rows), len(rows)))
	}
}

func (t *Terminal) marks(r *result.Record) {
	if r.Points == nil {
		return
	}
	var groups []string
	for _, group := range r.Groups {
		groups = append(groups, fmt.Sprintf("%s %d/%d", safe.Line(group.Name), group.Points, group.Of))
	}
	t.paragraph("Points:", fmt.Sprintf("%d (%s)", *r.Points, strings.Join(groups, ", ")))
}

func (t *Terminal) warnings(label string, notes []result.Note) {
	for _, note := range notes {
		if note.ID == "brittle" {
			fmt.Fprintln(t.Out, t.paint("Note: "+safe.Line(note.Text), color.Faint))
			continue
		}
		t.paragraph(label, safe.Text(note.Text))
		if note.Input != "" && FitsScreen(note.Input) {
			fmt.Fprint(t.Out, "It shows on this input:\n", safe.Text(note.Input))
		} else if note.Input != "" {
			fmt.Fprintf(t.Out, "It shows on an input of %s, which --json prints.\n", Count(strings.Count(note.Input, "\n"), "line"))
		}
	}
}
