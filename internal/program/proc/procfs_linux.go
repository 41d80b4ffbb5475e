package proc

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// processStat is the part of /proc/PID/stat that supervision needs.
type processStat struct {
	state    byte
	parent   int
	cpu      time.Duration // with the children that it has waited for
	resident int64
}

// clockTick is the unit of times in /proc, whatever the kernel's own rate.
const clockTick = 10 * time.Millisecond

func procPath(pid int) string { return "/proc/" + strconv.Itoa(pid) }

// readStat reads the stat file of a process's or a thread's folder. It fails
// if that has gone.
func readStat(folder string) (processStat, bool) {
	var buffer [1024]byte
	return parseStat(readSmallFile(folder+"/stat", buffer[:]))
}

func parseStat(line []byte) (stat processStat, ok bool) {
	// The name, field 2, may hold spaces and brackets. Numbers follow proc(5).
	field := 2
	for text := range bytes.FieldsSeq(line[bytes.LastIndexByte(line, ')')+1:]) {
		switch field++; field {
		case 3:
			stat.state = text[0]
		case 4:
			stat.parent = int(number(text))
		case 14, 15, 16, 17:
			stat.cpu += time.Duration(number(text)) * clockTick
		case 24:
			stat.resident = number(text) * int64(os.Getpagesize())
			return stat, true
		}
	}
	return processStat{}, false
}

// hasBusyThread reports whether any thread runs, or waits for a core or a disk.
func hasBusyThread(pid int) bool {
	tasks := procPath(pid) + "/task/"
	for _, thread := range listNumbered(tasks) {
		if stat, _ := readStat(tasks + strconv.Itoa(thread)); stat.state == 'R' || stat.state == 'D' {
			return true
		}
	}
	return false
}

// proportionalMemory is resident memory with each shared page divided among
// its users, or plain resident memory where the kernel will not tell.
func proportionalMemory(pid int) int64 {
	var buffer [2048]byte
	_, rest, _ := bytes.Cut(readSmallFile(procPath(pid)+"/smaps_rollup", buffer[:]), []byte("\nPss:"))
	if kibibytes, _, found := bytes.Cut(rest, []byte("kB")); found {
		return number(bytes.TrimSpace(kibibytes)) << 10
	}
	stat, _ := readStat(procPath(pid))
	return stat.resident
}

// listNumbered returns the processes or threads in a folder of /proc.
func listNumbered(folder string) []int {
	f, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer closeAll(f)
	names, _ := f.Readdirnames(-1) // a process that exits cuts its own list short
	ids := make([]int, 0, len(names))
	for _, name := range names {
		if '0' <= name[0] && name[0] <= '9' {
			ids = append(ids, int(number([]byte(name))))
		}
	}
	return ids
}

// readSmallFile takes three system calls, where os.ReadFile takes ten.
func readSmallFile(path string, buffer []byte) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeFD(fd)
	n, _ := unix.Read(fd, buffer)
	return buffer[:max(n, 0)]
}

func number(digits []byte) int64 {
	n, _ := strconv.ParseInt(string(digits), 10, 64) // the kernel wrote it
	return n
}
