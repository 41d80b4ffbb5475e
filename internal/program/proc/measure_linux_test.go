package proc

import (
	"bytes"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestASmallProgramIsSmallUnderALargeParent(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 256*mebibyte)
	pool := newPool(t, 1)
	// Nor may the supervisor grow with what passes through it.
	run(t, pool, Spec{Args: []string{"cat"}, Stdin: ballast[:48*mebibyte]})
	peak := run(t, pool, Spec{Args: []string{"true"}}).PeakMemory

	most := int64(16 * mebibyte)
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		most = 40 * mebibyte
	}
	if peak <= 0 || peak > most {
		t.Errorf("true peaked at %d KiB", peak>>10)
	}
	runtime.KeepAlive(ballast)
}

func TestPeakMemoryIncludesChildren(t *testing.T) {
	peak := run(t, newPool(t, 1), Spec{Args: guest("parent-of", "touch-memory", "48")}).PeakMemory
	if peak < 48*mebibyte {
		t.Errorf("peaked at %d KiB", peak>>10)
	}
}

func TestWhatAProgramStartsWith(t *testing.T) {
	pool := newPool(t, 1)
	for script, want := range map[string]string{
		"ulimit -s": "65536",
		"ulimit -c": "0",
		"test -f /dev/stdin && cat /dev/stdin /dev/stdin": "inin",
		"echo a >/dev/stdout; echo b >/dev/stdout":        "a\nb",
		`test "$TMPDIR" -ef . && echo scratch`:            "scratch",
	} {
		result := run(t, pool, Spec{Args: []string{"sh", "-c", script}, Stdin: []byte("in"), Stack: 64 * mebibyte, Confine: true})
		if got := strings.TrimSpace(string(result.Stdout)); got != want {
			t.Errorf("%s: got %q, want %q; stderr %q", script, got, want, result.Stderr)
		}
	}
}

func TestSignalIsNamed(t *testing.T) {
	result := run(t, newPool(t, 1), Spec{Args: []string{"sh", "-c", "kill -SEGV $$"}})
	if result.Signal != "SIGSEGV" || result.ExitCode != -1 || result.Exceeded != None {
		t.Errorf("got %+v", result)
	}
}

func TestAHugeScratchFileExceedsOutput(t *testing.T) {
	result := run(t, newPool(t, 1), Spec{
		Args:   []string{"dd", "if=/dev/zero", "of=sparse", "bs=1024", "count=1", "seek=100000"},
		Limits: Limits{Output: mebibyte},
	})
	if result.Exceeded != Output {
		t.Errorf("got %+v", result)
	}
}

func TestAProcessThatWantsACoreIsNotAsleep(t *testing.T) {
	spinner := guestCommand("spin")
	check(spinner.Start())
	defer func() {
		check(spinner.Process.Kill())
		_ = spinner.Wait()
	}()
	eventually(t, "a spinning thread is seen", func() bool { return hasBusyThread(spinner.Process.Pid) })
	if found := new(treeScanner).descendants(); !slices.Contains(found, spinner.Process.Pid) || slices.Contains(found, os.Getppid()) {
		t.Errorf("the descendants are %v, and the child is %d", found, spinner.Process.Pid)
	}
}

func TestParseStatSurvivesAnOddName(t *testing.T) {
	got, ok := parseStat([]byte("7 (a) Z 1 (b) S 42 7 7 0 -1 0 0 0 0 0 1 2 3 4 20 0 1 0 5 999 10 0\n"))
	want := processStat{state: 'S', parent: 42, cpu: 100 * time.Millisecond, resident: 10 * int64(os.Getpagesize())}
	if !ok || got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, ok := parseStat(nil); ok {
		t.Error("parsed the stat of a process that has gone")
	}
}

// BenchmarkRun reports what supervision costs beyond the child's own CPU time.
func BenchmarkRun(b *testing.B) {
	pool := newPool(b, 1)
	spec := Spec{Args: []string{"/bin/true"}, Stdin: []byte("1 1 2\nSE\n\n0 0 0\n"), Confine: true, Limits: Limits{CPU: time.Second}}
	floor := run(b, pool, spec).PeakMemory
	ours := func() time.Duration { return ownCPU(os.Getpid()) + ownCPU(pool.idle[0].cmd.Process.Pid) }
	before, children := ours(), time.Duration(0)
	for b.Loop() {
		result := run(b, pool, spec)
		children, floor = children+result.CPU, max(floor, result.PeakMemory)
	}
	b.ReportMetric(float64((ours()-before).Microseconds())/float64(b.N), "own-µs/op")
	b.ReportMetric(float64(children.Microseconds())/float64(b.N), "child-µs/op")
	b.ReportMetric(float64(floor>>10), "peak-KiB")
}

// ownCPU returns a process's CPU time without its children's.
func ownCPU(pid int) time.Duration {
	var now unix.Timespec
	check(unix.ClockGettime(int32(^pid<<3|2), &now)) // as clock_getcpuclockid(3) makes the id
	return time.Duration(now.Nano())
}
