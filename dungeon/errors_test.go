package dungeon_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

func TestMessagesGiveTheRightFigures(t *testing.T) {
	dots := func(n int) string { return strings.Repeat(".", n) }
	for _, c := range []struct{ text, ending string }{
		{"2 3 2\nSE\n", "it ends after 1 of the 6 rows that line 1 promises"},
		{"SE\n", "should be: the header is missing or damaged"},
		{"1 1 2\nSE\n\n..\n", "or dungeon 1 has more rows than line 1 says"},
		{"1 1 999999999\n", "a side of 999999999 is too large: the limit is 256"},
		{"1 1 1000000000\n", `a side of "1000000000" is too large: the limit is 256`},
		{"1 1 3\nSE\n", `too short: "SE" has 2 cells, but the header on line 1 says 3`},
		{"1 2 3\nS.E\n..\n", `row 2 of level 1 is too short: ".." has 2 cells, but the header on line 1 says 3`},
		{"1 1 3\n" + dots(40) + "\n", `"` + dots(40) + `" has 40 cells, but the header on line 1 says 3`},
		{"1 1 3\n" + dots(256) + "\n", `"` + dots(40) + `" (and more) has 256 cells, but the header on line 1 says 3`},
		{"1 1 3\n" + dots(257) + "\n", "has over 256 cells, but the header on line 1 says 3"},
		{"1 1 3\nS*E\n", `unknown cell "*" in column 2 of "S*E": cells are # . S and E`},
		{"1 1 3\n1 1 3\n", "with no count of dungeons or line numbers"},
	} {
		for _, strict := range []bool{false, true} {
			// The text arrives at once, and then in pieces.
			for _, in := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
				reader := dungeon.NewReader(in)
				reader.Strict = strict
				if _, err := reader.ReadAll(); !strings.HasSuffix(fmt.Sprint(err), c.ending) {
					t.Errorf("%.30q, strict %t: got %v, want ...%s", c.text, strict, err, c.ending)
				}
			}
		}
	}
}

func TestStrictReadingSaysHowAFileEnds(t *testing.T) {
	for text, want := range map[string]string{
		"":                  "line 1, dungeon 1: the file is empty",
		"\n":                "line 1, dungeon 1: an extra blank line",
		"1 1 2":             "line 1, dungeon 1: the last line has no newline",
		"1 1 2\n":           "line 1, dungeon 1: the file is cut short",
		"1 1 2\n\n":         "line 2, dungeon 1: a blank line where row 1 of level 1 should be",
		"1 1 2\nSE":         "line 2, dungeon 1: the file ends with no newline after this row",
		"1 1 2\nSE\n":       "line 3, dungeon 1: the file ends without the blank line after level 1",
		"1 1 2\nSE\n\n":     `line 4, dungeon 2: the file ends without the line "0 0 0"`,
		"1 1 2\n SE\n":      "line 2, dungeon 1: the line is indented",
		"1 1 4\nS…E\n":      "line 2, dungeon 1: row \"S…E\" has an ellipsis",
		"1 1 2\nSE\n\n1 2 ": "line 4, dungeon 2: the line has trailing whitespace",
	} {
		if _, _, err := read(text, true); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
