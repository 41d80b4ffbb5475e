package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Table is the summary of a class. It keeps one short row a solution.
type Table struct{ rows []row }

type row struct {
	solution     string
	verdict      verdict.Verdict
	time, memory string
	note, group  string
}

// Add makes a row of a record.
func (table *Table) Add(r *result.Record) {
	added := row{solution: safe.Line(r.Solution), verdict: r.Verdict, time: "-", memory: "-", group: safe.Line(r.Group())}
	if r.Verdict != "" && r.Verdict != verdict.CE {
		added.time, added.memory = fmt.Sprint(r.CPUMillis, " ms"), megabytes(r.MemoryKiB)
	}
	added.note = safe.Line(safe.Clip(r.Summary(), lineBytes))
	table.rows = append(table.rows, added)
}

// Table prints the rows in order of name, then the failures grouped by cause.
func (t *Terminal) Table(table *Table) {
	slices.SortStableFunc(table.rows, func(a, b row) int { return cmp.Compare(a.solution, b.solution) })
	// One long name should not push every other row off the screen.
	width := len("solution")
	for _, r := range table.rows {
		width = max(width, min(runewidth.StringWidth(r.solution), t.Width*6/10))
	}
	line := func(solution, verdict, time, memory, note string) string {
		return strings.TrimRight(fmt.Sprintf("%s  %s  %8s  %9s  %s", runewidth.FillRight(solution, width), verdict, time, memory, note), " ")
	}
	fmt.Fprintln(t.Out, t.paint(line("solution", "verdict", "time", "memory", "likely cause"), color.Bold))
	counts, groups := map[string]int{}, map[string][]string{}
	for _, r := range table.rows {
		label := cmp.Or(string(r.verdict), "error")
		fmt.Fprintln(t.Out, line(r.solution, t.paintVerdict(fmt.Sprintf("%-7s", label), r.verdict), r.time, r.memory, r.note))
		if counts[label]++; r.group != "" {
			groups[r.group] = append(groups[r.group], r.solution)
		}
	}

	var tally []string
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		tally = append(tally, fmt.Sprint(counts[label], " ", label))
	}
	fmt.Fprintf(t.Out, "\n%s: %s\n", Count(len(table.rows), "solution"), strings.Join(tally, ", "))
	if len(groups) > 0 {
		fmt.Fprintln(t.Out, "\n"+t.paint("Failures by likely cause", color.Bold))
	}
	for _, cause := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
		return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(a, b))
	}) {
		fmt.Fprintf(t.Out, "%s%s (%d)\n", indent, cause, len(groups[cause]))
		for _, solution := range groups[cause] {
			fmt.Fprintln(t.Out, indent+indent+solution)
		}
	}
}
