package terminal

import (
	"fmt"
	"slices"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// faults prints each fault with its code. What was verified follows the last one that the fix mends.
func (t *Terminal) faults(r *result.Record) {
	edited := slices.IndexFunc(r.Faults, func(f result.Fault) bool { return f.Hint == "" })
	if edited < 0 || r.Fix == nil {
		edited = len(r.Faults)
	}
	for i, fault := range r.Faults {
		fmt.Fprintln(t.Out)
		label := fault.Place()
		if label != "" {
			label += ":"
		}
		t.paragraph(label, safe.Line(fault.Text))
		t.code(fault.Code)
		if t.Verbose && fault.Evidence != "" {
			t.paragraph("Observed:", safe.Text(fault.Evidence))
		}
		if r.Fix != nil && i == max(edited, 1)-1 {
			t.fix(r)
		}
	}
	if r.NoFix != "" {
		t.paragraph("No fix:", safe.Line(r.NoFix)+".")
	}
}

// fix prints what was verified, and how to make the change.
func (t *Terminal) fix(r *result.Record) {
	fix := r.Fix
	t.paragraph("", safe.Line(fix.Verified))
	t.warnings("After the fix:", slices.DeleteFunc(slices.Clone(fix.Warnings), func(n result.Note) bool { return slices.Contains(r.Warnings, n) }))
	switch {
	case fix.Original != "":
		t.paragraph("Applied:", "the fix is in your source. The original is "+safe.Line(fix.Original))
	case fix.Apply != "":
		fmt.Fprintln(t.Out, t.paint("Apply:", color.Bold), safe.Line(fix.Apply))
	}
}

func (t *Terminal) code(lines []result.DiffLine) {
	styles := map[string]color.Attribute{"-": color.FgRed, "+": color.FgGreen}
	for _, line := range lines {
		number, style := "", color.Faint
		if line.Number > 0 {
			number = fmt.Sprint(line.Number)
		}
		if changed, found := styles[line.Sign]; found {
			style = changed
		}
		text := safe.Line(line.Sign + " " + safe.Clip(line.Text, 2*lineBytes))
		fmt.Fprintln(t.Out, t.paint(fmt.Sprintf("%5s", number), color.Faint), t.paint(text, style))
	}
}
