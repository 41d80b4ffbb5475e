package terminal

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// fix prints the faulty line, the edit and what was verified, or why there is none.
func (t *Terminal) fix(r *result.Record) {
	fix := r.Fix
	if fix == nil {
		if r.NoFix != "" {
			t.paragraph("No fix:", safe.Line(r.NoFix))
		}
		return
	}
	label, place := r.FixLabel()+":", safe.Line(r.Solution)
	if len(fix.Lines) > 0 {
		place += fmt.Sprint(":", fix.Lines[0])
	}
	fmt.Fprintln(t.Out)
	t.paragraph(label, strings.TrimSuffix(place+": "+safe.Line(fix.Change), ": "))
	t.diff(fix.Excerpt())
	if fix.Verified != "" {
		t.paragraph("", safe.Line(fix.Verified))
	}
	if rest := fix.Counterexample; rest != nil && len(rest.Input) <= oneLinerBytes/2 {
		t.paragraph("Still fails:", fmt.Sprintf("%s on printf '%s'", fix.Verdict, safe.Line(strings.ReplaceAll(rest.Input, "\n", `\n`))))
	} else if rest != nil {
		t.paragraph("Still fails:", fmt.Sprintf("%s on an input of %s. Apply the change and check again to see it.", fix.Verdict, Count(rest.Cells, "cell")))
	}
	if fix.Saved != "" {
		fmt.Fprintln(t.Out, t.paint("Apply:", color.Bold), safe.Line(safe.Command("patch", r.Solution, fix.Saved)))
	}
}

func (t *Terminal) diff(lines []result.DiffLine) {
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
		fmt.Fprintln(t.Out, t.paint(fmt.Sprintf("%5s", number), color.Faint), t.paint(strings.TrimRight(text, " "), style))
	}
}
