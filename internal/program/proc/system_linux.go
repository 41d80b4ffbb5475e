package proc

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// sampleInterval is the time between two samples of a running program.
const sampleInterval = 10 * time.Millisecond

// ownExecutable works even after the binary was replaced or deleted.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// createSharedFile returns a file and a path by which another process opens
// it. The file is in memory, which spares each run the file system's journal.
func createSharedFile(folder, name string) (*os.File, string, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err != nil {
		return createFileIn(folder, name)
	}
	return os.NewFile(uintptr(fd), name), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd), nil
}

// enlargePipe returns the pipe's capacity. It asks for less than the most,
// because one user's pipes share a budget of 64 MB.
func enlargePipe(fd int) int {
	if size, err := unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 256<<10); err == nil {
		return size
	}
	return 8 << 10
}

// system is the part of a launcher that only Linux has.
type system struct {
	scratch  string
	confined chan func() // work for the confined thread; nil until it is needed
	scanner  treeScanner
	trimmer  *trimmer
}

func (s *system) setUp(scratch string) error {
	s.scratch, s.trimmer = scratch, newTrimmer()
	// Should memory run out between two samples, the kernel's victim is to be
	// the child, which inherits this, and not the user's editor.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("800"), 0)
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// spawn starts a program. Both threads that it may start from last as long as
// the supervisor, so Pdeathsig fires only if the supervisor is killed.
func (s *system) spawn(req request, attr *syscall.ProcAttr) (pid, exitFD int, err error) {
	s.trimmer.beforeRun()
	exitFD = -1
	attr.Sys = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, PidFD: &exitFD}
	forkExec := func() { pid, err = syscall.ForkExec(req.Path, req.Args, attr) }
	if !req.Confine || landlockVersion() == 0 {
		forkExec()
		return pid, exitFD, err
	}
	if s.confined == nil {
		if err := s.startConfinedThread(); err != nil {
			return 0, -1, fmt.Errorf("confining with Landlock and seccomp: %w", err)
		}
	}
	done := make(chan struct{})
	s.confined <- func() {
		forkExec()
		close(done)
	}
	<-done
	return pid, exitFD, err
}

// startConfinedThread gives one thread over to Landlock. Its children inherit
// the restriction, while the other threads stay free to clean up and to start
// compilers.
func (s *system) startConfinedThread() error {
	work, ready := make(chan func()), make(chan error)
	go func() {
		runtime.LockOSThread()
		err := confineThread(s.scratch)
		ready <- err
		if err != nil {
			return
		}
		for job := range work {
			job()
		}
	}()
	if err := <-ready; err != nil {
		return err
	}
	s.confined = work
	// Landlock would let a child trace the thread that shares its restriction.
	return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}

func (s *system) newProcessTree(root int, limits Limits) *processTree {
	return &processTree{root: root, members: []int{root}, memoryLimit: limits.Memory, scanner: &s.scanner}
}
