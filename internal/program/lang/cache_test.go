package lang

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestCacheGoesByContentFlagsAndCompiler(t *testing.T) {
	counted := countCompilations(t, "CC", "gcc")
	compilations := func(source string, flags ...string) int {
		wantOutput(t, build(t, write(t, "a.c", source), Options{Flags: flags}), input, answer)
		return counted()
	}
	got := []int{compilations(doubleInC), compilations(doubleInC), compilations(doubleInC + "\n"), compilations(doubleInC, "-O1")}
	countCompilations(t, "CC", "gcc") // another compiler, which calls the first
	got = append(got, compilations(doubleInC))
	if want := []int{1, 0, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("the compiler ran %v times, want %v", got, want)
	}
}

func TestADamagedBuildIsMadeAgain(t *testing.T) {
	compilations := countCompilations(t, "CC", "gcc")
	path := write(t, "a.c", "int most = INT_MAX;\n"+doubleInC)
	p := build(t, path, Options{})
	for name, damage := range map[string]func(program string) error{
		"cut short":    func(program string) error { return os.Truncate(program, 1000) },
		"removed":      os.Remove,
		"not runnable": func(program string) error { return os.Chmod(program, 0o644) },
		"zeroed": func(program string) error {
			text, err := os.ReadFile(program)
			return errors.Join(err, os.WriteFile(program, make([]byte, len(text)), 0o755))
		},
		"manifest cut short": func(program string) error { return os.Truncate(filepath.Join(filepath.Dir(program), manifestName), 9) },
	} {
		if err := damage(p.args[0]); err != nil {
			t.Fatal(err)
		}
		compilations()
		wantOutput(t, build(t, path, Options{}), input, answer)
		rebuilt := compilations()
		if p = build(t, path, Options{}); rebuilt == 0 || compilations() != 0 || noteIDs(p) != "missing-header" {
			t.Errorf("%s: compiled %d times, then not found in the cache with its notes: %v", name, rebuilt, p.Notes)
		}
	}
}

func TestOnlyOldBuildsAreEvicted(t *testing.T) {
	c := cache{folder: t.TempDir()}
	key := strings.Repeat("a", 32)
	for name, age := range map[string]time.Duration{key + "-1": 0, key + "-2": 2 * unusedFor, "notes": 2 * unusedFor} {
		folder := filepath.Join(c.folder, name)
		if err := errors.Join(os.Mkdir(folder, 0o755), os.Chtimes(folder, time.Time{}, time.Now().Add(-age))); err != nil {
			t.Fatal(err)
		}
	}
	c.evict()
	if left, _ := fs.Glob(os.DirFS(c.folder), "*"); !slices.Equal(left, []string{key + "-1", "notes"}) {
		t.Errorf("left %q", left)
	}
}

func TestConcurrentBuildsOfOneSource(t *testing.T) {
	t.Parallel()
	path := write(t, "a.c", "/* raced */"+doubleInC)
	programs, errs := make([]*Program, 4), make([]error, 4)
	var wg sync.WaitGroup
	for i := range programs {
		wg.Go(func() { programs[i], errs[i] = Build(t.Context(), pool, path, Options{}) })
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	for _, p := range programs {
		wantOutput(t, p, input, answer)
	}
}

func TestAnUnwritableCacheGivesWayToATemporaryOne(t *testing.T) {
	path := write(t, "a.c", doubleInC)
	t.Setenv("DUNGEONFUZZ_CACHE", path) // a file, which even root cannot use as a folder
	p := build(t, path, Options{})
	wantOutput(t, p, input, answer)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(p.args[0]); err == nil {
		t.Errorf("%s outlived Close", p.args[0])
	}
}

func TestACacheThatFailsDuringABuildGivesWayToo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the compiler is a shell script")
	}
	testenv.Need(t, "gcc")
	path, compiler := write(t, "a.c", doubleInC), filepath.Join(t.TempDir(), "cc")
	if err := os.WriteFile(compiler, []byte("#!/bin/sh\nrm -rf \"$DUNGEONFUZZ_CACHE/builds\"\nexec gcc \"$@\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CC", compiler)
	t.Setenv("DUNGEONFUZZ_CACHE", t.TempDir())
	p := build(t, path, Options{})
	if wantOutput(t, p, input, answer); strings.HasPrefix(p.args[0], os.Getenv("DUNGEONFUZZ_CACHE")) {
		t.Errorf("%s is in the cache", p.args[0])
	}
}
