// Package csv shows results as the rows of a spreadsheet.
package csv

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// cellBytes is under a spreadsheet's limit of 32,767 characters a cell.
const cellBytes = 4000

// Head starts the file. Its byte order mark makes Excel read UTF-8, which keeps Chinese and Korean names.
// Scripts count the columns, so a new one goes last, here and in Row.
const Head = "\ufeffsolution,verdict,cpu_ms,memory_kib,likely_cause,language,dungeons,seed,diagnosis,warnings,detail,input,expected,got\r\n"

// Row returns the line of one solution.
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
		input, example.Expected, example.Got,
	}
	for i, cell := range cells {
		cells[i] = asText(safe.Clip(safe.Text(strings.TrimRight(cell, "\n")), cellBytes))
	}
	var row bytes.Buffer
	writer := csv.NewWriter(&row)
	writer.UseCRLF = true
	err := writer.WriteAll([][]string{cells})
	return row.Bytes(), err
}

func texts(notes []result.Note) string {
	var lines []string
	for _, note := range notes {
		lines = append(lines, note.Text)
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
