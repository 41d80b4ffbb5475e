// Package proc runs child processes under limits, measures them, and leaves
// nothing of them behind.
//
// Each slot of a [Pool] has a supervisor: a small, long-lived copy of the
// running binary that starts the children. It exists because
//
//   - a child's peak memory, as the kernel reports it, starts at its parent's;
//   - resource limits and Landlock must be in place before exec, and Go offers
//     no hook between fork and exec, so they have to be inherited;
//   - as a subreaper with one job at a time, it knows that every process below
//     it belongs to that job;
//   - it outlives a killed main process for long enough to clean up.
//
// Importing the package is all the set-up that a binary needs.
package proc

import (
	"time"
)

// Limits bound one run, children included. A zero field sets no limit.
type Limits struct {
	CPU    time.Duration // user plus system time
	Memory int64         // bytes of resident memory
	Output int64         // bytes of standard output
}

// sleepAllowance is how long a run may spend asleep.
func (l Limits) sleepAllowance() time.Duration { return l.CPU + time.Second }

// Limit names the limit that a run exceeded.
type Limit string

// The limits that a run can exceed.
const (
	None   Limit = ""
	CPU    Limit = "cpu"
	Idle   Limit = "idle" // asleep for a second longer than the CPU limit; waiting for a core does not count
	Memory Limit = "memory"
	Output Limit = "output"
)

// Spec describes one run.
type Spec struct {
	Args   []string // the program, looked up on this process's PATH, and its arguments
	Env    []string // nil means this process's; TMPDIR always names the scratch folder
	Dir    string   // the working directory; "" means the scratch folder
	Stdin  []byte   // offered as a regular file
	Limits Limits
	Stack  int64 // bytes for the main thread's stack; 0 keeps the system's default
	// KeptStderr is how many bytes are kept at each end of standard error, if more than 16 KB.
	KeptStderr int

	// Confine denies the run the network and writing outside the scratch folder, as
	// far as the system can. See [Unconfined].
	Confine bool
}

// Result is what one run did.
type Result struct {
	Stdout     []byte // cut at Limits.Output
	Stderr     []byte // the start and the end, if it was long
	CPU, Wall  time.Duration
	PeakMemory int64  // bytes
	ExitCode   int    // -1 after a signal
	Signal     string // such as "SIGSEGV", or ""
	Exceeded   Limit  // if not None, ExitCode and Signal may be the supervisor's doing
	// Unread says that standard input's offset is still 0. A program that maps
	// it, or opens /dev/stdin on Linux, reads without moving the offset.
	Unread bool
}

// Succeeded reports whether the run exited with status 0 within its limits.
func (r Result) Succeeded() bool {
	return r.Exceeded == None && r.ExitCode == 0 && r.Signal == ""
}
