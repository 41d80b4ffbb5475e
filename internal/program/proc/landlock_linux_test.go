package proc

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func needLandlock(t *testing.T, version int) {
	t.Helper()
	if landlockVersion() < version {
		t.Skipf("needs Landlock version %d, and this kernel has %d", version, landlockVersion())
	}
}

// deniedOnlyWhenConfined runs a program both ways in one slot, which shows
// that the confinement is the cause and that it does not leak.
func deniedOnlyWhenConfined(t *testing.T, args []string) {
	t.Helper()
	pool := newPool(t, 1)
	confined := run(t, pool, Spec{Args: args, Confine: true})
	complaint := bytes.ToLower(confined.Stderr)
	if confined.Succeeded() || !bytes.Contains(complaint, []byte("permi")) {
		t.Errorf("confined, %q gave status %d and %q", args, confined.ExitCode, confined.Stderr)
	}
	if free := run(t, pool, Spec{Args: args}); !free.Succeeded() {
		t.Errorf("unconfined, %q gave %q", args, free.Stderr)
	}
}

func TestConfinedRunCannotChangeOtherFiles(t *testing.T) {
	needLandlock(t, 1)
	file := filepath.Join(t.TempDir(), "file")
	deniedOnlyWhenConfined(t, guest("write", file)) // creating
	deniedOnlyWhenConfined(t, guest("write", file)) // overwriting
	deniedOnlyWhenConfined(t, guest("remove", file))
}

func TestConfinedRunCanUseItsScratchFolderAndRead(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(os.WriteFile(file, []byte("readable"), 0o600))
	script := `mkdir d && cat "$0" >d/f && mv d/f d/g && cat d/g && echo >/dev/null && rm -r d`
	result := run(t, newPool(t, 1), Spec{Args: []string{"sh", "-c", script, file}, Confine: true})
	if !result.Succeeded() || string(result.Stdout) != "readable" {
		t.Errorf("got %q and %q", result.Stdout, result.Stderr)
	}
}

func TestConfinedRunCannotUseTheNetwork(t *testing.T) {
	needLandlock(t, 1)
	if !canFilterSockets() {
		t.Skip("needs seccomp")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { check(listener.Close()) }()
	packets := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer func() { check(packets.Close()) }()
	deniedOnlyWhenConfined(t, guest("dial", "tcp", listener.Addr().String()))
	deniedOnlyWhenConfined(t, guest("dial-multipath", listener.Addr().String()))
	deniedOnlyWhenConfined(t, guest("dial", "udp", packets.LocalAddr().String()))
	deniedOnlyWhenConfined(t, guest("listen", "tcp", "127.0.0.1:0")) // Go listens with Multipath TCP

	if result := run(t, newPool(t, 1), Spec{Args: guest("listen", "unix", "socket"), Confine: true}); !result.Succeeded() {
		t.Errorf("a Unix socket in the scratch folder gave %q", result.Stderr)
	}
}

func TestConfinedRunCannotReachAUnixSocketOutside(t *testing.T) {
	needLandlock(t, landlockUnixPaths)
	listener := must(net.Listen("unix", filepath.Join(t.TempDir(), "s")))
	defer func() { check(listener.Close()) }()
	deniedOnlyWhenConfined(t, guest("dial", "unix", listener.Addr().String()))
}

func TestConfinedRunCannotSignalOthers(t *testing.T) {
	needLandlock(t, landlockScopes)
	deniedOnlyWhenConfined(t, []string{"sh", "-c", "kill -0 " + strconv.Itoa(os.Getpid())})
}

func TestGapsAreDescribedForEachVersion(t *testing.T) {
	for _, tc := range []struct {
		version int
		seccomp bool
		want    string
	}{{0, true, "unconfined"}, {2, true, "truncate your files."}, {2, false, "files and use the network"}, {3, false, "network"}} {
		if got := describeGaps(tc.version, tc.seccomp); !strings.Contains(got, tc.want) {
			t.Errorf("version %d: %q does not mention %s", tc.version, got, tc.want)
		}
	}
	if got := describeGaps(landlockTruncate, true); got != "" {
		t.Errorf("full confinement is described as %q", got)
	}
}
