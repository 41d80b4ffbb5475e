// Package csv shows results as the rows of a spreadsheet.
package csv

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// cellBytes is under a spreadsheet's limit of 32,767 characters a cell.
const cellBytes = 4000

// Head starts the file. Its byte order mark makes Excel read UTF-8, which keeps Chinese and Korean names.
// Scripts count the columns, so a new one goes just before the checksum, here and in Row.
const Head = "\ufeffsolution,verdict,cpu_ms,memory_kib,likely_cause,language,dungeons,seed,diagnosis,warnings,detail,input,expected,got," +
	"line,fix,student,points,wording,small_dungeons,several_in_a_file,full_size,speed,student_name,student_id,faults,checksum\r\n"

// Row returns the line of one solution. Its last cell, for the checksum of a finished file, is empty.
func Row(r *result.Record) ([]byte, error) {
	example := cmp.Or(r.Counterexample, new(result.Counterexample))
	input, cpu, memory := example.Input, "", ""
	if len(input) > cellBytes {
		input = "(too large for a cell: see --out, --html or --json)"
	}
	if r.Dungeons > 0 {
		cpu, memory = fmt.Sprint(r.CPUMillis), fmt.Sprint(r.MemoryKiB)
	}
	cells := []string{
		safe.Line(r.Solution), cmp.Or(string(r.Verdict), "error"), cpu, memory, r.Group(),
		r.Language, fmt.Sprint(r.Dungeons), fmt.Sprint(r.Seed), texts(r.Diagnoses), texts(r.Warnings), cmp.Or(r.Error, r.Detail),
		input, example.Expected, example.Got, r.FaultyLines(), fixText(r), safe.Line(r.Student),
	}
	return line(append(append(cells, marks(r)...), safe.Line(r.StudentName), safe.Line(r.StudentID), faults(r), ""))
}

// Partial returns the line by which a partial file says so. Only its first cell is filled.
func Partial(notice string) ([]byte, error) {
	cells := make([]string, strings.Count(Head, ",")+1)
	cells[0] = notice
	return line(cells)
}

func line(cells []string) ([]byte, error) {
	for i, cell := range cells {
		cells[i] = asText(safe.Clip(safe.Text(strings.TrimRight(cell, "\n")), cellBytes))
	}
	var row bytes.Buffer
	writer := csv.NewWriter(&row)
	writer.UseCRLF = true
	err := writer.WriteAll([][]string{cells})
	return row.Bytes(), err
}

// faults gives a line to each, as the terminal does.
func faults(r *result.Record) string {
	var lines []string
	for _, fault := range r.Faults {
		lines = append(lines, strings.TrimPrefix(fault.Place()+": "+safe.Line(fault.Text), ": "))
	}
	return strings.Join(lines, "\n")
}

func fixText(r *result.Record) string {
	if r.Fix == nil {
		return ""
	}
	lines := []string{r.FixLabel() + ": " + r.Fix.Change}
	for _, line := range r.Fix.DiffLines() {
		if line.Sign != " " {
			lines = append(lines, line.Sign+" "+strings.TrimSpace(line.Text))
		}
	}
	for _, warning := range r.FixWarnings() {
		lines = append(lines, "After the fix: "+warning.Text)
	}
	return strings.Join(lines, "\n")
}

// marks returns the points in all, and then those of each group.
func marks(r *result.Record) []string {
	cells := []string{""}
	if r.Points != nil {
		cells[0] = fmt.Sprint(*r.Points)
	}
	for _, group := range result.MarkingScheme() {
		cell := ""
		if i := slices.IndexFunc(r.Groups, func(g result.GroupMark) bool { return g.Name == group.Name }); i >= 0 {
			cell = fmt.Sprint(r.Groups[i].Points)
		}
		cells = append(cells, cell)
	}
	return cells
}

func texts(notes []result.Note) string {
	var lines []string
	for _, note := range notes {
		if lines = append(lines, note.Text); note.Guess != "" {
			lines = append(lines, "Guess: "+note.Guess)
		}
	}
	return strings.Join(lines, "\n")
}

// asText puts an apostrophe before what a spreadsheet would take for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimLeftFunc(cell, unicode.IsSpace), "=+-@＝＋－＠") == 0 || strings.HasPrefix(cell, "\t") {
		return "'" + cell
	}
	return cell
}
