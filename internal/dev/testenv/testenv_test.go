package testenv

import (
	"runtime"
	"testing"
)

// A recorder notes how Need ends a test.
type recorder struct {
	testing.TB
	ending string
}

func (r *recorder) Fatalf(string, ...any) { r.ending = "failed"; runtime.Goexit() }
func (r *recorder) Skipf(string, ...any)  { r.ending = "skipped"; runtime.Goexit() }

func TestAMissingProgramSkipsExceptInCI(t *testing.T) {
	for _, c := range [][3]string{{"", "go", ""}, {"", "no-such-program", "skipped"}, {"true", "no-such-program", "failed"}} {
		t.Setenv("CI", c[0])
		r, done := &recorder{TB: t}, make(chan bool)
		go func() { defer close(done); Need(r, c[1]) }()
		if <-done; r.ending != c[2] {
			t.Errorf("CI=%s, %s: the test %q, want %q", c[0], c[1], r.ending, c[2])
		}
	}
}
