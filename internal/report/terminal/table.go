package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/muesli/reflow/ansi"
	"github.com/rodaine/table"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Table is the summary of a class. It keeps one short row a solution.
type Table []row

type row struct {
	solution, time, memory, summary, group string
	verdict                                verdict.Verdict
}

// Add makes a row of a record.
func (table *Table) Add(r *result.Record) {
	added := row{safe.Line(r.Solution), "-", "-", safe.Line(safe.Clip(r.Summary(), lineBytes)), safe.Line(r.Group()), r.Verdict}
	if r.Verdict != "" && r.Verdict != verdict.CE {
		added.time, added.memory = fmt.Sprint(r.CPUMillis, " ms"), megabytes(r.MemoryKiB)
	}
	*table = append(*table, added)
}

// columns prints rows under a header, aligned. A very long cell shifts only its own row.
func (t *Terminal) columns(header []any, rows [][]string) {
	var text strings.Builder
	table.New(header...).SetRows(rows).WithWriter(&text).
		WithWidthFunc(func(cell string) int { return min(ansi.PrintableRuneWidth(cell), t.Width*6/10) }).Print()
	for i, line := range slices.Collect(strings.Lines(text.String())) {
		if line = strings.TrimRight(line, " \n"); i == 0 {
			line = t.paint(line, color.Bold)
		}
		fmt.Fprintln(t.Out, line)
	}
}

// Table prints the rows in order of name, then the failures grouped by cause.
func (t *Terminal) Table(rows Table) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.solution, b.solution) })
	var cells [][]string
	counts, groups := map[string]int{}, map[string][]string{}
	for _, r := range rows {
		label := cmp.Or(string(r.verdict), "error")
		cells = append(cells, []string{r.solution, t.paintVerdict(label, r.verdict), fmt.Sprintf("%8s", r.time), fmt.Sprintf("%9s", r.memory), r.summary})
		if counts[label]++; r.group != "" {
			groups[r.group] = append(groups[r.group], r.solution)
		}
	}
	t.columns([]any{"solution", "verdict", "    time", "   memory", "likely cause"}, cells)

	var tally []string
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		tally = append(tally, fmt.Sprint(counts[label], " ", label))
	}
	fmt.Fprintf(t.Out, "\n%s: %s\n", Count(len(rows), "solution"), strings.Join(tally, ", "))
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
