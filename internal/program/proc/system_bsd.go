//go:build unix && !linux

package proc

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// sampleInterval is the time between two samples of a running program. It is
// long, because without /proc or cgo each sample runs ps.
const sampleInterval = 100 * time.Millisecond

// enlargePipe returns the pipe's capacity, which cannot be changed here.
func enlargePipe(int) int { return 16 << 10 }

// system is the part of a launcher that differs from Linux's.
type system struct{}

func (*system) setUp(string) error { return nil }

func (*system) spawn(req request, attr *syscall.ProcAttr) (pid, exitFD int, err error) {
	attr.Sys = &syscall.SysProcAttr{Setpgid: true}
	pid, err = syscall.ForkExec(req.Path, req.Args, attr)
	return pid, -1, err
}

func (*system) newProcessTree(root int, _ Limits) *processTree { return &processTree{group: root} }

// processTree is a program's process group. With no subreaper, a process that
// leaves the group is out of reach.
type processTree struct {
	group   int
	lastCPU time.Duration
}

func (t *processTree) sample() usage {
	// If ps fails, the run is measured when it ends, or is stopped as stuck.
	table, _ := exec.Command("/bin/ps", psArgs...).Output()
	u := groupUsage(string(table), t.group)
	u.asleep = u.asleep && u.cpu == t.lastCPU
	t.lastCPU = u.cpu
	return u
}

// kill signals the group even when no child remains, as orphans go to init.
func (t *processTree) kill(childRemains bool) {
	// Errors mean that all have died by themselves.
	_ = unix.Kill(-t.group, unix.SIGKILL)
	if childRemains {
		_ = unix.Kill(t.group, unix.SIGKILL)
	}
}

var psArgs = []string{"-A", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state="}

// groupUsage adds up one process group's rows in the output of ps.
func groupUsage(table string, group int) usage {
	var u usage
	found, busy := false, false
	for row := range strings.Lines(table) {
		fields := strings.Fields(row)
		if len(fields) != 4 || fields[0] != strconv.Itoa(group) {
			continue
		}
		kibibytes, _ := strconv.ParseInt(fields[1], 10, 64) // a zombie may show a dash
		u.memory += kibibytes << 10
		u.cpu += parseClock(fields[2])
		found, busy = true, busy || strings.ContainsAny(fields[3][:1], "RUD")
	}
	u.asleep = found && !busy
	return u
}

// parseClock reads [hours:]minutes:seconds.hundredths, with a comma in some locales.
func parseClock(text string) time.Duration {
	var seconds float64
	for part := range strings.SplitSeq(strings.ReplaceAll(text, ",", "."), ":") {
		n, _ := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + n
	}
	return time.Duration(seconds * float64(time.Second))
}
