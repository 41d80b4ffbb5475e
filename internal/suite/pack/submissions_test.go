package pack

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// solution saves a source. Its longest run takes millis.
func solution(t *testing.T, name, text string, onPlan verdict.Verdict, millis int64, onTests ...verdict.Verdict) *score.Solution {
	s := &score.Solution{Name: name, Path: filepath.Join(t.TempDir(), name), Record: &result.Record{Verdict: onPlan}}
	s.Record.Language, _ = lang.Detect(name)
	if err := os.WriteFile(s.Path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, v := range onTests {
		s.Runs = append(s.Runs, score.Run{TestResult: result.TestResult{Verdict: v, CPUMillis: millis}, Untimed: v, SameWords: v == verdict.AC})
	}
	return s
}

func TestSolutionsAreFiledAsEachFormatWants(t *testing.T) {
	const ac, wa, re, pe = verdict.AC, verdict.WA, verdict.RE, verdict.PE
	spaced := solution(t, "spaced.cpp", "spaced", pe, 1, pe)
	spaced.Runs[0].SameWords = true
	const publicMain, plainMain = "class Cell {}\npublic class Main { void main(", "class Cell {}\nclass Maze {\n  class Inner {}\n  static void main("
	solutions := []*score.Solution{
		solution(t, "BFS.cpp", "\xef\xbb\xbfone\r\n// caf\xe9", ac, 1, ac), solution(t, "my way.CPP", "\xff\xfet\x00w\x00o\x00", ac, 1, ac),
		solution(t, "alice.java", publicMain, ac, 1, ac), solution(t, "김.java", plainMain, ac, 1, ac),
		solution(t, "slow.py", "slow", ac, 1200, ac), spaced, solution(t, "joined.c", "joined", pe, 1, pe),
		solution(t, "mixed.c", "mixed", wa, 1, ac, wa, re), solution(t, "large.c", "large", verdict.MLE, 1, verdict.MLE),
		solution(t, "broken.c", "", verdict.CE, 0), solution(t, "flaky.c", "", wa, 1, ac), solution(t, "a.out", "", ac, 1, ac),
	}
	for format, folders := range map[string][2]string{"kattis": {"rejected", "rejected"}, "kattis-legacy": {"wrong_answer", "run_time_error"}} {
		var notes string
		p := newPackage(format, "dungeon", &notes)
		p.Solutions, p.TimeLimit = solutions, time.Second
		requireTexts(t, arranged(t, p), map[string]string{
			"submissions/accepted/bfs_2.cpp": "main", "submissions/accepted/BFS.cpp": "one\n// caf?\n", "submissions/accepted/my-way.cpp": "two\n",
			"submissions/accepted/alice/Main.java": publicMain, "submissions/accepted/solution/Maze.java": plainMain,
			"submissions/time_limit_exceeded/slow.py": "slow", "submissions/accepted/spaced.cpp": "spaced", "submissions/wrong_answer/joined.c": "joined",
			"submissions/" + folders[0] + "/mixed.c": "mixed", "submissions/" + folders[1] + "/large.c": "large",
		})
		for _, want := range []string{"slow.py is right, but takes 1200 ms", "spaced.cpp gets PE", "broken.c: it does not", "flaky.c: it gets WA", "a.out: a package holds"} {
			if !strings.Contains(notes, want) {
				t.Errorf("%s: no note says %q in\n%s", format, want, notes)
			}
		}
	}
}

func TestTheSettersFilesKeepTheirNames(t *testing.T) {
	p := newPackage("kattis", "dungeon", new(string))
	places := map[string]string{
		"Main.java": "Main.java", "layers.py": "layers.py", "v1.2-final.cpp": "v1.2-final.cpp",
		"queue.py": "queue_solution.py", "my-way.kt": "my-way/Main.kt", "old.cjs": "old.js",
	}
	const text = "import sys, queue\npublic class Main { static void main(String[] mine) {} }"
	want := map[string]string{"submissions/accepted/Main_2/Main.java": "Trapped!", "submissions/accepted/layers_2.py": "Trapped!"}
	for name, place := range places {
		p.Solutions, want["submissions/accepted/"+place] = append(p.Solutions, solution(t, name, text, verdict.AC, 1, verdict.AC)), text
	}
	requireTexts(t, arranged(t, p), want)
}

func TestWhatAJudgeCannotStartIsLeftOut(t *testing.T) {
	const main = "class Main { public static void main(String[] mine) {} }"
	for _, c := range [][3]string{
		{"a.java", "package hw.three;\n" + main, `"package hw.three"`},
		{"a.java", "public class Cell {}\n" + main, "public class Cell"},
		{"a.java", "class Outer { static " + main + " }", "no top-level class"},
		{"a.kt", "package maze\nfun main(mine: Array<String>) {}", `"package maze"`},
		{"a.c", "void main() { int mine; }", "void main"},
		{"a.py", "mine = os.getenv('ONLINE_JUDGE')", "ONLINE_JUDGE"},
		{"a.mjs", "let mine", ".mjs"},
	} {
		var notes string
		p := newPackage("kattis", "dungeon", &notes)
		p.Solutions = []*score.Solution{solution(t, c[0], c[1], verdict.AC, 1, verdict.AC)}
		for place, text := range arranged(t, p) {
			if strings.Contains(text, c[1]) {
				t.Errorf("%q is at %s", c[1], place)
			}
		}
		if !strings.HasPrefix(notes, "left out "+c[0]) || !strings.Contains(notes, c[2]) {
			t.Errorf("%q: the notes are %q", c[1], notes)
		}
	}
}

func TestTheLimitPartsRightFromSlowOrThereIsNoPackage(t *testing.T) {
	for _, c := range []struct {
		right, slow int64
		given       time.Duration
		want        string
		harder      bool
	}{
		{right: 1200, slow: 9000, want: "timelimit=3\n"},
		{right: 600, slow: 2100, want: "timelimit=1.4\n", harder: true},
		{right: 1000, slow: 1200, want: "right.js is right and takes 1000 ms, which forces a limit of twice that at least: 2s", harder: true},
		{right: 1000, slow: 1200, given: 1100 * time.Millisecond, want: "timelimit=1.1\n", harder: true},
		{right: 100, slow: 1200, given: 2 * time.Second, want: "passes the limit of 2s", harder: true},
	} {
		p := newPackage("kattis-legacy", "dungeon", new(string))
		p.TimeLimit, p.Solutions = c.given, []*score.Solution{
			solution(t, "right.js", "right", verdict.AC, c.right, verdict.AC), solution(t, "slow.cpp", "slow", verdict.TLE, c.slow, verdict.AC),
			solution(t, "slow-and-wrong.cpp", "wrong", verdict.TLE, 1, verdict.WA),
		}
		if got := p.NeedHarderTests(); (len(got) == 1) != c.harder {
			t.Errorf("%+v: %d solutions need a harder test", c, len(got))
		}
		if strings.HasPrefix(c.want, "timelimit") {
			requireTexts(t, arranged(t, p), map[string]string{"domjudge-problem.ini": c.want, "submissions/time_limit_exceeded/slow.cpp": "slow"})
		} else if err, _ := errors.AsType[*LimitError](p.arrange()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
