package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// sampleInterval is the time between two samples at a running program.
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
	cmd     *exec.Cmd
	process windows.Handle
	job     job
	sleep   *sleepDetector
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

// These calls have no wrapper in x/sys.
var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	getProcessMemoryInfo = kernel32.NewProc("K32GetProcessMemoryInfo")
	getSystemTimes       = kernel32.NewProc("GetSystemTimes")
	peekNamedPipe        = kernel32.NewProc("PeekNamedPipe")
	ntResumeProcess      = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
)

// windowsTick is the unit of Windows's times.
const windowsTick = 100 * time.Nanosecond

// job is a job object, whose processes die with its last handle, and so with
// the supervisor.
type job struct{ handle windows.Handle }

func newJob() (job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return job{}, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	j := job{handle}
	if _, err := windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		j.close()
		return job{}, err
	}
	return j, nil
}

func (j job) adoptAndResume(process windows.Handle) error {
	if err := windows.AssignProcessToJobObject(j.handle, process); err != nil {
		return err
	}
	if status, _, _ := ntResumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// accounts returns the CPU time of all the job's processes, dead or alive,
// and the number alive.
func (j job) accounts() (cpu time.Duration, alive uint32) {
	var info struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [2]int64
		_, _         uint32
		alive        uint32
		_            uint32
	}
	_ = windows.QueryInformationJobObject(j.handle, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil) // a failure leaves zeros
	return time.Duration(info.user+info.kernel) * windowsTick, info.alive
}

// workingSet returns the resident memory of the job's processes.
func (j job) workingSet() int64 {
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		_, count uint32
		ids      [256]uintptr
	}
	_ = windows.QueryInformationJobObject(j.handle, windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil) // a longer list is cut
	var total int64
	for _, id := range list.ids[:min(int(list.count), len(list.ids))] {
		process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.PROCESS_VM_READ, false, uint32(id))
		if err == nil {
			total += int64(memoryOf(process).workingSet)
			_ = windows.CloseHandle(process)
		}
	}
	return total
}

// terminate waits for the processes to go, as until then they lock their files.
func (j job) terminate() {
	_ = windows.TerminateJobObject(j.handle, 1) // closing the job kills too
	for range 1000 {
		if _, alive := j.accounts(); alive == 0 {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func (j job) close() { _ = windows.CloseHandle(j.handle) }

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_, _                       uint32
	peakWorkingSet, workingSet uintptr
	_                          [6]uintptr
}

func memoryOf(process windows.Handle) (counters memoryCounters) {
	// A failure leaves zeros.
	_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return counters
}

// systemIdleTime returns the time that all cores together have stood idle.
func systemIdleTime() time.Duration {
	var idle int64
	_, _, _ = getSystemTimes.Call(uintptr(unsafe.Pointer(&idle)), 0, 0) // a failure reads as a busy machine
	return time.Duration(idle) * windowsTick
}

// disconnected reports whether the other end of a pipe was closed.
func disconnected(pipe windows.Handle) bool {
	var available uint32
	ok, _, _ := peekNamedPipe.Call(uintptr(pipe), 0, 0, 0, uintptr(unsafe.Pointer(&available)), 0)
	return ok == 0
}
