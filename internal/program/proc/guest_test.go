package proc

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"
	"time"
)

// guestFlag makes the test binary act as one of the guests: the programs that
// the tests supervise. Each ends by itself within guestLife, should a test
// fail to stop it.
const (
	guestFlag = "--guest"
	guestLife = time.Minute
	mebibyte  = 1 << 20
)

var guests = map[string]func(args []string){
	"echo": func([]string) { must(io.Copy(os.Stdout, os.Stdin)) },
	"exit": func(args []string) { os.Exit(must(strconv.Atoi(args[0]))) },
	"spin": func([]string) {
		for {
			runtime.Gosched()
		}
	},
	"sleep": func([]string) { time.Sleep(guestLife) },
	"touch-memory": func(args []string) {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, must(strconv.Atoi(args[0]))*mebibyte))
	},
	"hold-memory": func(args []string) {
		held := bytes.Repeat([]byte{1}, must(strconv.Atoi(args[0]))*mebibyte)
		time.Sleep(guestLife)
		runtime.KeepAlive(held)
	},
	"flood": func([]string) {
		for line := bytes.Repeat([]byte("y\n"), 4096); ; {
			must(os.Stdout.Write(line))
		}
	},
	"complain": func([]string) {
		fmt.Fprintf(os.Stderr, "first%slast", bytes.Repeat([]byte("."), 8*mebibyte))
	},
	"parent-of": func(args []string) {
		var children []*exec.Cmd
		for range 2 {
			children = append(children, guestCommand(args...))
			check(children[len(children)-1].Start())
		}
		for _, child := range children {
			check(child.Wait())
		}
	},
	"write":  func(args []string) { check(os.WriteFile(args[0], []byte("written"), 0o600)) },
	"remove": func(args []string) { check(os.Remove(args[0])) },
	"dial":   func(args []string) { check(must(net.Dial(args[0], args[1])).Close()) },
	"listen": func(args []string) { check(must(net.Listen(args[0], args[1])).Close()) },
	"dial-multipath": func(args []string) {
		var dialer net.Dialer
		dialer.SetMultipathTCP(true)
		check(must(dialer.Dial("tcp", args[0])).Close())
	},
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == guestFlag {
		time.AfterFunc(guestLife, func() { os.Exit(99) })
		guests[os.Args[2]](os.Args[3:])
		return
	}
	// Under the race detector, every guest would otherwise sleep as it exits.
	check(os.Setenv("GORACE", "atexit_sleep_ms=0"))
	m.Run()
}

func guest(args ...string) []string {
	return append([]string{must(os.Executable()), guestFlag}, args...)
}

func guestCommand(args ...string) *exec.Cmd {
	argv := guest(args...)
	return exec.Command(argv[0], argv[1:]...)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func newPool(t testing.TB, jobs int) *Pool {
	pool := NewPool(jobs)
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Errorf("Close: %v", err)
		}
	})
	return pool
}

func run(t testing.TB, pool *Pool, spec Spec) Result {
	t.Helper()
	result, err := pool.Run(t.Context(), spec)
	if err != nil {
		t.Fatalf("Run(%q): %v", spec.Args, err)
	}
	return result
}

// eventually waits for another process to bring about a condition.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(guestLife / 2); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}
