package dungeontest_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/dungeontest"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// A recorder keeps the failure that would end a test.
type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Log(...any)               {}
func (r *recorder) Helper()                  {}
func (r *recorder) Context() context.Context { return context.Background() }
func (r *recorder) Fatal(args ...any)        { r.failure = fmt.Sprint(args...) }

func (r *recorder) between(from, to string) string {
	_, rest, _ := strings.Cut(r.failure, from)
	rest, _, _ = strings.Cut(rest, to)
	return from + rest
}

func failureOf[S dungeontest.Solver](solve S) string {
	r := new(recorder)
	dungeontest.Check(r, solve)
	return r.failure
}

func solveCells(cells [][][]byte) int {
	text := fmt.Appendln(nil, len(cells), len(cells[0]), len(cells[0][0]))
	for _, level := range cells {
		text = fmt.Appendf(text, "%s\n\n", bytes.Join(level, []byte("\n")))
		clear(level[0]) // a solver may scribble on its cells
	}
	file, _ := dungeon.Parse(text)
	return int(solvers.Bitset(file[0]))
}

func solveFile(in io.Reader, out io.Writer) {
	file, _ := dungeon.NewReader(in).ReadAll()
	for _, d := range file {
		fmt.Fprintln(out, solvers.Bitset(d))
	}
}

func TestRightSolversPassInEveryForm(t *testing.T) {
	type named func(*dungeon.Dungeon) dungeon.Answer
	dungeontest.Check(t, named(solvers.Bitset))
	dungeontest.Check(t, solveCells)
	dungeontest.Check(t, solveFile)
}

func TestFailuresAreShrunkAndExplained(t *testing.T) {
	previous := dungeon.Trapped
	for name, c := range map[string]struct {
		failure string
		want    []string
	}{
		"cells": {failureOf(func(cells [][][]byte) int { return max(solveCells(cells), 0) }),
			[]string{"WA", "\n1 1 3\n", "Expected: Trapped!", "Got:      Escaped in 0"}},
		"file": {failureOf(func(in io.Reader, out io.Writer) { fmt.Fprintln(out, "debug"); solveFile(in, out) }),
			[]string{"\n1 1 2\n", "Got:      debug", "remove the debugging output"}},
		"panic": {failureOf(func(d *dungeon.Dungeon) dungeon.Answer {
			return solvers.Bitset(d) + [3]dungeon.Answer{}[d.Size().Levels]
		}),
			[]string{"RE", "\n3 1 1\n", "panic: runtime error: index out of range", "dungeontest_test.go:"}},
		"goexit": {failureOf(func(*dungeon.Dungeon) dungeon.Answer { runtime.Goexit(); return 0 }),
			[]string{"RE", "ended its goroutine"}},
		"state": {failureOf(func(d *dungeon.Dungeon) dungeon.Answer {
			if answer := solvers.Bitset(d); answer != dungeon.Trapped {
				previous = answer
			}
			return previous
		}), []string{"WA", "two different answers"}},
	} {
		for _, want := range c.want {
			if !strings.Contains(c.failure, want) {
				t.Errorf("%s: no %q in:\n%s", name, want, c.failure)
			}
		}
	}
}

func TestAnInputThatCannotShrinkIsSaved(t *testing.T) {
	failure := failureOf(func(d *dungeon.Dungeon) dungeon.Answer {
		if size := d.Size(); size.Levels >= 15 && size.Rows >= 15 {
			return 0
		}
		return solvers.Bitset(d)
	})
	saved := regexp.MustCompile(`Saved: (.*\.in)`).FindStringSubmatch(failure)
	if saved == nil || strings.Count(failure, "\n") > 40 {
		t.Fatalf("report:\n%s", failure)
	}
	if text, err := os.ReadFile(saved[1]); err != nil || !bytes.HasPrefix(text, []byte("15 15 1\n")) {
		t.Errorf("saved %.20q, %v", text, err)
	}
}

func TestTheCommandLinesLibrariesAreNotImported(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !bytes.Contains(out, []byte("pgregory.net/rapid")) {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	if found := regexp.MustCompile(`.*(cobra|pflag|/mpb|notify|internal/cli).*`).FindAll(out, -1); found != nil {
		t.Errorf("dungeontest imports %s", found)
	}
}
