package lang

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestEditedTextIsBuiltInPlaceOfTheFileAndNotCached(t *testing.T) {
	t.Setenv("DUNGEONFUZZ_CACHE", t.TempDir())
	for file, source := range map[string]string{"a.c": doubleInC, "a.py": doubleInPython} {
		p := build(t, write(t, file, "not this"), Options{Text: []byte(utf16(source, unicode.LittleEndian))})
		wantOutput(t, p, input, answer)
		if want, _ := Detect(file); p.Language != want {
			t.Errorf("%s is built as %s", file, p.Language)
		}
	}
	if cached, _ := os.ReadDir(filepath.Join(os.Getenv("DUNGEONFUZZ_CACHE"), "builds")); len(cached) > 0 {
		t.Errorf("the cache holds %v", cached)
	}
}

func TestCFamilyEditIsTriedUnderNoOtherStandardThanItsOriginal(t *testing.T) {
	compilations := countCompilations(t, "CXX", "g++")
	const old = "int constexpr;\nint main() { return 0; }\n"
	path := write(t, "a.cpp", old)
	original := build(t, path, Options{})
	compilations()

	edited := build(t, path, Options{Text: []byte(old + "int more;\n"), Original: original})
	if got := compilations(); got != 2 || !slices.Equal(edited.Notes, original.Notes) {
		t.Errorf("it took %d compilations, with the notes %v", got, edited.Notes)
	}
}

func TestCFamilyEditIsBuiltOnceLikeItsOriginal(t *testing.T) {
	compilations := countCompilations(t, "CXX", "g++")
	source := "// " + inGBK + "\nint constexpr;\n" + inC(`strlen(""); freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);`)
	path := write(t, "my a.cpp", source)
	original := build(t, path, probing)
	compilations()

	edited := build(t, path, Options{Text: []byte(strings.Replace(source, "2 * n", "FACTOR * n", 1)), Like: original, Flags: []string{"-DFACTOR=3"}})
	wantOutput(t, edited, input, "twice 63\n")
	if in, out := edited.NamedFiles(); in != "in.txt" || out != "out.txt" {
		t.Errorf("tied to %q and %q", in, out)
	}

	broken := source
	for i := range 200 { // more messages than a run's standard error keeps
		broken += fmt.Sprintf("int a%d = missing%[1]d;\n", i)
	}
	output := wantCompileError(t, path, Options{Text: []byte(broken), Like: original}).Output
	for i := range 200 {
		if place := fmt.Sprintf("my a.cpp:%d:", 5+i); !strings.Contains(output, place) {
			t.Fatalf("no error at %s in:\n%s", place, output)
		}
	}
	if got := compilations(); got != 2 {
		t.Errorf("two edits took %d compilations", got)
	}
}
