package dungeon_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestProseIsToldFromDamagedData(t *testing.T) {
	for line, skipped := range map[string]bool{
		"```": true, "1.5e3 x": true, "= = = = = = = = =": true, "go to E.": true, "from S to E": true, "#x": true, "xS": true, "Sx": true,
		"\xc3\x28": true, "→ →": true, "ÿ": true, "例 1": true, "1 ÿ": true,
		"... ```": false, "= = = = = = = = 1": true, "= = = 1 = = = = =": false, "... = = = = = = = =": false,
		"se": false, "s": false, "e": false, "…": false, "7": false, "see S.E": false, "see SE": false, "... 例": true,
	} {
		got, notes, err := read(line+"\n"+exact, false)
		if (err == nil && got == exact && strings.Contains(notes, "skipped text")) != skipped || err == nil && !skipped {
			t.Errorf("%q: got the notes %q and the error %v; want it skipped: %t", line, notes, err, skipped)
		}
	}
}

func TestLenientReadingAtItsEdges(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 2 S . # E":           "1 2 2\nS.\n#E\n",
		"1 1 4\nS…E\n":            "1 1 4\nS..E\n",
		"1 1 7\nS…#…E\n":          "1 1 7\nS..#..E\n",
		"1 1 3\nS…E\n":            "has at least 4 cells",
		"Case 1 2 3\n1 1 2\nSE\n": "1 1 2\nSE\n",
		"Case 1 2 3":              "no dungeon found",
		"1 1\n2\nSE\n":            "1 1 2\nSE\n",
		"1 1 x\n" + exact:         `three whole numbers, found "x"`,
		"1 1 2\nS！\n":             `unknown cell "!"`,
		"1 1 2\nS～\n":             `unknown cell "~"`,
		"1 1 3\nS:E\n":            `column 2 of "S:E"`,
		"1 1 3\nS<E\n":            `column 2 of "S<E"`,
		"1 1 3\nS./E\n":           `column 3 of "S./E"`,
		"1 1 2\nS<":               `column 2 of "S<"`,
		"1 1 2\nS\x80\n":          "column 2 of \"S\ufffd\"",
		"1 1 2\nS\xa1":            "column 2 of \"S\ufffd\"",
		"1 1 2\n\n\n*\n":          "line 4",
		// Blocks of 2, 3, 3, 2 and 2 rows are stray blank lines, not a wrong header.
		"4 3 1\nS\n.\n\n.\n.\n.\n\n.\n.\n.\n\n.\n.\n\n.\nE\n":    "4 3 1\nS\n",
		"1 1 4\n" + encoded(simplifiedchinese.GBK, "S…E") + "\n": "1 1 4\nS..E\n",
		"1 1 4\n" + encoded(korean.EUCKR, "S…E") + "\n":          "1 1 4\nS..E\n",
		strings.Repeat("word ", 20_000) + exact:                  exact,
		strings.Repeat("word ", 20_001) + exact:                  "in 20000 words",
	} {
		if got, _, err := read(text, false); !strings.Contains(got+fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestWideEncodingsAreReadHoweverTheBytesArrive(t *testing.T) {
	encodings := []encoding.Encoding{unicode.UTF8}
	for _, big := range []bool{false, true} {
		for _, marked := range []bool{false, true} {
			mark := utf32.IgnoreBOM
			if marked {
				mark = utf32.UseBOM
			}
			encodings = append(encodings, utf32.UTF32(utf32.Endianness(!big), mark),
				unicode.UTF16(unicode.Endianness(!big), map[bool]unicode.BOMPolicy{true: unicode.UseBOM, false: unicode.IgnoreBOM}[marked]))
		}
	}
	for _, as := range encodings {
		texts := []string{exact, with(".....", "…")}
		if encoded(as, "1") != encoded(as, "11")[:len(encoded(as, "11"))/2] { // a byte order mark decides, whatever comes first
			texts = append(texts, "输入\n"+exact)
		}
		for _, text := range texts {
			for _, in := range []io.Reader{strings.NewReader(encoded(as, text)), iotest.OneByteReader(strings.NewReader(encoded(as, text)))} {
				if file, err := dungeon.NewReader(in).ReadAll(); err != nil || string(dungeon.Format(file...)) != exact {
					t.Errorf("%v, %.10q: got %v, %v", as, text, file, err)
				}
			}
		}
	}
}

func TestOneOddByteIsNoWideEncoding(t *testing.T) {
	for head, want := range map[string]string{
		"\xffabc": "expected a header", "a\xfebc": "expected a header", "\xfeabc": "expected a header", "a\xffbc": "expected a header",
		"\x00abc": "expected a header", "a\x00bc": "expected a header", "ab\x00c": "expected a header", "abc\x00": "expected a header",
		"\x00\x00\x00\x00": "expected a header", "\xffa\x00\x00": "expected a header", "1\x002\x00": "the file is UTF-16",
	} {
		if _, _, err := read(head, true); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", head, err, want)
		}
	}
}

// A stutter returns nothing a number of times before each byte.
type stutter struct {
	in            io.Reader
	pauses, calls int
}

func (s *stutter) Read(p []byte) (int, error) {
	if s.calls++; s.calls%(s.pauses+1) != 0 {
		return 0, nil
	}
	return s.in.Read(p[:1])
}

func TestAStreamMayPauseButNotForEver(t *testing.T) {
	for pauses, want := range map[int]error{99: nil, 100: io.ErrNoProgress} {
		if _, err := dungeon.NewReader(&stutter{in: strings.NewReader(exact), pauses: pauses}).ReadAll(); !errors.Is(err, want) {
			t.Errorf("%d empty reads: got %v, want %v", pauses, err, want)
		}
	}
}

// Someone who types a dungeon, or waits for its answer, has sent nothing after it.
func TestADungeonIsReturnedWithoutReadingOn(t *testing.T) {
	rest := strings.NewReader("0 0 0\n")
	_, err := dungeon.NewReader(iotest.OneByteReader(io.MultiReader(strings.NewReader("1 1 2\nSE\n\n"), rest))).Read()
	if err != nil || rest.Len() != len("0 0 0\n") {
		t.Errorf("got %v, with %d bytes left", err, rest.Len())
	}
}

func TestARunOfLabelMarksTakesLittleMemory(t *testing.T) {
	for _, mark := range []string{":", "1>"} {
		if used := testenv.Allocated(func() { _, _, _ = read(strings.Repeat(mark, 4000), false) }); used > 256<<10 {
			t.Errorf("a run of %q took %d bytes", mark, used)
		}
	}
}
