package lang

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

func TestWhatAJudgeRefusesInJava(t *testing.T) {
	for _, c := range []struct{ judge, started, public, want string }{
		{"boj", "Main", "Main", ""},
		{"acwing", "a.Dungeon", "Dungeon", ""},
		{"boj", "Dungeon", "Dungeon", ": rename the class `Dungeon` to `Main`}"},
		{"luogu", "week3.bfs.Main", "Main", ": remove the line `package week3.bfs;`}"},
		{"boj", "Main", "Cell", ": take `public` off the class `Cell`}"},
		{"boj", "Outer$Main", "Outer", "to a top-level class `Main`}"},
	} {
		notes := rulesOfJudges[c.judge].refusesJava(c.started, c.public)
		if (notes == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(notes), c.want) {
			t.Errorf("%v: %v", c, notes)
		}
	}
}

func TestARefusedSourceStillRuns(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ judge, file, source, want string }{
		{"poj", "a.py", `print("twice 42")`, Refused},
		{"boj", "a.py", `print("twice 42")`, ""},
		{"boj", "a.java", `class Run { public static void main(String[] a) { System.out.println("twice 42"); } }`, Refused},
	} {
		t.Run(c.judge+" "+c.file, func(t *testing.T) {
			skipSlowCompiler(t, c.file)
			p := build(t, write(t, c.file, c.source), Options{Judge: c.judge})
			if wantOutput(t, p, input, answer); noteIDs(p) != c.want {
				t.Errorf("notes %v", p.Notes)
			}
		})
	}
}

func TestBaekjoonsMemoryForJava(t *testing.T) {
	got := newProgram("", jvm, Options{Judge: "boj"}).Allow(proc.Limits{CPU: time.Second, Memory: 128 * mebibyte})
	if got.CPU != 3*time.Second || got.Memory != 272*mebibyte {
		t.Errorf("got %+v", got)
	}
}
