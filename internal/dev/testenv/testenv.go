// Package testenv tells tests about the machine and the process that they run in.
package testenv

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
)

// Need skips the test unless every program is on the PATH. When the variable
// CI is set it fails instead, so that CI cannot pass by testing nothing.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err == nil {
			continue
		}
		if os.Getenv("CI") != "" {
			t.Fatalf("%s is not on the PATH, and CI must run this test", program)
		}
		t.Skipf("%s is not on the PATH", program)
	}
}

// Allocated returns how many bytes the process allocates while work runs.
func Allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
