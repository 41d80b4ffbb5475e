package cli_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"dungeonfuzz": func() { os.Exit(cli.Main()) },
		"gen":         func() { os.Exit(gencmd.Main()) },
		"contestant":  func() { contestant(os.Args[1]) },
	})
}

// contestant is a solution that needs no compiler, with the flaw that it is given.
func contestant(flaw string) {
	file, _ := dungeon.NewReader(os.Stdin).ReadAll()
	var out strings.Builder
	for _, d := range file {
		answer := solvers.Bitset(d)
		line := answer.String() + "\n"
		switch trapped := answer == dungeon.Trapped; {
		case flaw == "lazy" && answer > 3:
			line = "Trapped!\n"
		case flaw == "spaced":
			line += "\n"
		case flaw == "rude":
			line = "\x1b]0;owned\a\u009b2J" + line
		case flaw == "crash" && trapped:
			panic("no way out")
		case flaw == "sleep" && trapped:
			time.Sleep(time.Minute)
		case flaw == "flood" && trapped:
			_, _ = io.Copy(os.Stdout, strings.NewReader(strings.Repeat("Trapped!\n", 2<<20)))
		}
		out.WriteString(line)
	}
	fmt.Print(out.String())
}

func TestScripts(t *testing.T) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	builds := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DUNGEONFUZZ_CACHE", builds)
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("HOME", os.Getenv("HOME")) // version managers find their runtimes there
			return errors.Join(
				os.CopyFS(filepath.Join(env.WorkDir, "examples"), dungeonfuzz.Examples()),
				os.WriteFile(filepath.Join(env.WorkDir, "sample.in"), plan.Sample().Input, 0o666),
				os.WriteFile(filepath.Join(env.WorkDir, "sample.ans"), plan.Sample().Expected, 0o666))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "await": await},
		Condition: func(condition string) (bool, error) {
			if condition == "thorough" {
				return testenv.Thorough(), nil
			}
			program, known := strings.CutPrefix(condition, "have:")
			_, err := exec.LookPath(program)
			if !known || err != nil && os.Getenv("CI") != "" {
				return false, fmt.Errorf("CI must run this script, but [%s] does not hold", condition)
			}
			return err == nil, nil
		},
	})
}

// status N COMMAND... runs a command and requires its exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exited, ran := errors.AsType[*exec.ExitError](err)
		if !ran {
			ts.Fatalf("%v", err)
		}
		got = exited.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// await FILE TEXT waits until a background command has written the text to the file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if text, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
			return
		}
	}
	ts.Fatalf("%s never held %q", args[0], args[1])
}
