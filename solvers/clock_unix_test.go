//go:build unix

package solvers_test

import (
	"syscall"
	"time"
)

// clock is the CPU time of the process, which other programs disturb less than the time of day.
func clock() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
