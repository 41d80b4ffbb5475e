package proc

import (
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// family is a program and its descendants, however they detach themselves.
// The supervisor is a subreaper, so these are exactly the processes below it.
type family struct {
	root        int
	members     []int // parents before their children
	memoryLimit int64
	census      *census
	looks       int
	lastCPU     time.Duration
}

// looksPerCensus spaces out the search for new members, the dearest step.
const looksPerCensus = 3

func (f *family) sample() usage {
	if f.looks++; f.looks%looksPerCensus == 0 {
		f.members = f.census.descendants()
	}
	var u usage
	// Parents come first, so that a child reaped meanwhile is not counted twice.
	for _, pid := range f.members {
		if stat, ok := readStat(procPath(pid)); ok {
			u.cpu += stat.cpu
			u.memory += stat.resident
		}
	}
	if len(f.members) > 1 && f.memoryLimit > 0 && u.memory > f.memoryLimit {
		// The plain sum counts the pages that a fork shares once for each process.
		u.memory = 0
		for _, pid := range f.members {
			u.memory += proportionalMemory(pid)
		}
	}
	u.asleep = u.cpu == f.lastCPU && !slices.ContainsFunc(f.members, hasBusyThread)
	f.lastCPU = u.cpu
	return u
}

// kill signals every member, if any remains.
func (f *family) kill(remaining bool) {
	if !remaining {
		return
	}
	// Errors mean that the process has died by itself.
	for _, pid := range new(census).descendants() {
		// A signal to a group cannot be outrun by forking. Children cannot
		// join a group that is not theirs, bar the supervisor's own.
		if group, err := unix.Getpgid(pid); err == nil && group == f.root {
			_ = unix.Kill(-group, unix.SIGKILL)
		}
		_ = unix.Kill(pid, unix.SIGKILL)
	}
}

// census finds the supervisor's descendants among all processes. It remembers
// the strangers, since a stranger never becomes a descendant.
type census struct {
	strangers map[int]bool
	taken     time.Time
}

// censusLife is too short for a stranger's id to pass to a new process.
const censusLife = time.Second

// descendants returns parents before their children.
func (c *census) descendants() []int {
	if time.Since(c.taken) > censusLife {
		c.strangers = nil
	}
	strangers := make(map[int]bool, len(c.strangers))
	children := make(map[int][]int)
	for _, pid := range listNumbered("/proc") {
		if c.strangers[pid] {
			strangers[pid] = true
		} else if stat, ok := readStat(procPath(pid)); ok {
			children[stat.parent] = append(children[stat.parent], pid)
		}
	}
	// A process whose parent vanished during the listing is in neither set,
	// and is looked at again next time.
	found := takeBelow(children, os.Getpid())
	for _, pid := range takeBelow(children, 0) {
		strangers[pid] = true
	}
	for parent := range children {
		if strangers[parent] {
			for _, pid := range takeBelow(children, parent) {
				strangers[pid] = true
			}
		}
	}
	c.strangers, c.taken = strangers, time.Now()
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
