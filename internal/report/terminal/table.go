package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"
	"github.com/rodaine/table"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// A Table is the summary of a class. It keeps one short row a solution.
type Table []row

type row struct {
	sortKey, name, group string
	verdict              verdict.Verdict
	cells                map[string]string // by column
}

// tableColumns are the table's columns, with the width of those that are aligned to the right.
// One that is optional is left out when all its cells are empty.
var tableColumns = []struct {
	name     string
	width    int
	optional bool
}{
	{"student", 0, true}, {"solution", 0, false}, {"verdict", 0, false}, {"points", 6, true},
	{"time", 8, false}, {"memory", 9, false}, {"line", 0, true}, {"likely cause", 0, false},
}

// Add makes a row of a record.
func (table *Table) Add(r *result.Record) {
	cells := map[string]string{
		"student": safe.Line(r.Student), "solution": safe.Line(r.Solution), "time": "-", "memory": "-",
		"line": r.FaultyLines(), "likely cause": safe.Line(safe.Clip(r.Summary(), lineBytes)),
	}
	if r.NoCode {
		cells["solution"] = "-"
	} else if r.Student != "" {
		cells["solution"] = filepath.Base(cmp.Or(safe.Line(r.StudentFile), cells["solution"]))
	}
	if doubt := r.FixDoubt(); doubt != "" {
		cells["line"] += " (" + doubt + ")"
	}
	if r.Points != nil {
		cells["points"] = fmt.Sprint(*r.Points)
	}
	if r.Verdict != "" && r.Verdict != verdict.CE {
		cells["time"], cells["memory"] = fmt.Sprint(r.CPUMillis, " ms"), megabytes(r.MemoryKiB)
	}
	*table = append(*table, row{r.SortKey(), cmp.Or(cells["student"], cells["solution"]), safe.Line(r.Group()), r.Verdict, cells})
}

// columns prints rows under a header, aligned. A very long cell shifts only its own row.
func (t *Terminal) columns(header []any, rows [][]string) {
	var text strings.Builder
	table.New(header...).SetRows(rows).WithWriter(&text).
		WithWidthFunc(func(cell string) int { return min(ansi.StringWidth(cell), t.Width*6/10) }).Print()
	for i, line := range slices.Collect(strings.Lines(text.String())) {
		if line = strings.TrimRight(line, " \n"); i == 0 {
			line = t.paint(line, color.Bold)
		}
		fmt.Fprintln(t.Out, line)
	}
}

// Table prints the rows in order of name, then the failures grouped by cause.
func (t *Terminal) Table(rows Table) {
	slices.SortStableFunc(rows, func(a, b row) int { return result.CompareKeys(a.sortKey, b.sortKey) })
	counts, groups := map[string]int{}, map[string][]string{}
	for _, r := range rows {
		label := cmp.Or(string(r.verdict), "error")
		r.cells["verdict"] = t.paintVerdict(label, r.verdict)
		if counts[label]++; r.group != "" {
			groups[r.group] = append(groups[r.group], r.name)
		}
	}

	var header []any
	cells := make([][]string, len(rows))
	for _, column := range tableColumns {
		if column.optional && !slices.ContainsFunc(rows, func(r row) bool { return r.cells[column.name] != "" }) {
			continue
		}
		header = append(header, fmt.Sprintf("%*s", column.width, column.name))
		for i, r := range rows {
			cells[i] = append(cells[i], fmt.Sprintf("%*s", column.width, r.cells[column.name]))
		}
	}
	t.columns(header, cells)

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
