//go:build unix && !linux

package proc

import (
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// sampleInterval is the time between two looks at a running program. It is
// long, because without /proc or cgo each look runs ps.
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

func (*system) newFamily(root int, _ Limits) *family { return &family{group: root} }

// family is a program's process group. With no subreaper, a process that
// leaves the group is out of reach.
type family struct {
	group   int
	lastCPU time.Duration
}

func (f *family) sample() usage {
	// If ps fails, the run is measured when it ends, or is stopped as stuck.
	table, _ := exec.Command("/bin/ps", psArgs...).Output()
	u := groupUsage(string(table), f.group)
	u.asleep = u.asleep && u.cpu == f.lastCPU
	f.lastCPU = u.cpu
	return u
}

// kill signals the group even when no child remains, as orphans go to init.
func (f *family) kill(childRemains bool) {
	// Errors mean that all have died by themselves.
	_ = unix.Kill(-f.group, unix.SIGKILL)
	if childRemains {
		_ = unix.Kill(f.group, unix.SIGKILL)
	}
}
