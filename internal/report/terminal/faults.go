package terminal

import (
	"fmt"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// faults prints each fault with its code. What was verified follows those that the fix is for.
func (t *Terminal) faults(r *result.Record) {
	for _, fault := range r.EditedFaults() {
		t.fault(fault)
	}
	if r.Fix != nil {
		t.fix(r)
	}
	for _, fault := range r.OtherFaults() {
		t.fault(fault)
	}
	if r.NoFix != "" {
		t.paragraph("No fix:", safe.Line(r.NoFix)+".")
	}
}

func (t *Terminal) fault(fault result.Fault) {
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
}

// fix prints what was verified, and how to make the change.
func (t *Terminal) fix(r *result.Record) {
	fix := r.Fix
	t.paragraph("", safe.Line(fix.Verified))
	t.warnings("After the fix:", r.FixWarnings())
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
