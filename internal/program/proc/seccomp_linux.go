package proc

import (
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Landlock's network rules cover only bind and connect on plain TCP: not
// Multipath TCP, and not UDP. So a seccomp filter refuses to create any socket
// but a Unix one.

// socketCalls gives the number of socket(2) for each processor mode. The 32-bit
// modes are there because a 64-bit kernel runs their programs too.
var socketCalls = []struct {
	goarch             string
	mode               uint32
	socket, socketcall uint32
}{
	{"amd64", unix.AUDIT_ARCH_X86_64, 41, noCall},
	{"386", unix.AUDIT_ARCH_I386, 359, 102},
	{"arm64", unix.AUDIT_ARCH_AARCH64, 198, noCall},
	{"arm", unix.AUDIT_ARCH_ARM, 281, noCall},
	{"riscv64", unix.AUDIT_ARCH_RISCV64, 198, noCall},
}

const (
	noCall       = 1<<32 - 1
	ioUringSetup = 425     // in every mode; a ring can create sockets without socket(2)
	x32Bit       = 1 << 30 // marks the calls of the x32 mode, which has x86-64's numbers
)

// canFilterSockets reports whether the kernel has seccomp, on a processor in socketCalls.
var canFilterSockets = sync.OnceValue(func() bool {
	action := uint32(unix.SECCOMP_RET_ERRNO)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	for _, calls := range socketCalls {
		if calls.goarch == runtime.GOARCH {
			return errno == 0
		}
	}
	return false
})

// socketFilter is a classic BPF program over struct seccomp_data. A jump skips
// Jt instructions if its test holds, and otherwise Jf.
func socketFilter() []unix.SockFilter {
	const (
		load, jumpIfEqual = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		// Offsets in seccomp_data. All the modes above are little-endian.
		callNumber, mode, firstArgument = 0, 4, 16
	)
	allow := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}
	refuse := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)}
	program := []unix.SockFilter{{Code: load, K: mode}}
	for _, calls := range socketCalls {
		program = append(program, []unix.SockFilter{
			{Code: jumpIfEqual, K: calls.mode, Jf: 9}, // to the next mode
			{Code: load, K: callNumber},
			{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: ^uint32(x32Bit)},
			{Code: jumpIfEqual, K: ioUringSetup, Jt: 5},
			{Code: jumpIfEqual, K: calls.socketcall, Jt: 4}, // its arguments are out of a filter's reach
			{Code: jumpIfEqual, K: calls.socket, Jf: 2},
			{Code: load, K: firstArgument},
			{Code: jumpIfEqual, K: unix.AF_UNIX, Jf: 1},
			allow,
			refuse,
		}...)
	}
	return append(program, allow)
}

// filterSockets restricts the calling thread, and its future children, for good.
func filterSockets() error {
	if !canFilterSockets() {
		return nil
	}
	filter := socketFilter()
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without the flag, kernels before 5.16 slow a filtered program down to guard against speculation.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
