package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestInputComesBackWhateverCameBefore(t *testing.T) {
	pool := newPool(t, 1)
	for _, size := range []int{3 * mebibyte, 10, 0, 70_000} {
		input := bytes.Repeat([]byte("0123456789"), size/10)
		result := run(t, pool, Spec{Args: guest("echo"), Stdin: input})
		if !result.Succeeded() || !bytes.Equal(result.Stdout, input) {
			t.Errorf("%d bytes in, %d out, stderr %q", len(input), len(result.Stdout), result.Stderr)
		}
	}
}

func TestExitCode(t *testing.T) {
	result := run(t, newPool(t, 1), Spec{Args: guest("exit", "7")})
	if result.ExitCode != 7 || result.Signal != "" || result.Exceeded != None || result.Succeeded() {
		t.Errorf("got %+v, want a plain exit with 7", result)
	}
}

func TestFailureToStartIsAnErrorAndSparesThePool(t *testing.T) {
	pool := newPool(t, 1)
	missing := filepath.Join(t.TempDir(), "missing")
	for _, spec := range []Spec{{}, {Args: []string{missing}}, {Args: guest("echo"), Dir: missing}} {
		if _, err := pool.Run(t.Context(), spec); err == nil {
			t.Errorf("%+v ran", spec)
		}
	}
	if result := run(t, pool, Spec{Args: guest("echo")}); !result.Succeeded() {
		t.Errorf("the next run gave %+v", result)
	}
}

func TestConcurrentRunsShareTheSlots(t *testing.T) {
	const jobs = 2
	pool := newPool(t, jobs)
	var running atomic.Int32
	var wg sync.WaitGroup
	for i := range 12 {
		wg.Go(func() {
			err := pool.With(t.Context(), func(slot *Slot) error {
				defer running.Add(-1)
				if n := running.Add(1); n > jobs {
					return fmt.Errorf("%d slots in use", n)
				}
				input := fmt.Append(nil, i)
				result, err := slot.Run(Spec{Args: guest("echo"), Stdin: input})
				if err == nil && !bytes.Equal(result.Stdout, input) {
					err = fmt.Errorf("run %d got %q", i, result.Stdout)
				}
				return err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestScratchIsLentEmptyAndRemovedOnClose(t *testing.T) {
	pool := newPool(t, 1)
	var scratch string
	for range 2 {
		err := pool.With(t.Context(), func(slot *Slot) error {
			scratch = slot.Scratch()
			if left := must(os.ReadDir(scratch)); len(left) > 0 {
				t.Errorf("the scratch folder holds %v", left)
			}
			if _, err := slot.Run(Spec{Args: guest("write", "file")}); err != nil {
				return err
			}
			locked := filepath.Join(scratch, "locked")
			return errors.Join(os.Mkdir(locked, 0o700),
				os.Rename(filepath.Join(scratch, "file"), filepath.Join(locked, "file")), os.Chmod(locked, 0o500))
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	check(pool.Close())
	if _, err := os.Stat(filepath.Dir(scratch)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after Close, Stat gives %v", err)
	}
}

func TestCancelStopsARunAndSparesThePool(t *testing.T) {
	pool := newPool(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	err := pool.With(ctx, func(slot *Slot) error {
		go cancel()
		_, err := slot.Run(Spec{Args: guest("sleep")})
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
	if result := run(t, pool, Spec{Args: guest("echo")}); !result.Succeeded() {
		t.Errorf("the next run gave %+v", result)
	}
}

func TestCloseStopsARunAndRefusesMore(t *testing.T) {
	pool := newPool(t, 1)
	err := pool.With(t.Context(), func(slot *Slot) error {
		go func() { check(pool.Close()) }()
		_, err := slot.Run(Spec{Args: guest("sleep")})
		return err
	})
	if _, later := pool.Run(t.Context(), Spec{Args: guest("echo")}); !errors.Is(err, ErrClosed) || !errors.Is(later, ErrClosed) {
		t.Errorf("got %v and then %v, want ErrClosed twice", err, later)
	}
}

func TestTempDirLastsUntilRemoved(t *testing.T) {
	dir, remove, err := TempDir()
	check(err)
	check(os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	check(remove())
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after remove, Stat gives %v", err)
	}
}

func TestLaterVariablesWin(t *testing.T) {
	req := must(newRequest(Spec{Args: guest("echo"), Env: []string{"A=1", "B=2", "A=3"}}, "scratch"))
	if want := []string{"B=2", "A=3"}; !slices.Equal(req.Env[:2], want) {
		t.Errorf("got %q, want %q first", req.Env, want)
	}
}

func TestUnreadInputIsReported(t *testing.T) {
	pool := newPool(t, 1)
	for want, args := range map[bool][]string{false: guest("echo"), true: guest("exit", "0")} {
		if got := run(t, pool, Spec{Args: args, Stdin: []byte("text")}).Unread; got != want {
			t.Errorf("%q: Unread is %t", args, got)
		}
	}
}
