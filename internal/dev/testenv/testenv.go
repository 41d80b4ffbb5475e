// Package testenv tells tests about the machine and the process that they run in.
package testenv

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Thorough reports whether the slow tests should run too, as they do in CI:
//
//	DUNGEONFUZZ_THOROUGH=1 go test ./...
//
// Call it inside a test: go test's cache of results does not see what a package reads as it starts.
func Thorough() bool { return os.Getenv("DUNGEONFUZZ_THOROUGH") != "" }

// Effort returns quick in the default run, and thorough under the switch.
func Effort[T any](quick, thorough T) T {
	if Thorough() {
		return thorough
	}
	return quick
}

// SkipUnlessThorough marks a test as too slow for the default run.
func SkipUnlessThorough(t testing.TB) {
	t.Helper()
	if !Thorough() {
		t.Skip("slow: set DUNGEONFUZZ_THOROUGH=1 to run it")
	}
}

// Main runs a package's tests with an empty cache of their own in place of the
// developer's. After a failure it keeps the cache, where the failing input may be saved.
func Main(m *testing.M) {
	cache, err := os.MkdirTemp("", "dungeonfuzz-test-cache-")
	if err == nil {
		err = os.Setenv("DUNGEONFUZZ_CACHE", cache)
	}
	if err != nil {
		log.Fatal(err)
	}
	if m.Run() == 0 {
		_ = os.RemoveAll(cache) // what is left costs only space
	}
}

// Need skips the test unless every program is on the PATH. When the variable
// CI is set it fails instead, so that CI cannot pass by testing nothing.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if isInstalled(program) {
			continue
		}
		if os.Getenv("CI") != "" {
			t.Fatalf("%s is not on the PATH, and CI must run this test", program)
		}
		t.Skipf("%s is not on the PATH", program)
	}
}

// isInstalled sees through a version manager such as pyenv, which keeps a shim for versions that are not in use.
func isInstalled(program string) bool {
	path, err := exec.LookPath(program)
	if err != nil || filepath.Base(filepath.Dir(path)) != "shims" {
		return err == nil
	}
	works, _ := shims.LoadOrStore(path, sync.OnceValue(func() bool { return exec.Command(path, "--version").Run() == nil }))
	return works.(func() bool)()
}

// shims remembers which work, as each takes a tenth of a second to ask.
var shims sync.Map

// Edited returns the text of a file after replacements, given as pairs of old and new text.
func Edited(t testing.TB, path string, pairs ...string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := string(content)
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s does not hold %q", path, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// Allocated returns how many bytes the process allocates while work runs.
func Allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
