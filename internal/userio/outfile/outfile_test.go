package outfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var notes = Kind{Name: "a file of notes", Matches: func(head []byte) bool { return bytes.HasPrefix(head, []byte("note")) }}

func text(s string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, failed := io.WriteString(w, s)
		return errors.Join(failed, err)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir, broken := t.TempDir(), errors.New("broken")
	path := filepath.Join(dir, "notes")
	for _, step := range []struct {
		text, holds string
		err         error
	}{{"note 0", "", broken}, {"note 1", "note 1", nil}, {"note 2", "note 1", broken}, {"mine", "mine", nil}} {
		err := notes.Write(path, text(step.text, step.err))
		got, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); (err == nil) != (step.err == nil) || string(got) != step.holds || len(files) != min(len(got), 1) {
			t.Errorf("after %q: %v, with %q in %d files", step.text, err, got, len(files))
		}
	}
	for path, cause := range map[string]string{path: "will not overwrite", dir: "it is a folder", filepath.Join(dir, "a", "b"): "no folder"} {
		if err := notes.Write(path, text("note", nil)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

func TestAnswersWithAnythingElseAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "1.ans")
	for old, kept := range map[string]bool{
		"Escaped in 11 minute(s).\nTrapped!\n": false, "Trapped!\r\n": false,
		"Trapped!\n# by hand\n": true, "Escaped in 11 minute(s). or 12?\n": true,
	} {
		err := errors.Join(os.WriteFile(path, []byte(old), 0o666), Answers.Write(path, text("new", nil)))
		if got, _ := os.ReadFile(path); errors.Is(err, ErrChanged) != kept || (string(got) == old) != kept {
			t.Errorf("%q became %q: %v", old, got, err)
		}
	}
}

func TestALinkIsWrittenThrough(t *testing.T) {
	target := filepath.Join(t.TempDir(), "notes")
	if err := errors.Join(os.WriteFile(target, []byte("note 1"), 0o666), os.Symlink(target, target+".link")); err != nil {
		t.Skip(err)
	}
	err := notes.Write(target+".link", text("note 2", nil))
	if got, _ := os.ReadFile(target); err != nil || string(got) != "note 2" {
		t.Errorf("got %q, %v", got, err)
	}
}
