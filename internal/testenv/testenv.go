// Package testenv lets tests depend on programs that a machine may lack.
package testenv

import (
	"os"
	"os/exec"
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
