//go:build unix

package proc

import (
	"io"

	"golang.org/x/sys/unix"
)

// stream is the reading end of a pipe from a child.
//
// Waiting on the pipe would wake the supervisor for every flushed line, so it
// is drained only when the supervisor is awake anyway. Just a pipe that fills
// fast enough to hold up its writer is waited on.
type stream struct {
	fd        int
	capacity  int
	fillsFast bool
	sink      io.Writer
	buffer    []byte
}

func newStream(sink io.Writer, buffer []byte) (s *stream, writeFD int, err error) {
	var fds [2]int
	if err := unix.Pipe(fds[:]); err != nil {
		return nil, -1, err
	}
	// A supervisor starts one process at a time, so none can inherit these first.
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	if err := unix.SetNonblock(fds[0], true); err != nil {
		closeFD(fds[0])
		closeFD(fds[1])
		return nil, -1, err
	}
	return &stream{fd: fds[0], capacity: enlargePipe(fds[0]), sink: sink, buffer: buffer}, fds[1], nil
}

// pollFD returns what to wait for; poll ignores a negative descriptor.
func (s *stream) pollFD() unix.PollFd {
	if !s.fillsFast {
		return unix.PollFd{Fd: -1}
	}
	return unix.PollFd{Fd: int32(s.fd), Events: unix.POLLIN}
}

// drain moves all that the pipe holds to the sink. It does not keep up with
// an endless writer for ever, as the limits still need watching.
func (s *stream) drain() {
	const largestPipe = 1 << 20
	total := 0
	for total < largestPipe {
		n, _ := unix.Read(s.fd, s.buffer) // it never waits, so no signal interrupts it
		if n <= 0 {
			break
		}
		_, _ = s.sink.Write(s.buffer[:n]) // the sinks keep their own errors
		total += n
	}
	s.fillsFast = total >= s.capacity/4
}
