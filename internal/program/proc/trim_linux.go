package proc

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// trimmer keeps the supervisor's resident memory low. The kernel starts a
// child's peak at its parent's peak, so no run can report less than that.
// Every step is optional: a failure only leaves that floor higher.
type trimmer struct {
	peakReset *os.File // opened early, as a confining supervisor may not open it
	unchanged []addressRange
	runs      int // since trimmed
	trimmed   time.Time
}

type addressRange struct{ start, end uintptr }

// Memory creeps up with each run and each sample. These spread the cost
// of a trim, about a millisecond.
const (
	runsPerTrim = 64
	timePerTrim = 250 * time.Millisecond
)

func newTrimmer() *trimmer {
	t := new(trimmer)
	t.peakReset, _ = os.OpenFile("/proc/self/clear_refs", os.O_WRONLY, 0)
	smaps, _ := os.ReadFile("/proc/self/smaps")
	t.unchanged = unchangedFileMappings(string(smaps))
	return t
}

// unchangedFileMappings lists the code and constants that can be dropped and
// read back from their files, unlike those that the loader has patched.
func unchangedFileMappings(smaps string) []addressRange {
	var found []addressRange
	var current addressRange
	readOnlyFile := false
	for line := range strings.Lines(smaps) {
		fields := strings.Fields(line)
		switch {
		case len(fields) < 2:
		case !strings.HasSuffix(fields[0], ":"):
			_, err := fmt.Sscanf(fields[0], "%x-%x", &current.start, &current.end)
			readOnlyFile = err == nil && len(fields) > 5 && fields[5][0] == '/' && (fields[1] == "r-xp" || fields[1] == "r--p")
		case fields[0] == "Anonymous:" && fields[1] == "0" && readOnlyFile:
			found = append(found, current)
		}
	}
	return found
}

func (t *trimmer) beforeRun() {
	if t.runs++; t.runs < runsPerTrim && time.Since(t.trimmed) < timePerTrim {
		return
	}
	t.runs, t.trimmed = 0, time.Now()
	debug.FreeOSMemory()
	for _, r := range t.unchanged {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, r.start, r.end-r.start, unix.MADV_DONTNEED)
	}
	_, _ = t.peakReset.WriteString("5") // see clear_refs in proc(5)
}
