package repair

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func TestTheDiffAppliesToTheUsersBytesAfterSaving(t *testing.T) {
	testenv.Need(t, "patch")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a\r\nb // 가\r\nx < y\r\nc\r\n")
	for name, c := range map[string]struct {
		source string
		isUTF8 bool
	}{
		"tabs":                  {"a\n\tb\n\tx < y\nc\n", true},
		"CRLF":                  {"a\r\nb\r\nx < y\r\nc\r\n", true},
		"no last newline":       {"a\nb\nx < y", true},
		"byte order mark":       {"\ufeffa\nb\nx < y\n", true},
		"CP949 nearby":          {"a\nb // \xb0\xa1\nx < y\nc\n", true},
		"Latin-1 on the line":   {"a\nb\nx < y // caf\xe9 \\udc80 \"\nc\n", false},
		"UTF-16 from a Notepad": {utf16, true},
	} {
		s := &search{Problem: Problem{Name: "a b.cpp", Source: []byte(c.source)}, source: decode([]byte(c.source))}
		made, changed := s.newFix(&version{text: strings.Replace(s.source.text, "<", "<=", 1)})
		saved, _ := json.Marshal(made)
		var fix result.Fix
		if err := json.Unmarshal(saved, &fix); err != nil || !utf8.Valid(saved) || changed != 2 || !slices.Equal(fix.Lines, []int{3}) || utf8.ValidString(fix.Diff) != c.isUTF8 {
			t.Errorf("%s: %d lines changed, %v: %s", name, changed, err, saved)
		}
		path := filepath.Join(t.TempDir(), s.Name)
		if err := os.WriteFile(path, s.Source, 0o666); err != nil {
			t.Fatal(err)
		}
		patch := exec.Command("patch", path)
		patch.Stdin = strings.NewReader(fix.Diff)
		said, err := patch.CombinedOutput()
		want := strings.NewReplacer("<\x00", "<\x00=\x00", "<", "<=").Replace(c.source)
		if got, _ := os.ReadFile(path); err != nil || !bytes.Equal(got, []byte(want)) {
			t.Errorf("%s: patch gave %q: %s", name, got, said)
		}
	}
}
