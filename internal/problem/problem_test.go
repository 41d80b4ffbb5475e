package problem

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

const cheese = `name = "Find the cheese"
rows = [1, 40]
columns = [1, 40]
open = "."
rock = "X"
start = "M"
exit = "C"
cases = "count"
input = """
{rows} {columns}
{grid}
"""
escaped = "Case {case}: {moves} steps"
trapped = "Case {case}: no cheese"
`

// edited returns the cheese problem with texts replaced, in pairs.
func edited(pairs ...string) (*Problem, error) {
	return Parse("cheese.toml", []byte(strings.NewReplacer(pairs...).Replace(cheese)))
}

func named(t *testing.T, name string) *Problem {
	if p := Builtin(name); p != nil {
		return p
	}
	p, err := edited()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func answers(p *Problem, mazes []Maze) string {
	var text []byte
	for i, m := range mazes {
		text = p.AppendLine(text, i, m, Solve(m, solvers.Queue))
	}
	return string(text)
}

func TestTheSamplesHaveTheStatementsAnswers(t *testing.T) {
	want := map[string]string{
		"dungeon": "Escaped in 11 minute(s).\nTrapped!\n", "luogu": "Escaped in 11 minute(s).\n", "abc007c": "11\n", "acwing844": "8\n",
		"boj2178": "15\n", "openjudge2753": "9\n", "openjudge7218": "5\n1\noop!\n", "swea5105": "#1 5\n#2 5\n#3 0\n",
	}
	files, _ := builtinFiles.ReadDir("builtin")
	if len(files) != len(Names()) {
		t.Errorf("%d files for %d names", len(files), len(Names()))
	}
	for _, name := range Names() {
		p := Builtin(name)
		if got := answers(p, p.Sample); got != want[name] || !p.IsBuiltin() {
			t.Errorf("%s: got %q, want %q", name, got, want[name])
		}
		if text, _ := p.Write(p.Sample); !strings.Contains(p.Source, string(text)) {
			t.Errorf("%s: the sample is written as\n%s", name, text)
		}
	}
}

func TestCoordinatesAreInTheStatementsOrder(t *testing.T) {
	const input = "START 1\nO\n0 0 0\n0 0 0\nEND\n" + "START 2\nOO\nXX\nXO\nXX\n0 0 0\n1 0 1\nEND\n" + "START 2\nOX\nXO\nXX\nXX\n0 0 0\n1 1 0\nEND\n"
	p := Builtin("poj2225")
	mazes, err := p.ReadExact(strings.NewReader(input))
	if got := answers(p, mazes); err != nil || got != "1 0\n2 2\nNO ROUTE\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMistakesInAProblemFileNameTheLineAndTheCause(t *testing.T) {
	const last = `trapped = "Case {case}: no cheese"`
	for _, c := range [][3]string{
		{`rock = "X"`, `wall = "X"`, "line 5: wall: unknown key"},
		{`rock = "X"`, ``, "rock: this key is missing"},
		{`rock = "X"`, `rock = X`, `line 5: "rock = X" is not TOML: a value is a number`},
		{`rock = "X"`, `rock = “X”`, `line 5: "rock = “X”" is not TOML: a value is a number`},
		{`rock = "X"`, `rock = "X`, "line 5: \"rock = \\\"X\" is not TOML: a quote is not closed"},
		{`cheese"`, "\xc3\xd4\xb9\xac\"", "is not TOML: the file must be saved as UTF-8"},
		{`rock = "X"`, `rock = 1`, "line 5: rock: expected text in quotes"},
		{`rock = "X"`, `rock = "XX"`, "line 5: rock: expected one visible character"},
		{`rock = "X"`, "rock = \"X\"\nrock = '#'", `line 6: "rock = '#'" is not TOML: key rock is already defined`},
		{`exit = "C"`, `exit = "M"`, `line 7: exit: "M" is already the letter for start`},
		{`exit = "C"`, ``, "line 9: input: nothing says where the exit is"},
		{`rows = [1, 40]`, `rows = 40`, "line 2: rows: expected [least, most]"},
		{`rows = [1, 40]`, `rows = [40, 1]`, "line 2: rows: the least, 40, is above the most, 1"},
		{`rows = [1, 40]`, `rows = [1, 1000]`, "line 2: rows: a side must be from 1 to 256"},
		{`[1, 40]`, `[1, 1]`, "line 3: columns: no maze can meet the rules"},
		{`{columns}`, `{cols}`, "line 9: input: {cols} makes no sense here"},
		{`{columns}`, `{columns`, "line 9: input: a { has no partner"},
		{` {columns}`, `{columns}`, "line 9: input: nothing parts {columns}"},
		{` {columns}`, ``, "line 9: input: {columns} must come before {grid}"},
		{`{grid}`, `  {grid}`, "line 9: input: it must have {grid} once"},
		{`{moves}`, `some`, "line 13: escaped: it must give the length"},
		{`no cheese`, `{moves}`, "line 14: trapped: {moves} makes no sense"},
		{last, ``, "trapped: this key is missing"},
		{`"count"`, `"many"`, "line 8: cases: expected"},
		{`"count"`, `"terminator"`, "line 8: cases: it needs the last line"},
		{`"count"`, "\"terminator\"\nterminator = \"1 2\"", "line 9: terminator: \"1 2\" could also be the first line of a case"},
		{`"count"`, "\"one\"\nmax_cases = 3", "line 9: max_cases: it needs cases"},
		{last, last + "\ncorners = true\nborder = true", "line 16: border: no maze can meet the rules"},
		{`rows = [1, 40]`, "rows = [1, 2]\nborder = true", "line 3: border: no maze can meet the rules"},
		{`rows = [1, 40]`, "rows = [41, 50]\nsquare = true", "line 3: square: no maze can have equal sides"},
		{last, last + "\nsame_cell = true", "line 15: same_cell: the start cannot be the exit"},
		{last, last + "\nborder = \"yes\"", "line 15: border: expected true or false"},
		{last, last + "\nblank_line = [1]", "line 15: blank_line: expected true"},
		{last, last + "\nseparator = \". \"", "line 15: separator: it has \".\""},
		{last, last + "\ntime_limit = \"soon\"", "line 15: time_limit: expected a time"},
		{last, last + "\nmemory_limit = 1", "line 15: memory_limit: expected a size"},
		{last, last + "\nsample = \"1\\n1 2\\nM.\"", "line 15: sample: in its line 2, case 1: there is no exit C"},
		{`Find the`, `\u001b[2J`, "line 1: name: \"\\x1b[2J cheese\" has a control character"},
	} {
		if _, err := edited(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q for %q: got %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestFaultsInAFileOfCasesNameTheLineAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"boj2178", "", "line 1, case 1: the file is empty"},
		{"boj2178", "2 x\n", `line 1, case 1: expected a number for {columns}, found "x"`},
		{"boj2178", "1 2\n11\n", "line 1, case 1: the number of rows is 1, but must be from 2 to 100"},
		{"boj2178", "2 2\n11\n", "line 2, case 1: the file is cut short"},
		{"boj2178", "2 2\n11\n111\n", `line 3, case 1: row 2, "111", has 3 cells`},
		{"boj2178", "2 2\n11\n.1\n", `line 3, case 1: unknown cell "."`},
		{"boj2178", "2 2\n10\n01\n", "line 1, case 1: no route leads to the exit"},
		{"boj2178", "2 2\n01\n11\n", "the start is on rock"},
		{"boj2178", "2 2\n11\n11\n2 2\n11\n11\n", "line 4, case 2: the file goes on"},
		{"openjudge2753", "1 1\n#\n", "the start is on rock"},
		{"abc007c", "3 4\n2 2\n2 3\n####\n#...\n####\n", "the edge must be rock"},
		{"abc007c", "3 4\n2 2\n2 2\n####\n#..#\n####\n", "the start is the exit"},
		{"abc007c", "3 4\n0 2\n2 3\n####\n#..#\n####\n", "{start.row} is 0, but must be from 1 to 3"},
		{"openjudge7218", "11\n", "line 1: the number of cases is 11, but must be from 1 to 10"},
		{"openjudge7218", "2 2\nS.\n.E\n", "line 1: expected the number of cases"},
		{"openjudge7218", "2\n2 2\nS.\n.E\n", "line 4, case 2: the file is cut short"},
		{"openjudge7218", "1\n2 2\nSS\n.E\n", "line 3, case 1: there is a second S"},
		{"poj2225", "START 1\nO\n0 0 0\n0 0 0\n", `line 4, case 1: expected "END", found the end of the file`},
	} {
		_, _, err := Builtin(c[0]).Read(strings.NewReader(c[1]))
		if _, ok := errors.AsType[*ReadError](err); !ok || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s, %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestAFileAsSavedIsReadButIsNotExact(t *testing.T) {
	p := Builtin("acwing844")
	for text, cause := range map[string]string{
		"1 2\r\n0 0\r\n": "line 1: the line has a carriage return", "\ufeff1 2\n0 0\n": "line 1: the file starts with a byte order mark",
		"1 2\n0 0": "line 2: the last line has no newline", "1 2\n0 0\n\n": "line 3: the file goes on",
		"1 2\n00\n": `line 2: expected "0 0", found "00"`, " 1\t2 \n\n0\u00a00 \n": "line 1: expected",
		"1 2\r0 0\r": "line 1: the line has a carriage return", "\xff\xfe1\x00 \x002\x00\n\x000\x00 \x000\x00": "byte order mark",
	} {
		mazes, _, err := p.Read(strings.NewReader(text))
		if exact, _ := p.Write(mazes); err != nil || string(exact) != "1 2\n0 0\n" {
			t.Errorf("%q was read as %q, %v", text, exact, err)
		}
		if _, err := p.ReadExact(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestClaimsOverlookTheWordingButNotTheMeaning(t *testing.T) {
	const trapped = dungeon.Trapped
	for _, c := range []struct {
		problem, output string
		want            []dungeon.Answer
	}{
		{"dungeon", "escaped in 3 minutes\n1 2\nTRAPPED Escaped in -1 minute(s).Escaped in 1,077", []dungeon.Answer{3, trapped, Nonsense, 1077}},
		{"cheese", "case 12: 34 step\nCase 13: No cheese!Case 14: 5 steps\nnode 3 4\n", []dungeon.Answer{34, trapped, 5}},
		{"boj2178", "1 2\n[3, 4]\nq: 7\n15\r\n 0 \n-1\n", []dungeon.Answer{14, Nonsense, Nonsense}},
		{"openjudge7218", "5\nOop\n1\n", []dungeon.Answer{5, trapped, 1}},
		{"swea5105", "#1 5\n#2 0\n#13 10\n4 7\n12\n#5 -1\n#6 -2\n", []dungeon.Answer{6, trapped, 11, 8, 0, Nonsense}},
		{"poj2225", "3 4\nno route\n10 12\n", []dungeon.Answer{4, trapped, 12}},
	} {
		if got := named(t, c.problem).Claims([]byte(c.output)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %d, want %d", c.problem, got, c.want)
		}
	}
	p, _ := edited("Case {case}: {moves} steps", "{moves}", "Case {case}: no cheese", "-1")
	if got := p.Claims([]byte("1\n-1\n-11\n")); !slices.Equal(got, []dungeon.Answer{1, trapped, Nonsense}) {
		t.Errorf("with -1 for no route: got %d", got)
	}
}

func TestWriteRefusesIllegalMazesAndSplitsLongFiles(t *testing.T) {
	p := Builtin("boj2178")
	for _, mazes := range [][]Maze{nil, Default().Sample[:1], {SingleCell()}} {
		if text, err := p.Write(mazes); !errors.Is(err, ErrIllegal) || text != nil {
			t.Errorf("got %q, %v", text, err)
		}
	}
	text, err := p.Write(Mazes(p.Smallest(), p.Smallest()))
	if files := bytes.Split(text, []byte{FileSeparator}); err != nil || fmt.Sprintf("%q", files) != `["2 2\n11\n01\n" "2 2\n11\n01\n"]` {
		t.Errorf("got %q, %v", files, err)
	}
}

func TestAdviceIsRewordedButNotItsArguments(t *testing.T) {
	const format = `in a dungeon of %s, S is 2 minutes from E across '#', and it prints "Trapped!"`
	for name, want := range map[string]string{
		"dungeon":  `in a dungeon of S dungeon, S is 2 minutes from E across '#', and it prints "Trapped!"`,
		"cheese":   `in a maze of S dungeon, M is 2 moves from C across 'X', and it prints "Case k: no cheese"`,
		"swea5105": `in a maze of S dungeon, the start is 2 moves from the exit across '1', and it prints "#k 0"`,
	} {
		if got := named(t, name).Sprintf(format, "S dungeon"); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestTheManualHasEveryKeyAndProblemAndAnExampleThatIsRead(t *testing.T) {
	text, err := os.ReadFile("../../docs/problems.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := strings.ReplaceAll(string(text), "\r\n", "\n")
	for _, name := range slices.Concat(knownKeys, Names()) {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("%s is missing", name)
		}
	}
	if !strings.Contains(manual, "```toml\n"+cheese+"```") {
		t.Error("the example is not the one that is tested")
	}
}

func TestASourceHasAProblemsWordsOnlyIfItHasSomeOfEachLine(t *testing.T) {
	for _, c := range []struct {
		problem, source string
		want            bool
	}{
		{"dungeon", `puts("Traped"); printf("escaped in %d")`, true},
		{"dungeon", `int escape; printf("%d")`, false},
		{"openjudge7218", `print("oop!")`, true},
		{"boj2178", `print(cells)`, false},
	} {
		if got := Builtin(c.problem).HasWordsIn(c.source); got != c.want {
			t.Errorf("%s in %q: got %v", c.problem, c.source, got)
		}
	}
}

// Whatever is accepted must be usable: a problem has a legal maze, and what it reads it can write and read again.
func FuzzProblemFiles(f *testing.F) {
	for _, name := range Names() {
		p := Builtin(name)
		input, _ := p.Write(append(Mazes(p.Smallest()), p.Sample...)[:1])
		f.Add(p.Source, string(input))
	}
	f.Fuzz(func(t *testing.T, source, input string) {
		p, err := Parse("fuzzed.toml", []byte(source))
		if err != nil || p.Least.Cells() > 10_000 {
			return
		}
		mazes, _, err := p.Read(strings.NewReader(input))
		if err != nil || len(mazes) == 0 {
			mazes = Mazes(p.Smallest())
		}
		text, err := p.Write(mazes)
		if err != nil {
			t.Fatal(err)
		}
		again, err := p.ReadExact(bytes.NewReader(text))
		if output := answers(p, mazes); err != nil || answers(p, again) != output || len(p.Claims([]byte(output))) != len(mazes) {
			t.Fatalf("%v, for %q with the answers %q", err, text, output)
		}
	})
}
