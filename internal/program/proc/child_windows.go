package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// sampleInterval is the time between two samples of a running program.
const sampleInterval = 15 * time.Millisecond

// detachedFromTerminal gives a supervisor a hidden console of its own, which
// Ctrl-C does not reach and its children share.
func detachedFromTerminal() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// launcher starts the children of a supervisor.
type launcher struct{}

// setUp stops a crashing child, which inherits the mode, from opening a dialog.
func (*launcher) setUp(string) error {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX)
	return nil
}

func (*launcher) start(req request, stdin *os.File, stdout, stderr io.Writer) (*child, error) {
	j, err := newJob()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{
		Path: req.Path, Args: req.Args, Env: req.Env, Dir: req.Dir,
		Stdin: stdin, Stdout: stdout, Stderr: stderr,
		// Suspended, it cannot start a process before it is in the job.
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED},
		WaitDelay:   5 * time.Second,
	}
	if err := cmd.Start(); err != nil {
		j.close()
		return nil, err
	}
	c := &child{cmd: cmd, job: j, sleep: newSleepDetector()}
	if c.process, err = windows.OpenProcess(processAccess, false, uint32(cmd.Process.Pid)); err == nil {
		c.mainThread = firstThread(c.process)
		err = j.adoptAndResume(c.process)
	}
	if err != nil {
		err = errors.Join(err, cmd.Process.Kill())
		c.finish()
		return nil, err
	}
	return c, nil
}

const processAccess = windows.SYNCHRONIZE | windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE |
	windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ

// child is a running program in a job object of its own.
type child struct {
	cmd        *exec.Cmd
	process    windows.Handle
	mainThread windows.Handle
	job        job
	sleep      *sleepDetector
}

// wait returns within about timeout, and reports whether the program exited.
func (c *child) wait(timeout time.Duration) (bool, error) {
	event, err := windows.WaitForSingleObject(c.process, uint32(max(timeout.Milliseconds(), 1)))
	if err != nil {
		return false, err
	}
	if disconnected(windows.Stdin) {
		return false, errStopping
	}
	return event == windows.WAIT_OBJECT_0, nil
}

func (c *child) sample() usage {
	cpu, _ := c.job.accounts()
	// On Windows the job's time includes the main thread's. Wine keeps none for a job,
	// so without this an endless loop would pass for a program that waits for a core.
	cpu = max(cpu, threadTime(c.mainThread))
	return usage{cpu: cpu, memory: c.job.workingSet(), asleep: c.sleep.asleep(cpu)}
}

// crashSignals gives Windows's exceptions the names that they have elsewhere.
var crashSignals = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "SIGSEGV",
	windows.STATUS_STACK_OVERFLOW:         "SIGSEGV",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "SIGFPE",
	windows.STATUS_INTEGER_OVERFLOW:       "SIGFPE",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "SIGILL",
	windows.STATUS_HEAP_CORRUPTION:        "SIGABRT",
	windows.STATUS_STACK_BUFFER_OVERRUN:   "SIGABRT",
}

// finish kills the program's whole job and returns the totals.
func (c *child) finish() Result {
	c.job.terminate()
	_ = c.cmd.Wait() // the exit status is read below
	result := Result{ExitCode: c.cmd.ProcessState.ExitCode(), PeakMemory: int64(memoryOf(c.process).peakWorkingSet)}
	result.CPU, _ = c.job.accounts()
	if signal, crashed := crashSignals[windows.NTStatus(result.ExitCode)]; crashed {
		result.ExitCode, result.Signal = -1, signal
	}
	_ = windows.CloseHandle(c.mainThread)
	_ = windows.CloseHandle(c.process)
	c.job.close()
	return result
}

// sleepDetector tells sleep from starvation without thread states: a program
// that gains no CPU time while a core stands idle is not waiting for one.
type sleepDetector struct{ cpu, idle time.Duration }

func newSleepDetector() *sleepDetector { return &sleepDetector{idle: systemIdleTime()} }

func (d *sleepDetector) asleep(cpu time.Duration) bool {
	before := *d
	d.cpu, d.idle = cpu, systemIdleTime()
	return d.cpu == before.cpu && d.idle > before.idle
}
