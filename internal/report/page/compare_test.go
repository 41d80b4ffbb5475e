package page

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// sketch writes a change in brackets and the name of a character in braces.
func sketch(spans []span) string {
	var text string
	for _, s := range spans {
		switch {
		case s.Spelled:
			text += "{" + s.Text + "}"
		case s.Changed && s.Text != "":
			text += "[" + s.Text + "]"
		default:
			text += s.Text
		}
	}
	return text
}

func TestTheChangeInALineCanBeSeen(t *testing.T) {
	for got, want := range map[string]string{
		"Escaped in 12 minute(s).":        "Escaped in [12] minute(s).",
		"Escaped in\u00a01 minute(s).":    "Escaped in{U+00A0 no-break space}1 minute(s).",
		"Escaped in   1 minute(s).":       "Escaped in {space ×2}1 minute(s).",
		"Escaped in\t1 minute(s).":        "Escaped in{tab}1 minute(s).",
		"\ufeffEscaped in 1 minute(s).":   "{U+FEFF byte order mark}Escaped in 1 minute(s).",
		"Escaped in 1 minute(s).\x00\x00": "Escaped in 1 minute(s).{NUL ×2}",
		"Escaped in 1 minute(s).\xa0":     "Escaped in 1 minute(s).{byte 0xA0}",
		"Escaped in 1 minute(s).\u3164":   "Escaped in 1 minute(s).{U+3164 hangul filler}",
		"Escaped in 1 minute(s)\uff0e":    "Escaped in 1 minute(s){\uff0e U+FF0E fullwidth full stop}",
		"탈출하지 못함":                         "[탈출하지 못함]",
	} {
		f := newFailure(nil, verdict.WA, &result.Counterexample{Expected: oneMinute, Got: got})
		if shown := sketch(f.Rows[0].Got); shown != want || f.FirstDifference != 1 {
			t.Errorf("%q is shown as %q with a difference on line %d, want %q", got, shown, f.FirstDifference, want)
		}
	}
}

func TestOnlyWrongLinesAreMarked(t *testing.T) {
	many := strings.Repeat("Trapped!\n", 2000)
	for name, test := range map[string]struct {
		verdict             verdict.Verdict
		expected, got, want string
	}{
		"forgiven whitespace": {"WA", "a\nb\n", "a \r\nc\r\n\r\n", "2"},
		"missing line":        {"WA", "a\nb\n", "a\n", "2"},
		"blank line":          {"PE", "a\nb\n", "a\n\nb\n", "2 3"},
		"repeated surplus":    {"OLE", "a\n", "a\na\na\na\nb\n", "2-4 5"},
		"stopped":             {"TLE", "a\nbc\nd\n", "a\nb", ""},
		"wrong, then stopped": {"RE", "a\nb\nc\n", "x\n", "1"},
		"clipped":             {"WA", many, safe.Clip(many, 8<<10), ""},
	} {
		var marked []string
		for _, row := range newFailure(nil, test.verdict, &result.Counterexample{Expected: test.expected, Got: test.got}).Rows {
			if row.Differs {
				marked = append(marked, strings.TrimSuffix(fmt.Sprint(row.Number, "-", row.Through), "-0"))
			}
		}
		if got := strings.Join(marked, " "); got != test.want {
			t.Errorf("%s: lines %q are marked, want %q", name, got, test.want)
		}
	}
}

func TestAFixMarksWhatChangesInALine(t *testing.T) {
	var got []string
	for _, row := range diffRows((&result.Fix{Diff: "@@ -1,5 +1,6 @@\n-q[1000];\n-i < R\n+q[27000];\n+i < C\n x;\n-y;\n+z;\n+y;\n"}).DiffLines()) {
		got = append(got, row.Sign+sketch(row.Spans))
	}
	if got, want := strings.Join(got, "|"), "-q[[1000]];|-i < [R]|+q[[27000]];|+i < [C]| x;|-y;|+z;|+y;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSplittingALineLosesNothing(t *testing.T) {
	line := rapid.StringOfN(rapid.RuneFrom([]rune("a1 .éè가각")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		a, b := line.Draw(t, "a"), line.Draw(t, "b")
		partsA, partsB := splitChange(a, b)
		if strings.Join(partsA[:], "") != a || strings.Join(partsB[:], "") != b || partsA[0] != partsB[0] || partsA[2] != partsB[2] ||
			!utf8.ValidString(partsA[1]) || !utf8.ValidString(partsB[1]) {
			t.Fatalf("%q and %q", partsA, partsB)
		}
	})
}
