package outfile

import (
	"os"
	"sync/atomic"
)

// Stdout is standard output. A command prints to it freely, and asks Err at the end whether all of it arrived.
var Stdout = new(stdout)

type stdout struct{ failure atomic.Pointer[error] }

func (s *stdout) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	if err != nil {
		s.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// Err returns the error of the first write that failed.
func (s *stdout) Err() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}
