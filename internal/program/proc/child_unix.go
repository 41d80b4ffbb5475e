//go:build unix

package proc

import (
	"cmp"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// detachedFromTerminal keeps Ctrl-C, and signals to the main process's group,
// away from a supervisor, which must stay to clean up.
func detachedFromTerminal() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// launcher starts the children of a supervisor.
type launcher struct {
	system       system
	defaultStack int64
	buffer       []byte
}

func (l *launcher) setUp(scratch string) error {
	var stack unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_STACK, &stack); err != nil {
		return err
	}
	l.defaultStack = int64(min(stack.Cur, unix.RLIM_INFINITY>>1))
	l.buffer = make([]byte, 64<<10)
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) // lowering a limit cannot fail
	return l.system.setUp(scratch)
}

// scratchFileRoom is how far any file of a run may outgrow the output limit.
const scratchFileRoom = 64 << 20

// inheritLimits sets the limits that the next child is born with. There is
// none on address space or data: runtimes and sanitizers reserve terabytes
// that they never touch.
func (l *launcher) inheritLimits(req request) {
	stack, fileSize := l.defaultStack, int64(0)
	if req.Stack > 0 {
		stack = req.Stack &^ (64<<10 - 1) // macOS wants whole pages
	}
	if req.Limits.Output > 0 {
		fileSize = req.Limits.Output + scratchFileRoom
	}
	setSoftLimit(unix.RLIMIT_STACK, stack)
	setSoftLimit(unix.RLIMIT_FSIZE, fileSize)
}

// setSoftLimit comes as near to value as the system allows; 0 asks for the most.
func setSoftLimit(resource int, value int64) {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return
	}
	limit.Cur = lowerOf(limit.Max, value)
	_ = unix.Setrlimit(resource, &limit) // the old limit is the nearest then
}

// lowerOf is generic because systems differ in the type of a limit.
func lowerOf[T int64 | uint64](hard T, value int64) T {
	if value <= 0 {
		return hard
	}
	return min(hard, T(value))
}

func (l *launcher) start(req request, stdin *os.File, stdout, stderr io.Writer) (*child, error) {
	c := &child{exitFD: -1}
	files := []uintptr{stdin.Fd()}
	for _, sink := range []io.Writer{stdout, stderr} {
		s, writeFD, err := newStream(sink, l.buffer)
		if err != nil {
			c.closeFiles()
			return nil, err
		}
		defer closeFD(writeFD)
		c.streams = append(c.streams, s)
		files = append(files, uintptr(writeFD))
	}
	l.inheritLimits(req)
	attr := &syscall.ProcAttr{Dir: req.Dir, Env: req.Env, Files: files}
	var err error
	for attempt := range 50 {
		// A program that was only just written stays busy for as long as any
		// half-started process holds a copy of the descriptor that wrote it.
		time.Sleep(time.Duration(attempt) * time.Millisecond)
		if c.pid, c.exitFD, err = l.system.spawn(req, attr); !errors.Is(err, unix.ETXTBSY) {
			break
		}
	}
	if err != nil {
		c.closeFiles()
		return nil, err
	}
	c.tree = l.system.newProcessTree(c.pid, req.Limits)
	return c, nil
}

// child is a running program, the leader of its own process group.
type child struct {
	pid     int
	exitFD  int // readable once the program has exited; -1 if the system has no such thing
	streams []*stream
	tree    *processTree

	exited bool
	reaped Result // totals over the processes that were waited for
}

// wait returns within about timeout, and reports whether the program exited.
func (c *child) wait(timeout time.Duration) (bool, error) {
	if c.exitFD < 0 {
		timeout = min(timeout, time.Millisecond)
	}
	// No request comes during a run, so an event there is the pipe closing.
	events := [4]unix.PollFd{{Fd: 0, Events: unix.POLLIN}, {Fd: int32(c.exitFD), Events: unix.POLLIN}}
	for i, s := range c.streams {
		events[2+i] = s.pollFD()
	}
	milliseconds := max(0, (timeout+time.Millisecond-1)/time.Millisecond)
	if _, err := unix.Poll(events[:], int(milliseconds)); err != nil && !errors.Is(err, unix.EINTR) {
		return false, err
	}
	if events[0].Revents != 0 {
		return false, errStopping
	}
	if c.reap(); c.exited {
		return true, nil
	}
	for _, s := range c.streams {
		s.drain()
	}
	return false, nil
}

// reap collects the dead, adopted orphans included, and reports whether any
// child process remains.
func (c *child) reap() bool {
	for {
		var status unix.WaitStatus
		var used unix.Rusage
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG, &used) // it never waits, so no signal interrupts it
		if pid <= 0 {
			return err == nil
		}
		peak := int64(used.Maxrss) //nolint:unconvert // 32 bits on some systems
		if runtime.GOOS != "darwin" {
			peak <<= 10
		}
		c.reaped.CPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		c.reaped.PeakMemory = max(c.reaped.PeakMemory, peak)
		if pid == c.pid {
			c.exited, c.reaped.ExitCode = true, status.ExitStatus()
			if status.Signaled() {
				c.reaped.Signal = cmp.Or(unix.SignalName(status.Signal()), status.Signal().String())
			}
		}
	}
}

func (c *child) sample() usage {
	u := c.tree.sample()
	u.cpu += c.reaped.CPU
	return u
}

// finish kills the program's whole process tree and returns the totals.
func (c *child) finish() Result {
	// The deadline is for processes that cannot be killed: set-uid, or stuck in a driver.
	deadline := time.Now().Add(10 * time.Second)
	for pause := 100 * time.Microsecond; ; pause = min(2*pause, 20*time.Millisecond) {
		remaining := c.reap()
		c.tree.kill(remaining)
		if !remaining || time.Now().After(deadline) {
			break
		}
		time.Sleep(pause)
	}
	for _, s := range c.streams {
		s.drain()
	}
	c.closeFiles()
	return c.reaped
}

func (c *child) closeFiles() {
	closeFD(c.exitFD)
	for _, s := range c.streams {
		closeFD(s.fd)
	}
}

func closeFD(fd int) {
	if fd >= 0 {
		_ = unix.Close(fd)
	}
}
