package sheet

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, format Format, path string, solutions int, notes *string) *Sheet {
	t.Helper()
	sheet, err := Open(format, path, solutions, time.Now(), func(text string) { *notes += text })
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

// write makes a sheet of the records, and returns its notes.
func write(t *testing.T, format Format, path string, records ...*result.Record) (notes string) {
	t.Helper()
	sheet := open(t, format, path, len(records), &notes)
	for _, record := range records {
		sheet.Add(record)
	}
	if err := sheet.Close(); err != nil {
		t.Fatal(err)
	}
	return notes
}

func wrong(name string) *result.Record { return &result.Record{Solution: name, Verdict: "WA"} }

func TestOnlyAnUnchangedFileIsReplaced(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"a changed cell": func(text string) string { return strings.ReplaceAll(text, "ann.c", "amy.c") },
		"a remark":       func(text string) string { return text + "late\n" },
		"a lost end":     func(text string) string { return text[:len(text)-40] },
		"no checksum":    func(text string) string { return regexp.MustCompile(`sha256:\w+|,checksum`).ReplaceAllString(text, "") },
	} {
		for extension, format := range map[string]Format{".csv": CSV, ".html": HTML} {
			stem := filepath.Join(t.TempDir(), "m")
			path := stem + extension
			write(t, format, path, wrong("zed.c"))
			if notes := write(t, format, path, wrong("bob.c"), wrong("ann.c")); notes != "" || strings.Contains(read(path), "zed.c") {
				t.Fatalf("%s was not replaced: %s", path, notes)
			}
			edited := edit(read(path))
			save(t, path, edited)
			for _, solution := range []string{"cy.c", "dee.c"} {
				notes := write(t, format, path, wrong(solution))
				if read(path) != edited || !strings.Contains(read(stem+"-2"+extension), solution) || !strings.Contains(notes, "m-2") {
					t.Errorf("%s in %s: %s", name, extension, notes)
				}
			}
		}
	}
}

func TestWithoutAVerdictNothingIsReplaced(t *testing.T) {
	path, typo := filepath.Join(t.TempDir(), "m.csv"), &result.Record{Solution: "clas", Error: "no such file"}
	write(t, CSV, path, typo, wrong("ann.c"))
	before := read(path)
	write(t, CSV, path)
	if notes := write(t, CSV, path, typo); read(path) != before || !strings.Contains(before, "clas") || !strings.Contains(notes, "nothing was judged") {
		t.Errorf("%s\n%s", notes, read(path))
	}
}

func TestRowsArriveAtOnceAndAnEditDuringTheRunIsKept(t *testing.T) {
	for _, c := range []struct {
		byRenaming bool
		edit       string
	}{{true, "AC"}, {false, "AC"}, {false, "excused"}} {
		path := filepath.Join(t.TempDir(), "m.csv")
		sheet := open(t, CSV, path, 1, new(string))
		if sheet.Add(wrong("ann.c")); !strings.Contains(read(path), "ann.c,WA") {
			t.Fatalf("the file holds %q", read(path))
		}
		edited := strings.Replace(read(path), "WA", c.edit, 1)
		if c.byRenaming && os.Remove(path) != nil {
			continue // Windows does not allow it
		}
		save(t, path, edited)
		if c.byRenaming || len(c.edit) != len("WA") {
			sheet.Add(wrong("al.c")) // it must not reach the user's file
		}
		err := sheet.Close()
		if read(path) != edited || err != nil || !strings.Contains(read(strings.Replace(path, "m.csv", "m-2.csv", 1)), "ann.c,WA") {
			t.Errorf("%v: %v, and the file holds %q", c, err, read(path))
		}
	}
}

func TestAStudentsPageHasOnlyTheirOwnResult(t *testing.T) {
	for _, withFix := range []bool{false, true} {
		dir := t.TempDir()
		for range 2 { // the second run replaces the pages of the first
			pages := &Pages{Dir: dir, WithFix: withFix, Note: func(text string) { t.Error(text) }}
			for _, student := range []string{"ann", "Ann", "../김민준"} {
				pages.Add(&result.Record{
					Student: student, Solution: "teacher/" + student + "/a.c", Verdict: "WA", Reproduce: "check teacher",
					Fix:    &result.Fix{Diff: "@@ -1 +1 @@\n-faulty\n+mended\n", Lines: []int{1}, Saved: "teacher.patch"},
					Faults: []result.Fault{{Text: "It is wrong: write mended.", Hint: "It is wrong: look again.", Code: []result.DiffLine{{Sign: "+", Text: "mended"}}}},
				})
			}
			if err := pages.Close(); err != nil {
				t.Fatal(err)
			}
		}
		files, _ := os.ReadDir(dir)
		text := read(filepath.Join(dir, "ann.html"))
		if len(files) != 3 || !strings.Contains(text, "ann") || !strings.Contains(text, "It is wrong") || strings.Contains(text, "mended") != withFix || regexp.MustCompile(`teacher[/.<]|Ann\b|김민준`).MatchString(text) {
			t.Errorf("with the fix %t: %v\n%s", withFix, files, text)
		}
	}
}

func TestAStudentsPageHasNoFolderOfTheTeachers(t *testing.T) {
	absolute, _ := filepath.Abs("teacher/ann/run")
	for _, student := range []string{"ann", ""} {
		pages, tests := &Pages{Dir: t.TempDir(), WithFix: true}, []result.TestResult{{Name: "/teacher/tests/1.in", Verdict: "RE"}}
		pages.Add(&result.Record{
			Student: student, Solution: "teacher/ann/run", Verdict: "RE", Tests: tests, Error: "teacher/ann/run is odd",
			Warnings: []result.Note{{Text: "it is slow on /teacher/tests/1.in"}},
			Faults:   []result.Fault{{Evidence: "it crashes in " + absolute}},
			Fix: &result.Fix{
				Warnings:       []result.Note{{Text: "it is slower on /teacher/tests/1.in"}, {ID: "wrong-answer-file", Text: "/teacher/tests/1.ans is wrong"}},
				Counterexample: &result.Counterexample{Stderr: absolute + ": line 3"},
			},
			Counterexample: &result.Counterexample{Stderr: absolute + ": line 2", Saved: "/teacher/a.in", FoundIn: tests[0].Name},
		})
		files, _ := filepath.Glob(filepath.Join(pages.Dir, "*"))
		text := read(files[0])
		if leak := regexp.MustCompile(`.*teacher/.*`).FindString(text); leak != "" || !strings.Contains(text, "\nrun: line 2") || !strings.Contains(text, ">1.in<") {
			t.Errorf("student %q: a path is shown, or a name is not: %s", student, leak)
		}
		if tests[0].Name != "/teacher/tests/1.in" {
			t.Errorf("the teacher's own record now has %q", tests[0].Name)
		}
	}
}

func TestAnEditedPageIsKeptAndSoIsEveryOtherStudents(t *testing.T) {
	dir := t.TempDir()
	write := func(students ...string) (notes int) {
		pages := &Pages{Dir: dir, Note: func(string) { notes++ }}
		for _, student := range students {
			pages.Add(&result.Record{Student: student, Solution: student + "/of-" + student + ".c", Verdict: "AC"})
		}
		if err := pages.Close(); err != nil {
			t.Fatal(err)
		}
		return notes
	}
	write("s1", "s1-2")
	edits := map[string]string{"s1.html": read(filepath.Join(dir, "s1.html")) + "Well done", "s2.html": "my own page"}
	for name, text := range edits {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	notes := write("s1-2", "s1", "s2")
	if files, _ := os.ReadDir(dir); notes != 2 || len(files) != 5 || !strings.Contains(read(filepath.Join(dir, "s1-2.html")), "of-s1-2.c") {
		t.Errorf("%d notes, and the files %v", notes, files)
	}
	for name, text := range edits {
		if read(filepath.Join(dir, name)) != text {
			t.Errorf("%s was replaced", name)
		}
	}
}

func TestTheSpreadsheetIsSortedAndHasNoFormula(t *testing.T) {
	var records []*result.Record
	for _, name := range []string{"王芳.py", "김민준, \"A\".cpp", "=1+1", "+a", "-a", "@a", " =a", "＝a"} {
		records = append(records, &result.Record{Solution: name, Verdict: "WA", Counterexample: &result.Counterexample{Got: "\n=SUM(A1)\x1b"}})
	}
	path := filepath.Join(t.TempDir(), "m.csv")
	write(t, CSV, path, append(records, wrong("s10"), wrong("s9"))...)
	text, marked := strings.CutPrefix(read(path), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("byte order mark: %t; %v", marked, err)
	}
	var names []string
	for _, row := range rows[1:] {
		if names = append(names, row[0]); row[13] != "'\n=SUM(A1)\\x1b" && row[0][0] != 's' {
			t.Errorf("the output is %q", row[13])
		}
	}
	if want := []string{"' =a", "'+a", "'-a", "'=1+1", "'@a", "s9", "s10", "王芳.py", "김민준, \"A\".cpp", "'＝a"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAPageIsNamedAsItsSiteTakesItBack(t *testing.T) {
	// Both sites cut the name at its underscores, so the id must keep its place.
	for feedback, want := range map[string]string{
		"山田\u3000花子_7_assignsubmission_file_feedback": "^山田\u3000花子_7_assignsubmission_file_feedback.html$",
		"A\u200cB_7_assignsubmission_file_feedback":   `^A-B_7_assignsubmission_file_feedback-\w+.html$`,
		"._7_assignsubmission_file_feedback":          "^student_7_assignsubmission_file_feedback.html$",
		"_7_51_feedback":                              "^student_7_51_feedback.html$",
	} {
		if got := new(Pages).fileName(&result.Record{Student: "ann", FeedbackName: feedback}); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q became %q", feedback, got)
		}
	}
}
