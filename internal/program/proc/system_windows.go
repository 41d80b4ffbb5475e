package proc

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// These calls have no wrapper in x/sys.
var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	getProcessMemoryInfo = kernel32.NewProc("K32GetProcessMemoryInfo")
	getSystemTimes       = kernel32.NewProc("GetSystemTimes")
	getThreadTimes       = kernel32.NewProc("GetThreadTimes")
	peekNamedPipe        = kernel32.NewProc("PeekNamedPipe")
	ntdll                = windows.NewLazySystemDLL("ntdll.dll")
	ntGetNextThread      = ntdll.NewProc("NtGetNextThread")
	ntResumeProcess      = ntdll.NewProc("NtResumeProcess")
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

// firstThread returns 0 if the thread cannot be opened.
func firstThread(process windows.Handle) (thread windows.Handle) {
	_, _, _ = ntGetNextThread.Call(uintptr(process), 0, windows.THREAD_QUERY_LIMITED_INFORMATION, 0, 0, uintptr(unsafe.Pointer(&thread)))
	return thread
}

func threadTime(thread windows.Handle) time.Duration {
	var created, exited, kernel, user int64 // a failure leaves zeros
	_, _, _ = getThreadTimes.Call(uintptr(thread), uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return time.Duration(kernel+user) * windowsTick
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
