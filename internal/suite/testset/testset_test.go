package testset

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

const input, right, wrong = "1 1 2\nSE\n\n0 0 0\n", "Escaped in 1 minute(s).\n", "Trapped!\n"

// enter makes a working directory that holds files, given as names and texts.
func enter(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(file[0]), 0o777), os.WriteFile(file[0], []byte(file[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// requireEvents compares the start of each thing that a loader reports. Every test must be the usual input.
func requireEvents(t *testing.T, loader Loader, paths []string, want ...string) {
	t.Helper()
	var got []string
	record := func(text string) { got = append(got, filepath.ToSlash(text)) }
	loader.Note, loader.WrongAnswers = record, record
	if err := loader.Each(paths, func(file *plan.File) {
		if record("test " + file.Name); string(dungeon.Format(file.Dungeons...)) != input || string(file.Expected) != right {
			t.Errorf("%s became %q and %q", file.Name, file.Input, file.Expected)
		}
	}); err != nil {
		record("error " + err.Error())
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestInputsAreToldByContentInNaturalOrder(t *testing.T) {
	enter(t, "10.in", input, "2.in", input, "case.003", input, "in-range.txt", input, "out-of-range.txt", input, "out-range.txt", input,
		"random.out", input, "without-exit-nearby.txt", input,
		".git/1.in", input, "a.cpp", "// The sample:\n"+input, "empty.in", "0 0 0\n", "notes.txt", "1. Read this.", "stray.txt", right)
	requireEvents(t, Loader{}, []string{"."}, "test 2.in", "test 10.in", "test case.003", "test in-range.txt", "test out-of-range.txt",
		"test out-range.txt", "test random.out", "test without-exit-nearby.txt",
		"skipped .git: hidden", "skipped a.cpp: it holds no dungeons", "skipped notes.txt", "skipped stray.txt: it holds answers", "skipped empty.in")
}

func TestAnswerFilesAreFoundUnderTheirUsualNames(t *testing.T) {
	for name, answers := range map[string]string{
		"1.in": "1.out", "1.IN": "1.ANS", "01": "01.a", "rock-0.3": "rock-0.3.ans", "in3.txt": "ans3.txt", "2.in.txt": "2.out.txt",
		"input/input1.txt": "output/output1.txt", "inputs/1.txt": "outputs/1.txt", "big.txt": "big_expected.txt", "way-in.in": "way-in.out",
	} {
		enter(t, name, input, answers, wrong)
		requireEvents(t, Loader{}, []string{"."}, answers+` disagrees with the oracle: for dungeon 1 it says "Trapped!"`, "test "+name)
	}
	enter(t, "a.in", input, "a.out", "\x7fELF\x00")
	requireEvents(t, Loader{}, []string{"."}, "test a.in", "skipped a.out")
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	crlf := strings.NewReplacer("\n", " \r\n").Replace
	utf16 := func(text string) string {
		return "\xff\xfe" + strings.Join(strings.Split(crlf(text), ""), "\x00") + "\x00"
	}
	enter(t, "1.dat", utf16(input), "1.out", utf16(right), "2.dat", "\ufeff"+crlf(input), "2.out", "\ufeff"+crlf(right), "3.txt", "Sample Input\n"+input)
	requireEvents(t, Loader{}, []string{"."}, "1.dat: line 1: decoded", "test 1.dat", "2.dat: line 1: skipped a byte", "test 2.dat", "3.txt: line 1", "test 3.txt")

	enter(t, "1.in", "1 1 2\nSE")
	requireEvents(t, Loader{}, []string{"1.in"}, "1.in: line 2: the file ends", "test 1.in")
	requireEvents(t, Loader{Problem: problem.Builtin("luogu")}, []string{"1.in"}, "test 1.in")
}

func TestAGoFuzzInputIsATest(t *testing.T) {
	enter(t, "9f3a", "go test fuzz v1\nbyte('a')\nbyte(1)\nbyte(1)\nbyte(4)\nuint16(8)\nuint16(0)\nuint16(3)\n[]byte(\"\")\n")
	dungeons := 0
	if err := new(Loader).Each([]string{"."}, func(file *plan.File) { dungeons += len(file.Dungeons) }); err != nil || dungeons == 0 {
		t.Errorf("got %d dungeons, %v", dungeons, err)
	}
}

func TestAShellPatternIsReadLikeItsFolder(t *testing.T) {
	enter(t, "1.ans", right, "1.in", input, "README.md", "Tests", "out.txt", input, "bad.txt", "text")
	requireEvents(t, Loader{}, []string{"1.ans", "1.in", "README.md", "out.txt", "1.in"}, "test 1.in", "test out.txt", "skipped README.md")
	requireEvents(t, Loader{}, []string{"1.in", "bad.txt"}, "test 1.in", "error bad.txt: line")
	requireEvents(t, Loader{}, []string{"1.in", "absent"}, "test 1.in", "error ")
}

func TestADamagedTestIsAnError(t *testing.T) {
	enter(t, "a/1.in", "text", "b/1.dat", "1 1 2\nS.\n", "c/1.out", right)
	requireEvents(t, Loader{}, []string{"a"}, "error a/1.in: line")
	requireEvents(t, Loader{}, []string{"b"}, "error b/1.dat: line 1, dungeon 1: there is no exit")
	requireEvents(t, Loader{}, []string{"c"}, "skipped c/1.out", "error c holds no test")
}

func TestAZipFromWindowsIsRead(t *testing.T) {
	var zipped strings.Builder
	writer := zip.NewWriter(&zipped)
	for file := range slices.Chunk([]string{`data\1.in`, input, `data\1.out`, wrong, "\xb2\xe2/1.in", input, "../2.in", input}, 2) {
		entry, _ := writer.Create(file[0])
		fmt.Fprint(entry, file[1])
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	enter(t, "t.zip", zipped.String())
	requireEvents(t, Loader{}, []string{"t.zip"}, "test t.zip/%B2%E2/1.in", "t.zip/data/1.out disagrees", "test t.zip/data/1.in", "skipped t.zip/../2.in")
}

func TestTooLargeATestIsRefused(t *testing.T) {
	enter(t, "1.in", input)
	if err := os.Truncate("1.in", maxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	requireEvents(t, Loader{}, []string{"."}, "error 1.in: a test may have at most 64 MB")

	stream := io.MultiReader(strings.NewReader(strings.Repeat("1 1 2\nSE\n\n", maxFileDungeons+100_000)), iotest.ErrReader(errors.New("it read on")))
	if err := (&Loader{Problem: problem.Default()}).read("stream", stream, nil); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}
