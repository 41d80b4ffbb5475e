package testset

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPipesAndLinksDoNotStopAFolder(t *testing.T) {
	enter(t, "t/1.in", input, "t/\xb2\xe2.in", input)
	if err := errors.Join(syscall.Mkfifo("t/1.out", 0o666), os.Symlink("2.in", "t/2.in"), os.Symlink("1.in", "t/3.in")); err != nil {
		t.Fatal(err)
	}
	want := []string{"test t/1.in", "test t/3.in", "test t/\xb2\xe2.in", "skipped t/1.out: not a regular file", "skipped t/2.in: a broken or looping link"}
	expanded, _ := filepath.Glob("t/*")
	requireEvents(t, Loader{}, expanded, want...)

	if err := errors.Join(os.Symlink(".", "t/again"), syscall.Mkfifo("t/pipe.in", 0o666)); err != nil {
		t.Fatal(err)
	}
	requireEvents(t, Loader{}, []string{"t"}, append(want, "skipped t/again: a link to a folder", "skipped t/pipe.in")...)
}
