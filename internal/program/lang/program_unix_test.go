//go:build unix

package lang

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

func TestDetect(t *testing.T) {
	self, _ := os.Executable()
	marked := write(t, "notes", "plain text")
	if err := os.Chmod(marked, 0o755); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"A.CPP": "C++", "a.kt": "Kotlin", "a.h": "", t.TempDir(): "", marked: "",
		self: "executable", write(t, "script", "#!/bin/sh\n"): "executable",
	} {
		if got, ok := Detect(path); got != want || ok != (want != "") {
			t.Errorf("Detect(%q) = %q, %t; want %q", path, got, ok, want)
		}
	}
}

func TestScriptsAndCommandsGetTheirInterpretersAllowance(t *testing.T) {
	testenv.Need(t, "python3")
	base := proc.Limits{CPU: time.Second, Memory: 128 * mebibyte, Output: 7}
	forPython := proc.Limits{CPU: 5 * time.Second, Memory: 288 * mebibyte, Output: 7}
	script := write(t, "script", "#!/usr/bin/env python3\n"+doubleInPython)
	t.Chdir(filepath.Dir(script))
	writeBeside(t, script, "shell", "#!/bin/sh\nread n; echo twice $((2 * n))\n")

	programs := map[*Program]proc.Limits{build(t, "script", probing): forPython, build(t, "shell", probing): base}
	for line, want := range map[string]proc.Limits{"python3 script": forPython, "./script": forPython, "sh shell": base} {
		p, err := Command(strings.Fields(line), Options{})
		if err != nil {
			t.Fatal(err)
		}
		programs[p] = want
	}
	for p, want := range programs {
		wantOutput(t, p, input, answer)
		if got := p.Allow(base); got != want || p.Allow(proc.Limits{}) != (proc.Limits{}) {
			t.Errorf("%q is allowed %+v, want %+v", p.args, got, want)
		}
	}
}

func TestWhatCannotStartIsAnError(t *testing.T) {
	for _, argv := range [][]string{nil, {"no-such-program"}, {"./no-such-program"}} {
		if _, err := Command(argv, Options{}); err == nil {
			t.Errorf("Command(%q) succeeded", argv)
		}
	}
	wantNotJudged(t, write(t, "script", "#!/usr/bin/env no-such-interpreter\n"), Options{}, "no-such-interpreter")
}

func TestAShimIsAskedOnce(t *testing.T) {
	testenv.Need(t, "python3")
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("PYTHON", write(t, "shim", "#!/bin/sh\necho >>'"+log+"'\nexec python3 \"$@\"\n"))
	for range 2 {
		wantOutput(t, build(t, write(t, "a.py", doubleInPython), Options{}), input, answer)
	}
	if text, _ := os.ReadFile(log); len(text) != 1 {
		t.Errorf("the shim ran %d times", len(text))
	}
}

func TestAConfinedSolutionSeesNoSecretsAndCannotTouchTheCache(t *testing.T) {
	t.Setenv("SECRET", "secret")
	planted := filepath.Join(os.Getenv("DUNGEONFUZZ_CACHE"), "planted")
	path := write(t, "script", "#!/bin/sh\necho \"[$SECRET]\"\ntouch '"+planted+"' && echo planted\nexit 0\n")
	confined := "[]\n"
	if strings.Contains(proc.Unconfined(), "unconfined") {
		confined += "planted\n"
	}
	wantOutput(t, build(t, path, Options{}), "", confined)
	wantOutput(t, build(t, path, Options{Unconfined: true}), "", "[secret]\nplanted\n")
}

func TestStaticArraysCountOnlyIfTouchedOrTooBigToLoad(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("depends on how Linux loads programs, and on a code model of x86-64")
	}
	t.Parallel()
	wantOutput(t, build(t, write(t, "a.c", "char spare[1 << 30];\n"+doubleInC), Options{}), input, answer)

	// Where the kernel does grant this much, touching it exceeds the limit too.
	p := build(t, write(t, "a.c", "volatile char a[1L << 44];\nint main(void) { for (long i = 0;; i += 4096) a[i] = 1; }"),
		Options{Flags: []string{"-mcmodel=medium"}})
	if result := run(t, p, ""); result.Exceeded != proc.Memory {
		t.Errorf("exceeded %v: %s", result.Exceeded, p.Crash(result))
	}
}
