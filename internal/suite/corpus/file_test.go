package corpus

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// saved is a file that "go test -fuzz" wrote.
const saved = "go test fuzz v1\nbyte('«')\nbyte('\\v')\nbyte('\\v')\nbyte('\\x04')\nuint16(84)\nuint16(0)\nuint16(4185)\n[]byte(\"\")\n"

var savedEntry = Entry{Shape: 171, Levels: 11, Rows: 11, Cols: 4, Start: 84, Earlier: 4185}

func readAll(text string) (string, error) {
	file, err := NewReader(strings.NewReader(text)).ReadAll()
	return string(dungeon.Format(file...)), err
}

func TestASavedEntryIsReadAsItsDungeons(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	for name, text := range map[string]string{
		"as saved": saved, "CRLF": strings.ReplaceAll(saved, "\n", "\r\n"), "byte order mark": "\ufeff" + saved, "UTF-16": wide,
		"blank lines": strings.ReplaceAll(saved, "\n", "\n\n"), "no last newline": strings.TrimSpace(saved),
		"an escape": strings.Replace(saved, "«", `\xab`, 1), "a number": strings.Replace(saved, "byte('«')", "uint8(0xab)", 1),
	} {
		if got, err := readAll(text); err != nil || got != string(dungeon.Format(savedEntry.Dungeons()...)) {
			t.Errorf("%s: got %.40q, %v", name, got, err)
		}
	}
	if got, want := savedEntry.FileName(), fmt.Sprintf("%x", sha256.Sum256([]byte(saved)))[:16]; got != want {
		t.Errorf("its name is %s, want %s", got, want)
	}
}

func TestEveryByteSurvivesTheFile(t *testing.T) {
	for n := range 256 {
		b := byte(n)
		text := strings.NewReplacer("'«'", fmt.Sprintf("%q", b), `""`, fmt.Sprintf("%q", []byte{b, ')'})).Replace(saved)
		if e, err := Read(strings.NewReader(text)); err != nil || e.Shape != b || string(e.Cells) != string([]byte{b, ')'}) {
			t.Errorf("byte %d: got %+v, %v", n, e, err)
		}
	}
}

func TestAnotherKindOfEntryIsRefusedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"go test fuzz v2\n":                       `line 1, dungeon 1: expected "go test fuzz v1"`,
		"go test fuzz v1\n[]byte(\"1 1 2 SE\")\n": "line 2, dungeon 1: this Go fuzz input is damaged, or was not saved by dungeontest.Fuzz: expected a value of type uint8",
		strings.Replace(saved, "«", "€", 1):       "line 2",
		strings.Replace(saved, "«", "", 1):        "line 2",
		strings.Replace(saved, "84", "65536", 1):  "line 6",
		saved[:len(saved)-2]:                      "line 9",
		strings.Split(saved, "uint16")[0]:         "too few values",
		saved + "int(1)\n":                        "too many values",
		saved + strings.Repeat(" ", maxFileBytes): "the limit is 16 MB",
	} {
		_, err := readAll(text)
		if _, ok := errors.AsType[*dungeon.ParseError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestOtherFilesAreReadAsBefore(t *testing.T) {
	const exact = "1 1 2\nSE\n\n0 0 0\n"
	for _, text := range []string{exact, "\ufeff" + exact, "given input:\n" + exact} {
		if got, err := readAll(text); err != nil || got != exact {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	// A dungeon comes back before anything after it is asked for.
	broken := errors.New("the disk failed")
	reader := NewReader(io.MultiReader(strings.NewReader("1 1 2\nSE\n\n"), iotest.ErrReader(broken)))
	if _, err := reader.Read(); err != nil {
		t.Error(err)
	}
	if _, err := NewReader(iotest.ErrReader(broken)).Read(); !errors.Is(err, broken) {
		t.Errorf("got %v, want %v", err, broken)
	}
}
