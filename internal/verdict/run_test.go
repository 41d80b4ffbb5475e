package verdict

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

const escaped, trapped = "Escaped in 1 minute(s).\n", "Trapped!\n"

func threeDungeons(t *testing.T) *Test {
	file, err := dungeon.Parse([]byte("1 1 2 SE  1 1 3 S#E  1 1 2 ES"))
	if err != nil {
		t.Fatal(err)
	}
	if fast, certified := NewTest(file...), NewCertifiedTest(file...); string(fast.Expected) != escaped+trapped+escaped || string(certified.Expected) != string(fast.Expected) {
		t.Fatalf("expected %q, and certified %q", fast.Expected, certified.Expected)
	}
	return NewTest(file...)
}

type canned struct {
	outcome Outcome
	err     error
}

func (c canned) Run(context.Context, []byte, float64) (Outcome, error) { return c.outcome, c.err }

func TestARulingNamesTheFirstDungeonAtFault(t *testing.T) {
	test := threeDungeons(t)
	for _, c := range []struct {
		out              string
		stopped, verdict Verdict
		index            int
	}{
		{escaped + trapped + escaped, "", AC, 0},
		{escaped + escaped + escaped, "", WA, 1},
		{escaped + trapped + escaped + trapped, "", WA, 2},
		{escaped + trapped + escaped, RE, RE, 2},
		{escaped, TLE, TLE, 1},
		{"", MLE, MLE, 0},
		{escaped + "Trapped!" + escaped, "", PE, 1},
		{escaped + "Trapped!?\n" + escaped, "", WA, 1},
		{escaped + "Trapped", "", WA, 1},
	} {
		got, err := test.Try(t.Context(), canned{outcome: Outcome{Stdout: []byte(c.out), Stopped: c.stopped}}, 1)
		if err != nil || got.Verdict != c.verdict || got.Index != c.index {
			t.Errorf("%+v: got %s at %d, %v", c, got.Verdict, got.Index, err)
		}
	}
	broken := errors.New("no such compiler")
	if got, err := test.Try(t.Context(), canned{err: broken}, 1); !errors.Is(err, broken) || got.Verdict != "" {
		t.Errorf("a run that failed to start got %q, %v", got.Verdict, err)
	}
	if got := NewTest().Judge(Outcome{Stdout: []byte(trapped)}); got.Verdict != WA || got.Index != 0 {
		t.Errorf("an answer to no dungeon got %s at %d", got.Verdict, got.Index)
	}
	if got := problem.Default().Claims([]byte("Escaped in 0 minute(s). Escaped in -2 minute(s).")); len(got) != 2 || got[0] != 0 || got[1] >= dungeon.Trapped {
		t.Errorf("0 and -2 minutes were read as %d", got)
	}
}

func TestOnlyLimitsAreCosts(t *testing.T) {
	for verdict, want := range map[Verdict]bool{AC: false, WA: false, PE: false, RE: false, CE: false, TLE: true, MLE: true, OLE: true} {
		if verdict.IsCost() != want || verdict.Name() == "" {
			t.Errorf("%s (%s): want IsCost %t", verdict, verdict.Name(), want)
		}
	}
}

func shell(t *testing.T, script string, cpu time.Duration, memory int64) *Process {
	testenv.Need(t, "sh")
	program, err := lang.Command([]string{"sh", "-c", script}, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	pool := proc.NewPool(1)
	t.Cleanup(func() { _ = pool.Close() })
	return NewProcess(program, pool, cpu, memory)
}

func TestEachWayOfEndingHasItsVerdict(t *testing.T) {
	const grow = "exec dd if=/dev/zero of=/dev/null bs=30000000 count=2"
	for _, c := range []struct {
		script  string
		cpu     time.Duration
		slack   float64
		memory  int64
		stopped Verdict
		detail  string
	}{
		{"cat", time.Minute, 0.1, 64 << 20, "", ""},
		{"exit 3", time.Minute, 1, 64 << 20, RE, "3"},
		{"yes", time.Minute, 1, 64 << 20, OLE, "more than 8 MB of output"},
		{"while :; do :; done", time.Minute, 0.0005, 64 << 20, TLE, "more than 1m0s of CPU time"},
		{"sleep 600", 10 * time.Millisecond, 1, 64 << 20, TLE, "idle"},
		{grow, time.Minute, 1, 16 << 20, MLE, "more than 16 MB of memory"},
		{grow, time.Minute, 64, 16 << 20, "", ""},
	} {
		got, err := shell(t, c.script, c.cpu, c.memory).Run(t.Context(), []byte("0 0 0\n"), c.slack)
		if err != nil || got.Stopped != c.stopped || !strings.Contains(got.Detail, c.detail) || got.Idle != (c.detail == "idle") {
			t.Errorf("%s: got %q (%s), %v; want %q", c.script, got.Stopped, got.Detail, err, c.stopped)
		}
	}
}

func TestALargeFileMayHaveLongOutput(t *testing.T) {
	got, err := shell(t, "head -c 9000000 /dev/zero", time.Minute, 64<<20).Run(t.Context(), make([]byte, 3<<20), 1)
	if err != nil || got.Stopped != "" {
		t.Errorf("got %q, %v", got.Stopped, err)
	}
}

func TestRunsOfOneDungeonAreJoinedUpToTheFirstCrash(t *testing.T) {
	for script, want := range map[string]string{
		"read size; read row; printf %s $row":               "SE\nS#E\nES",
		"read size; read row; echo $row; [ $row != 'S#E' ]": "SE\nS#E\n",
	} {
		test := TestOf(problem.Builtin("luogu"), threeDungeons(t).Dungeons...)
		if got, err := test.Try(t.Context(), shell(t, script, time.Minute, 64<<20), 1); err != nil || string(got.Stdout) != want {
			t.Errorf("%s: got %q, %v; want %q", script, got.Stdout, err, want)
		}
	}
}
