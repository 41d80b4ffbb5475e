package lang

import (
	"slices"
	"testing"
)

func TestNamedFiles(t *testing.T) {
	for _, tc := range []struct {
		name, file, source string
		in, out, want      string
	}{
		{"input", "a.c", inC(`freopen("532.in", "r", stdin);`), "532.in", "", "twice 10\n"},
		{"output", "a.c", inC(`freopen("out.txt", "a", stdout);`), "", "out.txt", "twice 10\n"},
		{"both, in folders", "a.c", inC(`freopen("res/out", "w", stdout); freopen("../in.txt", "r", stdin);`),
			"../in.txt", "res/out", "twice 10\n"},
		{"only if it exists", "a.c", inC(`if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin);`), "", "", "twice 10\n"},
		{"a log is not the output", "a.c", inC(`fputs("log", fopen("log.txt", "w")); getchar();`), "", "", "twice 0\n"},
		{"a computed name", "a.c", "#define TASK \"maze\"\n" + inC(`freopen(TASK ".in", "r", stdin); freopen(TASK ".out", "w", stdout);`),
			"maze.in", "maze.out", "twice 10\n"},
		{"the same wrong answer with and without the file", "a.c",
			inC(`if (n) fopen("local.txt", "r"); freopen("maze.in", "r", stdin); scanf("%d", &n); if (n != 5) return !puts("no"); `),
			"maze.in", "", "twice 10\n"},
		{"no answer to the sample", "a.py", "n = int(input())\nout = open('out.txt', 'w')\nif n == 5: print('twice 10', file=out)", "", "out.txt", "twice 10\n"},
		{"a wrong solution with an optional file", "a.py", "import os\nprint(open('in.txt' if os.path.exists('in.txt') else 0).read(), end='')", "", "", "5\n"},
		{"a wrong solution", "a.py", "import sys\nsys.stdin = open('input.txt')\nprint('twice', input())", "input.txt", "", "twice 5\n"},
		{"a wrong solution with dead code", "a.py", "if False: open('input.txt')\nprint('twice', input())", "", "", "twice 5\n"},
		{"beside the script", "a.js", `console.log("twice", 2 * require("fs").readFileSync(__dirname + "/input.txt"))`,
			"input.txt", "", "twice 10\n"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			p := build(t, write(t, tc.file, tc.source), probing)
			if in, out := p.NamedFiles(); in != tc.in || out != tc.out || (noteIDs(p) == "named-file") != (tc.in+tc.out != "") {
				t.Errorf("tied to %+v with notes %v", p.files, p.Notes)
			}
			for range 2 { // the first run must leave nothing to the second
				wantOutput(t, p, "5\n", tc.want)
			}
		})
	}
}

func TestAFileThatCannotBeSuppliedIsNamed(t *testing.T) {
	for want, prologue := range map[string]string{"unread-input": "", "": "if (n) "} {
		p := build(t, write(t, "a.c", inC(prologue+`freopen("/no/such/in.txt", "r", stdin); n = 1;`)+"// wrong"), Options{ProbeInput: []byte(input), ProbeOutput: []byte("other")})
		if noteIDs(p) != want {
			t.Errorf("notes %v, want %q", p.Notes, want)
		}
	}
}

func TestCandidateFiles(t *testing.T) {
	for source, want := range map[string][]string{
		`freopen("a.in", "r", stdin); puts("Escaped in %d minute(s).\n"); puts("Trapped!");`: {"a.in"},
		`// freopen("a.in", "r", stdin);`:                      nil,
		`puts("a.in");`:                                        nil,
		`char q = '"'; open("data\\in.txt")`:                   {`data\in.txt`},
		`open("/dev/stdin"); open("/home/me/in.txt")`:          nil,
		`open("../../../in.txt"); open("a/../../../../x.txt")`: nil,
	} {
		got, _ := candidateFiles([]byte(source), false)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
