package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/score"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// solution saves a source. Its longest run takes millis.
func solution(t *testing.T, name, text string, onPlan verdict.Verdict, millis int64, onTests ...verdict.Verdict) *score.Solution {
	s := &score.Solution{Name: name, Path: filepath.Join(t.TempDir(), name), Record: &result.Record{Verdict: onPlan}}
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
			"submissions/accepted/bfs.cpp": "main", "submissions/accepted/BFS_2.cpp": "one\n// caf?\n", "submissions/accepted/my-way.cpp": "two\n",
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

func TestTheDefaultLimitLeavesRoomForRightSolutions(t *testing.T) {
	p := newPackage("kattis-legacy", "dungeon", new(string))
	p.Solutions = []*score.Solution{solution(t, "slow.py", "slow", verdict.AC, 1200, verdict.AC)}
	requireTexts(t, arranged(t, p), map[string]string{"domjudge-problem.ini": "timelimit=3\n", "submissions/accepted/slow.py": "slow"})
}
