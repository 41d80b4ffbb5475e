package sheet

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func written(t *testing.T, format Format, records ...*result.Record) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sheet")
	sheet, err := format.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		before, _ := os.ReadFile(path)
		err = errors.Join(err, sheet.Add(record))
		if after, _ := os.ReadFile(path); len(after) <= len(before) {
			t.Errorf("%s did not reach the file at once", record.Solution)
		}
	}
	if err = errors.Join(err, sheet.Close()); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

func TestTheSpreadsheetIsSortedAndHasNoFormula(t *testing.T) {
	var records []*result.Record
	for _, name := range []string{"王芳.py", "김민준, \"A\".cpp", "=1+1", "+a", "-a", "@a", " =a", "＝a"} {
		records = append(records, &result.Record{Solution: name, Verdict: "WA", Counterexample: &result.Counterexample{Got: "\n=SUM(A1)\x1b"}})
	}
	text, marked := strings.CutPrefix(written(t, CSV, records...), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("byte order mark: %t; %v", marked, err)
	}
	var names []string
	for _, row := range rows[1:] {
		if names = append(names, row[0]); row[len(row)-1] != "'\n=SUM(A1)\\x1b" {
			t.Errorf("the output is %q", row[len(row)-1])
		}
	}
	if want := []string{"' =a", "'+a", "'-a", "'=1+1", "'@a", "王芳.py", "김민준, \"A\".cpp", "'＝a"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
