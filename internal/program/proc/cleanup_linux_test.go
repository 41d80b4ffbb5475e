package proc

import (
	"context"
	"fmt"
	"os"
	ossignal "os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func init() {
	// escape starts a sleeper in a session of its own, reports the process ids
	// of both in a file, and then acts as another guest.
	guests["escape"] = func(args []string) {
		sleeper := guestCommand("sleep")
		sleeper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		sleeper.Stdout = os.Stdout
		check(sleeper.Start())
		check(os.WriteFile(args[0]+".new", fmt.Appendln(nil, os.Getpid(), sleeper.Process.Pid, os.Getppid()), 0o600))
		check(os.Rename(args[0]+".new", args[0]))
		guests[args[1]](nil)
	}
	// judge stands for a main process that takes no care over signals.
	guests["judge"] = func(args []string) {
		must(NewPool(1).Run(context.Background(), Spec{Args: guest(args...)}))
	}
}

// escapees waits for the report of the guest "escape".
func escapees(t *testing.T, report string) (program, sleeper, supervisor int) {
	t.Helper()
	eventually(t, "the guest reports", func() bool {
		text, _ := os.ReadFile(report)
		_, err := fmt.Sscan(string(text), &program, &sleeper, &supervisor)
		return err == nil
	})
	return program, sleeper, supervisor
}

func alive(pid int) bool {
	stat, ok := readStat(procPath(pid))
	return ok && stat.state != 'Z'
}

func TestNothingOutlivesARun(t *testing.T) {
	for ending, want := range map[string]Limit{"echo": None, "spin": CPU, "flood": Output} {
		t.Run(string(want), func(t *testing.T) {
			report := filepath.Join(t.TempDir(), "ids")
			result := run(t, newPool(t, 1), Spec{
				Args: guest("escape", report, ending), Limits: Limits{CPU: 500 * time.Millisecond, Output: mebibyte},
			})
			program, sleeper, _ := escapees(t, report)
			if result.Exceeded != want || alive(program) || alive(sleeper) {
				t.Errorf("exceeded %v; program alive: %t; setsid child alive: %t", result.Exceeded, alive(program), alive(sleeper))
			}
		})
	}
}

func TestNothingOutlivesTheMainProcess(t *testing.T) {
	// In a background job SIGINT is ignored, and only a handler stops that being inherited.
	ossignal.Notify(make(chan os.Signal, 1), syscall.SIGINT)
	defer ossignal.Reset(syscall.SIGINT)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(unix.SignalName(signal), func(t *testing.T) {
			report, temp := filepath.Join(t.TempDir(), "ids"), t.TempDir()
			judge := guestCommand("judge", "escape", report, "sleep")
			judge.Env = append(os.Environ(), "TMPDIR="+temp)
			judge.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			check(judge.Start())
			program, sleeper, supervisor := escapees(t, report)
			if len(must(os.ReadDir(temp))) == 0 {
				t.Error("the run has no folder where the test looks for one")
			}

			check(syscall.Kill(-judge.Process.Pid, signal)) // to the group, as a terminal does
			if judge.Wait() == nil {
				t.Error("the main process ignored the signal")
			}
			eventually(t, "all processes end", func() bool { return !alive(program) && !alive(sleeper) && !alive(supervisor) })
			if left := must(os.ReadDir(temp)); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestASignalledSupervisorIsAnErrorAndNotAVerdict(t *testing.T) {
	signals := map[syscall.Signal]bool{syscall.SIGTERM: true, syscall.SIGKILL: false}
	for signal, cleansUp := range signals {
		t.Run(unix.SignalName(signal), func(t *testing.T) {
			pool, report := newPool(t, 1), filepath.Join(t.TempDir(), "ids")
			failed := make(chan error)
			go func() {
				_, err := pool.Run(t.Context(), Spec{Args: guest("escape", report, "sleep")})
				failed <- err
			}()
			program, sleeper, supervisor := escapees(t, report)
			check(syscall.Kill(supervisor, signal))
			if !cleansUp {
				check(syscall.Kill(sleeper, syscall.SIGKILL))
			}
			if err := <-failed; err == nil {
				t.Error("Run succeeded")
			}
			eventually(t, "all processes end", func() bool { return !alive(program) && !alive(sleeper) })
			if result := run(t, pool, Spec{Args: guest("echo")}); !result.Succeeded() {
				t.Errorf("the next run gave %+v", result)
			}
		})
	}
}

func TestAChildInheritsOnlyItsStandardStreams(t *testing.T) {
	result := run(t, newPool(t, 1), Spec{Args: []string{"sh", "-c", "ls -l /proc/$$/fd; :"}, Confine: true})
	for target, want := range map[string]int{"memfd:": 1, "pidfd": 0, "landlock": 0} {
		if got := strings.Count(string(result.Stdout), target); got != want {
			t.Errorf("%d descriptors of %s in:\n%s", got, target, result.Stdout)
		}
	}
}
