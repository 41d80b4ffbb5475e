package proc

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// processTree is a program and its descendants, however they detach themselves.
// The supervisor is a subreaper, so these are exactly the processes below it.
type processTree struct {
	root        int
	members     []int // parents before their children
	memoryLimit int64
	scanner     *treeScanner
	samples     int
	lastCPU     time.Duration
}

// samplesPerScan spaces out the search for new members, the costliest step.
const samplesPerScan = 3

func (t *processTree) sample() usage {
	if t.samples++; t.samples%samplesPerScan == 0 {
		t.members = t.scanner.descendants()
	}
	var u usage
	// Parents come first, so that a child reaped meanwhile is not counted twice.
	for _, pid := range t.members {
		if stat, ok := readStat(procPath(pid)); ok {
			u.cpu += stat.cpu
			u.memory += stat.resident
		}
	}
	if len(t.members) > 1 && t.memoryLimit > 0 && u.memory > t.memoryLimit {
		// The plain sum counts the pages that a fork shares once for each process.
		u.memory = 0
		for _, pid := range t.members {
			u.memory += proportionalMemory(pid)
		}
	}
	u.asleep = u.cpu == t.lastCPU && !slices.ContainsFunc(t.members, hasBusyThread)
	t.lastCPU = u.cpu
	return u
}

// kill signals every member, if any remains.
func (t *processTree) kill(remaining bool) {
	if !remaining {
		return
	}
	// Errors mean that the process has died by itself.
	for _, pid := range new(treeScanner).descendants() {
		// A signal to a group cannot be outrun by forking. Children cannot
		// join a group that is not theirs, bar the supervisor's own.
		if group, err := unix.Getpgid(pid); err == nil && group == t.root {
			_ = unix.Kill(-group, unix.SIGKILL)
		}
		_ = unix.Kill(pid, unix.SIGKILL)
	}
}

// treeScanner finds the supervisor's descendants among all processes. It remembers
// the unrelated ones, which can never become descendants.
type treeScanner struct {
	unrelated map[int]bool
	taken     time.Time
}

// unrelatedLife is too short for an unrelated process's id to pass to a new process.
const unrelatedLife = time.Second

// descendants returns parents before their children.
func (s *treeScanner) descendants() []int {
	if time.Since(s.taken) > unrelatedLife {
		s.unrelated = nil
	}
	unrelated := make(map[int]bool, len(s.unrelated))
	children := make(map[int][]int)
	for _, pid := range listNumbered("/proc") {
		if s.unrelated[pid] {
			unrelated[pid] = true
		} else if stat, ok := readStat(procPath(pid)); ok {
			children[stat.parent] = append(children[stat.parent], pid)
		}
	}
	// A process whose parent vanished during the listing is in neither set,
	// and is looked at again next time.
	found := takeBelow(children, os.Getpid())
	for _, pid := range takeBelow(children, 0) {
		unrelated[pid] = true
	}
	for parent := range children {
		if unrelated[parent] {
			for _, pid := range takeBelow(children, parent) {
				unrelated[pid] = true
			}
		}
	}
	s.unrelated, s.taken = unrelated, time.Now()
	return found
}

// takeBelow removes the tree below root from children, and lists it breadth first.
func takeBelow(children map[int][]int, root int) []int {
	found := []int{root}
	for i := 0; i < len(found); i++ {
		parent := found[i]
		found = append(found, children[parent]...)
		delete(children, parent)
	}
	return found[1:]
}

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
