package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func writeFiles(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(namesAndTexts); i += 2 {
		if err := os.WriteFile(namesAndTexts[i], []byte(namesAndTexts[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func folderText() (text string) {
	names, _ := filepath.Glob("*")
	for _, name := range names {
		content, _ := os.ReadFile(name)
		text += name + "=" + strings.TrimSpace(string(content)) + " "
	}
	return text
}

func TestApplyReplacesNoFileButTheSource(t *testing.T) {
	writeFiles(t, "a.c", "wrong", "a.c.orig", "mine")
	fix := &result.Fix{Before: []byte("wrong"), After: []byte("right")}
	if err := Apply("a.c", fix); err != nil || fix.Original != "a.c.2.orig" || folderText() != "a.c=right a.c.2.orig=wrong a.c.orig=mine " {
		t.Errorf("got %v, with %s", err, folderText())
	}
}

func TestApplyRefusesASourceThatChangedOrIsReadOnly(t *testing.T) {
	for text, want := range map[string]string{"edited": "has changed", "wrong": "is read-only"} {
		writeFiles(t, "a.c", text)
		if err := os.Chmod("a.c", 0o444); err != nil {
			t.Fatal(err)
		}
		err := Apply("a.c", &result.Fix{Before: []byte("wrong"), After: []byte("right")})
		if err == nil || !strings.Contains(err.Error(), want) || folderText() != "a.c="+text+" " {
			t.Errorf("got %v, with %s", err, folderText())
		}
	}
}

func TestAFixReachesALinkAndANameLikeAFlag(t *testing.T) {
	testenv.Need(t, "patch", "sh")
	fix := &result.Fix{Before: []byte("wrong\n"), After: []byte("right\n"), Saved: "-p"}
	for name, apply := range map[string]func(path string) error{
		"the command": func(path string) error { return exec.Command("sh", "-c", PatchCommand(path, fix)).Run() },
		"--apply":     func(path string) error { return Apply(path, fix) },
	} {
		for _, path := range []string{"-a.c", "link.c"} {
			writeFiles(t, "-a.c", "wrong\n", "-p", "--- a\n+++ a\n@@ -1 +1 @@\n-wrong\n+right\n")
			if err := os.Symlink("-a.c", "link.c"); err != nil {
				t.Skip(err)
			}
			err := apply(path)
			if target, _ := os.Readlink("link.c"); err != nil || target != "-a.c" || !strings.HasPrefix(folderText(), "-a.c=right ") {
				t.Errorf("%s on %s: got %v, with %s", name, path, err, folderText())
			}
		}
	}
}
