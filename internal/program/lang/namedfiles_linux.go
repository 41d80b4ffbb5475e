package lang

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// watchReads starts watching a file. The function that it returns stops, and
// reports whether any process has opened the file for reading.
func watchReads(path string) (stop func() bool) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return func() bool { return false }
	}
	_, _ = unix.InotifyAddWatch(fd, path, unix.IN_ACCESS|unix.IN_CLOSE_NOWRITE) // without a watch there are no events
	return func() bool {
		defer func() { _ = unix.Close(fd) }()
		var event [unix.SizeofInotifyEvent]byte
		n, _ := unix.Read(fd, event[:])
		// The mask follows the watch's number. The deletion of the file is an event too.
		return n > 0 && binary.NativeEndian.Uint32(event[4:])&unix.IN_IGNORED == 0
	}
}
