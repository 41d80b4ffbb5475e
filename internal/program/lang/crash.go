package lang

import (
	"debug/elf"
	"fmt"
	"regexp"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var signalMeanings = map[string]string{
	"SIGSEGV": "invalid memory access: an index out of range, a bad pointer or a stack overflow",
	"SIGBUS":  "invalid memory access",
	"SIGFPE":  "integer division by zero",
	"SIGABRT": "aborted: a failed assertion or a corrupted heap",
	"SIGILL":  "illegal instruction: often a function that ends without returning its value",
	"SIGTRAP": "trap: often a function that ends without returning its value",
	"SIGKILL": "killed",
	"SIGTERM": "terminated",
	"SIGPIPE": "wrote to a closed pipe",
}

// exceptions match what runtimes print as they die. Their groups, joined, make
// the description. Node and Java come before Python, whose pattern is loosest.
var exceptions = []func() *regexp.Regexp{
	pattern(`terminate called after throwing an instance of '(.+)'(?:\s+what\(\):\s*(.*))?`),
	pattern(`terminating (?:due to|with) uncaught exception of type (.+)`),
	pattern(`(?m)^Exception in thread "[^"]*" (.+)`),
	pattern(`(?m)^Unhandled [Ee]xception[.:]\s+(.+)|^(Stack overflow)`),
	pattern(`(?m)^(panic: .+|fatal error: .+)`),
	pattern(`(?m)^thread '.*'.* (panicked at .+):\r?\n(.+)`),
	pattern(`(?m)^thread '.*'.* (panicked at .+|has overflowed its stack)`),
	pattern(`(Assertion .+ failed|\*\*\* .+ detected \*\*\*|double free.*|(?:free|malloc|realloc)\(\): .+)`),
	pattern(`(?m)^((?:[\w.]*(?:Error|Exception)|StopIteration)\b(?: \[\w+\])?(?:: .*)?)\r?$`),
}

// exceptionIn returns the last exception in a program's standard error, or "".
func exceptionIn(stderr []byte) string {
	for _, exception := range exceptions {
		if matches := exception().FindAllStringSubmatch(string(stderr), -1); matches != nil {
			text := strings.Join(matches[len(matches)-1][1:], ": ")
			return shorten(strings.Trim(text, ": \r"))
		}
	}
	return ""
}

// Crash says in one line why a run failed: the signal with its meaning, the
// exception, or the exit status. The text may hold the program's own bytes.
func (p *Program) Crash(result proc.Result) string {
	exception := exceptionIn(result.Stderr)
	switch {
	case python2Name().MatchString(exception):
		return exception + ". That is Python 2. " + python2Advice
	case p.runtime == clr && exception != "": // .NET ends every crash with a signal
		return exception
	case result.Signal == "SIGABRT" && exception != "":
		return "SIGABRT (" + exception + ")"
	case signalMeanings[result.Signal] != "":
		return result.Signal + " (" + signalMeanings[result.Signal] + ")"
	case result.Signal != "":
		return result.Signal
	case exception != "":
		return exception
	}
	return fmt.Sprintf("exit status %d", result.ExitCode)
}

var outOfMemory = pattern(`(?m)(instance of '|exception of type )std::bad_alloc\b|` +
	`^(\S+\.)?\w*MemoryError\b|` +
	`^Exception in thread .* java\.lang\.OutOfMemoryError|^Exception: java\.lang\.OutOfMemoryError|` +
	`^(Unhandled exception\. )?System\.OutOfMemoryException|^Out of memory\.|` +
	`^FATAL ERROR: .*(out of memory|Allocation failed)|^RangeError: Array buffer allocation failed|` +
	`^memory allocation of \d+ bytes failed|^fatal error: (runtime: )?(out of memory|cannot allocate memory)|` +
	`AddressSanitizer: (out of memory|allocator is out of memory|requested allocation size)`)

// ranOutOfMemory reports whether a failed run was refused memory, which
// leaves no trace in its resident size.
func (p *Program) ranOutOfMemory(result proc.Result) bool {
	if outOfMemory().Match(result.Stderr) {
		return true
	}
	// The kernel answers arrays that it cannot map with SIGSEGV, before main.
	const loadsAnywhere = 2048 * mebibyte
	return result.Signal == "SIGSEGV" && len(result.Stdout) == 0 && staticSize(p.args[0]) > loadsAnywhere
}

// staticSize returns the memory that an ELF program needs to load, or 0.
func staticSize(path string) uint64 {
	f, err := elf.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = f.Close() }()
	var size uint64
	for _, segment := range f.Progs {
		if segment.Type == elf.PT_LOAD {
			size += segment.Memsz
		}
	}
	return size
}
