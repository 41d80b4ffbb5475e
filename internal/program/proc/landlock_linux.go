package proc

import (
	"errors"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The versions of Landlock that brought what we use.
const (
	landlockRefer     = 2 // Linux 5.19
	landlockTruncate  = 3 // Linux 6.2
	landlockScopes    = 6 // Linux 6.12
	landlockUnixPaths = 9
)

// landlockVersion is 0 where Landlock is missing or switched off.
var landlockVersion = sync.OnceValue(func() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
})

// Unconfined returns "" if [Spec.Confine] has its full effect on this machine,
// and otherwise one sentence that says what a solution can still do.
func Unconfined() string { return describeGaps(landlockVersion(), canFilterSockets()) }

func describeGaps(version int, filtersSockets bool) string {
	switch {
	case version == 0:
		return "This kernel has no Landlock, so solutions run unconfined: they can change your files and use the network."
	case version < landlockTruncate && !filtersSockets:
		return "This kernel's Landlock is old and seccomp is missing, so solutions can still truncate your files and use the network."
	case version < landlockTruncate:
		return "This kernel's Landlock is old, so solutions can still truncate your files."
	case !filtersSockets:
		return "Sockets cannot be filtered with seccomp here, so solutions can still use the network."
	}
	return ""
}

// deniedByDefault returns all that we restrict and this version understands.
// Reading and executing stay free, as runtimes live anywhere.
func deniedByDefault(version int) unix.LandlockRulesetAttr {
	denied := unix.LandlockRulesetAttr{
		Handled_access_fs: unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR |
			unix.LANDLOCK_ACCESS_FS_REMOVE_FILE | unix.LANDLOCK_ACCESS_FS_MAKE_DIR |
			unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK |
			unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_SYM | makeDevices,
	}
	if version >= landlockRefer {
		denied.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= landlockTruncate {
		denied.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= landlockScopes {
		denied.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	if version >= landlockUnixPaths {
		denied.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
	}
	return denied
}

const makeDevices = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK

// confineThread restricts the calling thread, and its future children, for
// good. It makes the system calls itself because go-landlock restricts every
// thread of the process.
func confineThread(scratch string) error {
	denied := deniedByDefault(landlockVersion())
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&denied)), unsafe.Sizeof(denied), 0)
	if errno != 0 {
		return errno
	}
	defer closeFD(int(ruleset))

	if err := allowBeneath(ruleset, scratch, denied.Handled_access_fs&^makeDevices); err != nil {
		return err
	}
	err := allowBeneath(ruleset, "/dev/null", unix.LANDLOCK_ACCESS_FS_WRITE_FILE)
	if err != nil && !errors.Is(err, unix.ENOENT) {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return filterSockets()
}

func allowBeneath(ruleset uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer closeFD(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
		ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
