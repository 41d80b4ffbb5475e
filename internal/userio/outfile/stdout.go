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
	s.Note(err)
	return n, err
}

// Note records the outcome of a write to standard output.
func (s *stdout) Note(err error) {
	if err != nil {
		s.failure.CompareAndSwap(nil, &err)
	}
}

// Err returns the error of the first write that failed.
func (s *stdout) Err() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}
