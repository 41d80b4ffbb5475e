package check

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

const program = `int main() { puts("Trapped!"); }`

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := writer.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(entry, files[name])
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// finderIn makes a working folder with the files, and checks at the end that nothing unpacked is left.
func finderIn(t *testing.T, files map[string]string) (finder *Finder, skipped *[]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	skipped = new([]string)
	finder = &Finder{Skip: func(path, _ string) { *skipped = append(*skipped, filepath.ToSlash(path)) }}
	t.Cleanup(func() {
		err := finder.Close()
		if _, gone := os.Stat(finder.temp); err != nil || gone == nil {
			t.Errorf("%s is left: %v", finder.temp, err)
		}
	})
	return finder, skipped
}

func described(found []Submission) string {
	var lines []string
	for _, s := range found {
		for _, row := range s.Rows(new(result.Record)) {
			lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{row.Student, s.Name(), s.problem, s.warning.Text}, " ")), " "))
		}
	}
	return filepath.ToSlash(strings.Join(lines, "\n"))
}

func TestSolutionsAreFoundInZipsAndThroughThem(t *testing.T) {
	nested := program
	for _, name := range []string{"deep.c", "c.zip", "b.zip"} {
		nested = zipOf(t, map[string]string{name: nested})
	}
	finder, skipped := finderIn(t, map[string]string{
		"class.zip": zipOf(t, map[string]string{
			"ann.cpp": program, "bob.zip": zipOf(t, map[string]string{"b.py": "bob's"}), "cut.zip": "PK", "a.zip": nested,
			"../escape.cpp": program, "__MACOSX/._ann.cpp": "", "notes.pdf": "",
		}),
		"plain/a.c": `#include "queue.c"` + "\n" + program, "plain/queue.c": "int queue[9];", "plain/tests.zip": "",
	})
	const want = `class.zip/a.zip/b.zip/c.zip class.zip/a.zip/b.zip/c.zip: zips are opened only 3 deep
class.zip/ann.cpp
class.zip/bob.zip/b.py
class.zip/cut.zip class.zip/cut.zip: it is not a zip, or it is cut short
plain/a.c`
	if got := described(finder.Solutions([]string{"class.zip", "plain", "./class.zip/ann.cpp"})); got != want {
		t.Errorf("got\n%s", got)
	}
	if want := []string{"class.zip: ../escape.cpp", "class.zip/__MACOSX", "class.zip/notes.pdf", "plain/tests.zip", "plain/queue.c"}; !slices.Equal(*skipped, want) {
		t.Errorf("skipped %q", *skipped)
	}
	if text, err := os.ReadFile(finder.Solutions([]string{"class.zip/bob.zip/b.py"})[0].Path); string(text) != "bob's" {
		t.Errorf("the path through two zips gave %q, %v", text, err)
	}
}

func TestAnEarlierRunsOutputIsNotAStudent(t *testing.T) {
	finder, _ := finderIn(t, map[string]string{
		"hw3/ann/a.c": program, "hw3/bob/b.c": program, "hw3/cy/essay.html": "", "pages/ann.html": "", "hw3/out/a.in": "",
	})
	finder.Outputs = []string{"", "./pages/", "hw3/out", "hw3/bob"}
	found, err := finder.Students(".")
	if got := described(found); err != nil || got != "ann hw3/ann/a.c\nbob hw3/bob/b.c\ncy hw3/cy no code in a known language, only essay.html" {
		t.Errorf("%v, got\n%s", err, got)
	}
}

func TestEachStudentHasOneRow(t *testing.T) {
	finder, skipped := finderIn(t, map[string]string{"download.zip": zipOf(t, map[string]string{
		"__MACOSX/hw3/._x": "", "hw3/index.html": "",
		"hw3/ann/src/sol.cpp": program, "hw3/ann/gen.cpp": "int main() {}", "hw3/ann/test.py": "print(1)",
		"hw3/bob.zip":       zipOf(t, map[string]string{"bob/v2.c": program, "bob/v10.c": program}),
		"hw3/cy/report.pdf": "", "hw3/cy/.DS_Store": "",
		"hw3/dee/":           "",
		"hw3/eve/code.zip":   "PK",
		"hw3/fay/readme.txt": "", "hw3/fay.zip": zipOf(t, map[string]string{"a.py": ""}),
	})})
	found, err := finder.Students("download.zip")
	const want = `ann download.zip/hw3/ann/src/sol.cpp src/sol.cpp was judged; also handed in: gen.cpp, test.py
bob download.zip/hw3/bob.zip/bob/v10.c bob/v10.c was judged; also handed in: bob/v2.c
cy download.zip/hw3/cy no code in a known language, only report.pdf
dee download.zip/hw3/dee no code: the folder is empty
eve download.zip/hw3/eve/code.zip download.zip/hw3/eve/code.zip: it is not a zip, or it is cut short
fay download.zip/hw3/fay.zip/a.py`
	if got := described(found); got != want || err != nil {
		t.Fatalf("%v, and got\n%s", err, got)
	}
	if !found[2].noCode || found[4].noCode || !slices.Equal(*skipped, []string{"download.zip/hw3/index.html"}) {
		t.Errorf("got %+v, and skipped %q", found, *skipped)
	}
}

func TestAClassOfOneIsNotTakenForAWrapper(t *testing.T) {
	finder, _ := finderIn(t, map[string]string{
		"a/ann/src/main.c": program, "flat/ann.c": program, "b.zip": zipOf(t, map[string]string{"b/ann/main.c": program}),
	})
	for _, class := range []string{"a", "b.zip"} {
		if found, err := finder.Students(class); err != nil || len(found) != 1 || found[0].students[0].row != "ann" {
			t.Errorf("%s: %v, %v", class, found, err)
		}
	}
	for _, class := range []string{"flat", "flat/ann.c", "missing"} {
		if _, err := finder.Students(class); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), class) {
			t.Errorf("%s: %v", class, err)
		}
	}
}
