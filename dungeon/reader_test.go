package dungeon_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

const exact = "2 2 5\nS...#\n####.\n\n.....\n#E###\n\n1 1 3\nE#S\n\n0 0 0\n"

func with(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(exact) }

func encoded(as encoding.Encoding, text string) string {
	text, err := as.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return text
}

func read(text string, strict bool) (rewritten, notes string, err error) {
	reader := dungeon.NewReader(strings.NewReader(text))
	reader.Strict = strict
	file, err := reader.ReadAll()
	for _, note := range reader.Notes() {
		notes += note.String() + "\n"
	}
	return string(dungeon.Format(file...)), notes, err
}

func TestLenientReadingTakesFilesAsPeopleSaveThem(t *testing.T) {
	for name, c := range map[string]struct{ text, note string }{
		"CRLF":                 {with("\n", "\r\n"), ""},
		"CR":                   {with("\n", "\r"), ""},
		"one line":             {with("\n", " "), ""},
		"no blank lines":       {with("\n\n", "\n"), ""},
		"doubled lines":        {with("\n", "\n\n"), ""},
		"padded":               {" " + with("\n", " \t\n  ", " ", "\t"), ""},
		"no-break spaces":      {with(" ", "\u00a0", "\n\n", "\n\u00a0\n"), ""},
		"zero-width marks":     {with("S", "\u200bS"), ""},
		"spaced cells":         {with("#", "# ", ".", ". ", "S", "S ", "E", "E "), ""},
		"no last newline":      {strings.TrimSpace(exact), ""},
		"DOS end of file":      {exact + "\x1a", ""},
		"byte order mark":      {"\ufeff" + exact, "byte order mark"},
		"UTF-16LE":             {encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with("\n", "\r\n")), "UTF-16"},
		"bare UTF-16BE":        {encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), exact), "UTF-16"},
		"UTF-32":               {encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), exact), "UTF-32"},
		"lower case":           {strings.ToLower(exact), "line 2 and 2 more: read lower-case"},
		"full width":           {width.Widen.String(exact), "full-width"},
		"no terminator":        {with("0 0 0\n", ""), `without "0 0 0"`},
		"ellipses":             {with(".....", "…", "...", "…"), "ellipsis"},
		"two ellipses":         {with(".....", "……"), "ellipsis"},
		"Western ellipsis":     {encoded(charmap.Windows1252, with("S...", "S…")), "ellipsis"},
		"headings":             {"Sample Input 1\n" + exact + "Sample Output\nTrapped!\n", "line 1: skipped text"},
		"label":                {"Input: " + exact, "skipped text"},
		"code fence":           {"```\n" + exact + "```\n", `ignored the text after "0 0 0"`},
		"between dungeons":     {with("1 1 3", "Case 2:\n1 1 3"), "line 8: skipped text"},
		"GBK heading":          {encoded(simplifiedchinese.GBK, "输入样例：\n"+exact), "skipped text"},
		"MS949 heading":        {encoded(korean.EUCKR, "예제 입력 1\n"+exact), "skipped text"},
		"a formula and a date": {"1≤L,R,C≤100\n2019-03-04 12:30\n" + exact, "line 1 and 1 more: skipped text"},
		"a label that touches": {"输入样例：" + exact, "skipped text"},
		"tags":                 {"<pre>" + strings.TrimSpace(exact) + "</pre>", "skipped text"},
		"stray blank lines":    {with("S...#\n", "S...#\n\n\n"), ""},
		"two files":            {exact + exact, "MORE DUNGEONS"},
	} {
		got, notes, err := read(c.text, false)
		if err != nil || got != exact || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: read %q with the notes %q and the error %v", name, got, notes, err)
		}
		if _, _, err := read(c.text, true); err == nil {
			t.Errorf("%s: strict reading took it", name)
		}
	}
}

func TestFaultsNameTheirPlaceAndCause(t *testing.T) {
	for _, c := range []struct{ text, place, cause string }{
		{with("E#S", "S#S"), "line 9, dungeon 2", "a second start S"},
		{with(".....", "E...."), "line 6, dungeon 1", "a second exit E: the first is on line 5"},
		{with("E#S", ".#S"), "line 8, dungeon 2", "no exit"},
		{with("E#S", "E#."), "line 8, dungeon 2", "no start"},
		{with("####.", "###."), "line 3, dungeon 1", "too short"},
		{with("####.", "#####."), "line 3, dungeon 1", "too long"},
		{with("####.", "##x#."), "line 3, dungeon 1", `unknown cell "x" in column 3`},
		{with("####.", "##\x1b#."), "line 3, dungeon 1", `unknown cell "\x1b"`},
		{with("2 2 5", "2 5 2"), "line 2, dungeon 1", "swapped"},
		{with("1 1 3", "1 0 3"), "line 8, dungeon 2", "a side is 0"},
		{with("1 1 3", "1 1 257"), "line 8, dungeon 2", "the limit is 256"},
		{with("1 1 3", "1 1 99999999999999999999"), "line 8, dungeon 2", "too large"},
		{with("1 1 3", "1 3"), "line 8, dungeon 2", "header"},
		{with("1 1 3", "1 -1 3"), "line 8, dungeon 2", "header"},
		{with("1 1 3", "1 l 3"), "line 8, dungeon 2", "header"},
		{with("1 1 3\n", ""), "line 8, dungeon 2", "the header is missing or damaged"},
		{exact[:12], "line 2, dungeon 1", "cut short"},
		{"1 1 1\nS\n\n0 0 0\n", "line 1, dungeon 1", "no exit"},
	} {
		for _, strict := range []bool{false, true} {
			_, _, err := read(c.text, strict)
			// Strict reading may stop at the same line for a shallower reason.
			if message := fmt.Sprint(err); !strings.HasPrefix(message, c.place) || !strings.Contains(message, c.cause) && !strict {
				t.Errorf("%q, strict %t: got %v, want %s: %s", c.text, strict, err, c.place, c.cause)
			}
		}
	}
}

func TestALostLineBreakIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		with("#E###\n\n", "#E###"): `line 6, dungeon 1: a line break is missing between the row "#E###" and the next header`,
		with("E#S\n\n", "E#S"):     `line 9, dungeon 2: a line break is missing between the row "E#S" and the next header`,
		with("2 2 5\n", "2 2 5"):   `line 1, dungeon 1: a line break is missing between the header and the row "S...#"`,
		with("S...#\n", "S...#"):   `has 10 cells, but the header on line 1 says 5; is a line break missing between two rows?`,
		// A stray digit or dot is something else.
		with("E#S", "E#S1"):     `unknown cell "1" in column 4`,
		with("E#S", "E#S1 1"):   `unknown cell "1" in column 4`,
		with("2 2 5", "2 2 5."): `"L R C"`,
	} {
		for _, strict := range []bool{false, true} {
			if _, _, err := read(text, strict); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%q, strict %t: got %v, want %s", text, strict, err, want)
			}
		}
	}
}

func TestLenientReadingNeverGuesses(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                  "no dungeon found",
		with("\n", "\r\n", "#E###", "#E##"): "line 6, dungeon 1: row 2 of level 2 is too short",
		"just some words":                   "no dungeon found",
		"2\n" + exact:                       "no count of dungeons",
		with("####.\n", ""):                 "a web page probably mangled it",
		with("2 2 5", "two 2 5"):            "header",
		with("2 2 5", "L=2 R=2 C=5"):        "header",
		with("2 2 5", "2x2x5"):              "header",
		"3 2 1\nS\n.\n.\n\n#\n#\nE\n":       "blocks of 3: are L and R",
		"1 4 1\nS\n#\n\n.\nE\n":             "blocks of 2: are L and R",
		"It ends with\n0 0 0\n" + exact:     `line 3, dungeon 1: this dungeon comes after "0 0 0"`,
		"1 1 9\nS…#…E\n":                    "cannot tell how many dots",
		strings.Repeat("word ", 1_000_000):  "not a file of dungeons",
	} {
		if _, _, err := read(text, false); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%.40q: got %v, want %s", text, err, cause)
		}
	}
}

func TestNoDungeonIsLostSilently(t *testing.T) {
	if file, err := dungeon.Parse([]byte(exact + exact)); err == nil {
		t.Errorf("Parse gave %d of 4 dungeons", len(file))
	}
	var text strings.Builder
	writer := dungeon.NewWriter(&text)
	if writer.Close() != nil || writer.Write(hollow(geometry.Cube(2))) == nil || writer.Close() == nil || text.String() != "0 0 0\n" {
		t.Errorf("a closed writer took more, and wrote %q", text.String())
	}
}

func TestStrictReadingNamesInvisibleFaults(t *testing.T) {
	for text, cause := range map[string]string{
		with("\n", "\r\n"):       "line 1, dungeon 1: the line has a carriage return",
		with("####.", "####. "):  "line 3, dungeon 1: the line has trailing whitespace",
		with("\n\n.", "\n."):     "line 4, dungeon 1: expected a blank line after level 1",
		with("\n\n1", "\n\n\n1"): "line 8, dungeon 2: an extra blank line",
		with("1 1 3", "01 1 3"):  "line 8, dungeon 2: expected a header",
		with("0 0 0\n", ""):      `ends without the line "0 0 0"`,
		with("0 0 0\n", "0 0 0"): "no newline",
		exact + "\n":             `goes on after "0 0 0"`,
		"\ufeff" + exact:         "byte order mark",
	} {
		if _, _, err := read(text, true); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%q: got %v, want %s", text, err, cause)
		}
	}
}

func TestAFailedReadIsNotBlamedOnTheFile(t *testing.T) {
	broken := errors.New("the disk failed")
	for _, length := range []int{0, 10, strings.Index(exact, "1 1 3")} {
		_, err := dungeon.NewReader(io.MultiReader(strings.NewReader(exact[:length]), iotest.ErrReader(broken))).ReadAll()
		if !errors.Is(err, broken) {
			t.Errorf("after %d bytes: got %v", length, err)
		}
	}
}

func TestAHeaderAloneClaimsLittleMemory(t *testing.T) {
	if used := testenv.Allocated(func() { _, _, _ = read("256 256 256\nS", false) }); used > 256<<10 {
		t.Errorf("it took %d bytes", used)
	}
}

func hollow(size dungeon.Size) *dungeon.Dungeon {
	return geometry.Hollow(size).Dungeon(dungeon.Point{}, geometry.FarCorner(size))
}

func TestTheLargestDungeonMakesTheRoundTrip(t *testing.T) {
	d, text := hollow(geometry.Cube(dungeon.MaxSide)), new(bytes.Buffer)
	writer := dungeon.NewWriter(text)
	if err := errors.Join(writer.Write(d), writer.Close()); err != nil {
		t.Fatal(err)
	}
	if file, err := dungeon.Parse(text.Bytes()); err != nil || !file[0].Equal(d) {
		t.Errorf("it came back changed: %v", err)
	}
}

func TestStreamingAllocatesNothingOnceWarm(t *testing.T) {
	d := hollow(geometry.Cube(dungeon.JudgeSide))
	text := strings.Repeat(strings.TrimSuffix(d.String(), "0 0 0\n"), 40)
	for name, text := range map[string]string{"exact": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n")} {
		reader, writer := dungeon.NewReader(strings.NewReader(text)), dungeon.NewWriter(io.Discard)
		reader.ReuseDungeon = true
		copyTen := func() {
			for range 10 {
				if got, err := reader.Read(); err != nil || !got.Equal(d) || writer.Write(got) != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
		if count := testing.AllocsPerRun(2, copyTen); count > 0 {
			t.Errorf("%s: %v allocations for ten dungeons", name, count)
		}
	}
}

func BenchmarkReadAndWrite(b *testing.B) {
	d := hollow(geometry.Cube(dungeon.JudgeSide))
	text := strings.Repeat(strings.TrimSuffix(d.String(), "0 0 0\n"), 100)
	for _, c := range [][2]string{{"read", text}, {"read-CRLF", strings.ReplaceAll(text, "\n", "\r\n")}} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				reader := dungeon.NewReader(strings.NewReader(c[1]))
				reader.ReuseDungeon = true
				for _, err := reader.Read(); err == nil; {
					_, err = reader.Read()
				}
			}
		})
	}
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(len(d.String())))
		for writer := dungeon.NewWriter(io.Discard); b.Loop(); {
			_ = writer.Write(d)
		}
	})
}
