package patch_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/patch"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

var encodings = []struct {
	encoding.Encoding
	comment string
}{
	{unicode.UTF8, `队列 \udc80 "`}, {unicode.UTF8BOM, "큐"}, {simplifiedchinese.GBK, "队列"}, {korean.EUCKR, "방문"}, {charmap.ISO8859_1, "café"},
	{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "上 가"}, {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "上 가"},
}

// generated returns a file, and the same file after a few lines are changed, added or removed.
func generated(random *rand.Rand) (before, after []byte) {
	kind := encodings[random.IntN(len(encodings))]
	ends := [][]string{{"\n"}, {"\r\n"}, {"\n", "\r\n"}}[random.IntN(3)]
	line := func() string {
		return []string{"", "}", "\tx < y; ", "-- z;", "++ z; // " + kind.comment, "// " + kind.comment}[random.IntN(6)] + ends[random.IntN(len(ends))]
	}
	var lines []string
	for range 5 + random.IntN(20) {
		lines = append(lines, line())
	}
	last := []string{"", "}"}[random.IntN(2)] // without its line end
	encode := func() []byte {
		raw, _ := kind.NewEncoder().String(strings.Join(lines, "") + last)
		return []byte(raw)
	}
	before = encode()
	for range 1 + random.IntN(3) {
		at := random.IntN(len(lines))
		lines = slices.Replace(lines, at, at+random.IntN(2), []string{"new(); " + line()}[:random.IntN(2)]...)
	}
	if last != "" && random.IntN(4) == 0 {
		last = "return; }"
	}
	return before, encode()
}

func TestASavedDiffAppliesToTheUsersBytes(t *testing.T) {
	testenv.Need(t, "patch", "git")
	random, folder := rand.New(rand.NewPCG(532, 0)), t.TempDir()
	for range testenv.Effort(60, 600) {
		before, after := generated(random)
		if bytes.Equal(before, after) {
			continue
		}
		source := patch.NewSource([]string{"a.cpp", "a b.cpp", "상범.cpp"}[random.IntN(3)], before)
		saved, _ := json.Marshal(&result.Fix{Diff: source.Diff(patch.NewSource("", after).Text)})
		var fix result.Fix
		if err := json.Unmarshal(saved, &fix); err != nil || !utf8.Valid(saved) {
			t.Fatalf("%v: %s", err, saved)
		}
		for _, args := range [][]string{{"patch", "--fuzz=0", source.Name}, {"git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"}} {
			path := filepath.Join(folder, source.Name)
			if err := os.WriteFile(path, before, 0o666); err != nil {
				t.Fatal(err)
			}
			command := exec.Command(args[0], args[1:]...)
			command.Dir, command.Stdin = folder, strings.NewReader(fix.Diff)
			said, err := command.CombinedOutput()
			if got, _ := os.ReadFile(path); err != nil || !bytes.Equal(got, after) {
				t.Fatalf("%s turned %q into %q, not %q, with\n%q\n%s", args[0], before, got, after, fix.Diff, said)
			}
		}
	}
}

func TestLaterStepsAreToldInTheLinesOfTheSource(t *testing.T) {
	source := patch.NewSource("a.c", []byte("a\n\tb // \xb6\xd3\n\tc\n\td\ne\n"))
	first := "#include <x>\nnew\na\n\tb // \xb6\xd3\n\td\ne\n"
	for _, c := range []struct {
		before, after string
		lines         []int
		excerpt       string
	}{
		{source.Text, "#include <x>\n" + strings.Replace(source.Text, "\tc", "\tC", 1), []int{3}, "0+#include <x>|1 a|3-    c|0+    C|"},
		{first, strings.Replace(first, "\td", "\tD", 1), []int{4}, "4-d|0+D|"},
		{first, strings.Replace(first, "\td", "\tadded\n\td", 1), []int{4}, "2 b // ...|0+added|4 d|"},
		{first, first + "added\n", []int{5}, "5 e|0+added|"},
		{source.Text, "a\n\tloop {\n\t\tb // \xb6\xd3\n\t\tc\n\t}\n\td\ne\n", []int{2, 4}, "1 a|0+    loop {|2     b // ...|3     c|0+    }|4     d|"},
		{source.Text, strings.Replace(source.Text, "\td", "d", 1), []int{4}, "4-    d|0+d|"},
	} {
		var excerpt string
		for _, line := range source.Excerpt(c.before, c.after) {
			excerpt += fmt.Sprint(line.Number) + line.Sign + line.Text + "|"
		}
		if lines := source.Changed(c.before, c.after); !slices.Equal(lines, c.lines) || excerpt != c.excerpt {
			t.Errorf("%q: got %v and %q, want %v and %q", c.after, lines, excerpt, c.lines, c.excerpt)
		}
	}
	if quoted := source.Quote(3); len(quoted) != 1 || quoted[0].Text != "c" || source.Quote(5) == nil || source.Quote(0) != nil || source.Quote(6) != nil {
		t.Errorf("got %v", quoted)
	}
}

func TestAStepCanBeTakenOutUnlessALaterOneBuildsOnIt(t *testing.T) {
	if got, ok := patch.Without("a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n"); !ok || got != "a\nb\nC\n" {
		t.Errorf("got %q, %v", got, ok)
	}
	if got, ok := patch.Without("a\nb\n", "A\nb\n", "AA\nb\n"); ok {
		t.Errorf("got %q", got)
	}
}

func TestACutBlockIsNotMatchedWithItsLikeAtAnotherDepth(t *testing.T) {
	const kept, inner = "if a:\n  push(x)\n  push(y)\n", "  if b:\n    push(x)\n    push(y)\n"
	source := patch.NewSource("a.py", []byte(kept+inner+inner+"end\n"))
	if lines := source.Changed(source.Text, kept+"end\n"); !slices.Equal(lines, []int{4, 5, 6, 7, 8, 9}) {
		t.Errorf("got %v", lines)
	}
}

func TestALongCutIsOnePieceAndLosesItsMiddle(t *testing.T) {
	source := patch.NewSource("a.py", []byte("a\n\nb\nc\nd\n\ne\nf\ng\n"))
	var excerpt string
	for _, line := range source.Excerpt(source.Text, "a\n\n") {
		excerpt += fmt.Sprint(line.Number) + line.Sign + line.Text + "|"
	}
	if lines := source.Changed(source.Text, "a\n\n"); !slices.Equal(lines, []int{3, 4, 5, 6, 7, 8, 9}) || excerpt != "3-b|4-c|0-...|9-g|" {
		t.Errorf("got %v and %q", lines, excerpt)
	}
}
