package dungeontest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func programFailure(t *testing.T, path string) string {
	r := &recorder{TB: t}
	dungeontest.CheckProgram(r, path)
	return r.failure
}

func folder(t *testing.T, files map[string]string) string {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

const rightProgram = "../examples/accepted/go/main.go"

func TestARightMainPackagePasses(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	dungeontest.CheckProgram(t, filepath.Dir(rightProgram))
}

func TestAProgramsFailureComesWithItsCauseAndFix(t *testing.T) {
	failure := programFailure(t, folder(t, map[string]string{"main.go": testenv.Edited(t, rightProgram, "Trapped!", "Trapped")}))
	for _, want := range []string{"WA", "\n1 1 3\n", "Expected: Trapped!", "add the missing `!`", `+ return "Trapped!"`, "Apply: patch "} {
		if !strings.Contains(failure, want) || strings.Count(failure, "\n") > 24 {
			t.Errorf("no %q, or over 24 lines, in:\n%s", want, failure)
		}
	}
}

func TestAPackageOfSeveralFilesIsBuiltWhole(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	dir := folder(t, map[string]string{
		"go.mod":         "module contest\ngo 1.26\n",
		"main.go":        testenv.Edited(t, rightProgram, `"Trapped!"`, "trapped"),
		"words.go":       "package main\nimport \"contest/words\"\nconst trapped = words.Trapped\n",
		"words/words.go": "package words\nconst Trapped = \"Stuck!\"\n",
		"main_test.go":   "package main\nimport _ \"not/needed\"\n",
	})
	if failure := programFailure(t, dir); !strings.Contains(failure, dir) || !strings.Contains(failure, "Got:      Stuck!") {
		t.Errorf("report:\n%s", failure)
	}
}

func TestWhatIsNoProgramIsRefusedWithTheCause(t *testing.T) {
	const main = "package main\nfunc main() { missing() }\n"
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent.go"):                              "absent.go",
		folder(t, map[string]string{"a.cpp": ""}):                            "holds no Go package",
		folder(t, map[string]string{"a.go": "package solver"}):               "is package solver, not main",
		folder(t, map[string]string{"a.go": main, "b.go": "package main"}):   "undefined: missing",
		folder(t, map[string]string{"a.go": main, "b.go": "package solver"}): "found packages",
		filepath.Join(folder(t, map[string]string{"a.txt": "x"}), "a.txt"):   "language",
	} {
		if failure := programFailure(t, path); !strings.Contains(failure, want) {
			t.Errorf("no %q in:\n%s", want, failure)
		}
	}
}
