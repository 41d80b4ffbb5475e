package dungeontest

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

// CheckProgram judges a contest program as "dungeonfuzz check" does, in processes of its own
// and under a judge's limits. It fails the test with the counterexample, the cause and a fix.
//
// The path is a source file in any language that the command knows, or the folder of a Go
// main package. No fix is looked for in a package that is more than a judge would take:
// one file, with imports from the standard library. It reads the environment variables of [Options].
func CheckProgram(t testing.TB, path string) {
	t.Helper()
	opts, err := Options{}.resolve()
	if err != nil {
		t.Fatal(err)
		return
	}
	site, jobs := judge.Sites[0], runtime.GOMAXPROCS(0)
	checker := &check.Checker{
		Pool: proc.NewPool(jobs), Site: site, Seed: opts.Seed, Budget: opts.Budget, Jobs: jobs, ShrinkTime: 10 * time.Second, Fix: true,
		Files: sync.OnceValue(func() []*plan.File { return site.Plan(opts.Seed) }),
	}
	defer func() { _ = checker.Pool.Close() }() // a leftover is removed when the process ends

	program, err := locate(t, path)
	if err != nil {
		t.Fatal(safe.Text(err.Error()))
		return
	}
	if program.built {
		checker.Fix = false
		checker.Site.Memory += goRuntimeMemory
	}
	submission, quiet := check.Submission{Path: program.path}, func(string, float64) {}
	record := checker.Check(t.Context(), submission, quiet)
	switch {
	case record == nil:
		t.Fatal(context.Cause(t.Context()))
		return
	case record.Error != "":
		t.Fatal(safe.Text(record.Error))
		return
	case program.built:
		record.Solution, record.NoFix = path, "there is repair only for a program of one file that imports the standard library alone"
	default:
		if record.Fix != nil {
			_ = check.SaveFix(record, "") // without its file, the fix is still printed
			record.Fix.Apply = check.PatchCommand(program.path, record.Fix)
		}
		record.Reproduce = safe.Command(slices.Concat([]string{"dungeonfuzz", "check", program.path}, opts.flags())...)
	}
	conclude(t, record)
}

// goRuntimeMemory is the allowance that a Go source gets, and an executable does not.
const goRuntimeMemory = 64 << 20

// A program is a file that a checker can take.
type program struct {
	path  string
	built bool // it is an executable, made from the user's package
}

// locate returns a file as it is. For a folder it returns the one source, or else builds the package.
func locate(t testing.TB, path string) (program, error) {
	// The commands in the report should work from any folder.
	path, err := filepath.Abs(path)
	if err != nil {
		return program{}, err
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return program{path: path}, err
	}
	pkg, err := build.ImportDir(path, 0)
	switch {
	case len(pkg.GoFiles) == 0:
		return program{}, fmt.Errorf("%s holds no Go package: for another language, give the source file", path)
	case !pkg.IsCommand():
		return program{}, fmt.Errorf("%s is package %s, not main: to test a function, use dungeontest.Check", path, pkg.Name)
	case err != nil && len(pkg.GoFiles) > 1: // the compiler has more to say about one file
		return program{}, err
	}
	goCommand := func(args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), "go", append(args, pkg.GoFiles...)...)
		var complaints strings.Builder
		command.Dir, command.Stderr = path, &complaints
		out, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s in %s: %w\n%s", args[0], path, err, safe.Clip(complaints.String(), 2000))
		}
		return string(out), nil
	}
	sources, err := goCommand("list", "-e", "-deps", "-f", "{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{end}}")
	if err != nil {
		return program{}, err
	} else if strings.Count(sources, "\n") <= 1 {
		return program{path: filepath.Join(path, pkg.GoFiles[0])}, nil
	}
	// "go test" keeps a result until a file changes that the test process itself looked at.
	for source := range strings.Lines(sources) {
		_, _ = os.Stat(strings.TrimSuffix(source, "\n"))
	}
	executable := filepath.Join(t.TempDir(), "program.exe")
	_, err = goCommand("build", "-o", executable)
	return program{executable, true}, err
}
