package proc

import (
	"fmt"
	"os"
	"sync/atomic"
)

// cappedOutput stores a program's standard output up to a limit.
type cappedOutput struct {
	file       *os.File
	limit      int64
	size       int64
	err        error
	overflowed atomic.Bool
}

// Write always succeeds, so that the pipe behind it is always drained.
func (o *cappedOutput) Write(p []byte) (int, error) {
	kept := p
	if room := o.limit - o.size; o.limit > 0 && int64(len(p)) > room {
		kept = p[:room]
		o.overflowed.Store(true)
	}
	if o.err == nil {
		_, o.err = o.file.WriteAt(kept, o.size)
		o.size += int64(len(kept))
	}
	return len(p), nil
}

// keptAtEachEnd is how much of standard error survives at either end.
const keptAtEachEnd = 16 << 10

// headAndTail keeps both ends of a stream: compilers and sanitizers put the
// useful part first, and runtimes put it last.
type headAndTail struct {
	start, end []byte
	kept       int
	total      int64
}

func (b *headAndTail) Write(p []byte) (int, error) {
	b.total += int64(len(p))
	n := min(len(p), b.kept-len(b.start))
	b.start = append(b.start, p[:n]...)
	rest := p[max(n, len(p)-b.kept):]
	if excess := len(b.end) + len(rest) - b.kept; excess > 0 {
		b.end = b.end[:copy(b.end, b.end[excess:])]
	}
	b.end = append(b.end, rest...)
	return len(p), nil
}

func (b *headAndTail) bytes() []byte {
	text := b.start
	if omitted := b.total - int64(len(b.start)+len(b.end)); omitted > 0 {
		text = fmt.Appendf(text, "\n[%d bytes omitted]\n", omitted)
	}
	return append(text, b.end...)
}
