package diagnose

// This file has what the tests of single probes share. They give a probe its counterexample, so nothing is judged or shrunk first.

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

type (
	cave   = *dungeon.Dungeon
	answer = dungeon.Answer
)

const ms = time.Millisecond

// A turn is one dungeon of a run.
type turn struct {
	cave
	earlier []cave
	right   answer
}

func (t turn) open() int      { return geometry.CountOpen(t.cave) }
func (t turn) searched() int  { return reached(newTrial(t.cave).proof) }
func (t turn) widest() int    { return slices.Max(newTrial(t.cave).proof.Layers()) }
func (t turn) is(d cave) bool { return t.Equal(d) }

// A fault gives a program's answer. It crashes for crashed, prints nothing for garbled, and hangs for unknown.
type fault func(turn) answer

func when(holds func(turn) bool, wrong answer) fault {
	return func(t turn) answer {
		if holds(t) {
			return wrong
		}
		return t.right
	}
}

// but gives another answer to one dungeon.
func (f fault) but(d cave, got answer) fault {
	return func(t turn) answer {
		if t.is(d) {
			return got
		}
		return f(t)
	}
}

func always(wrong answer) fault { return func(turn) answer { return wrong } }

func never(t turn) answer { return t.right }

// A fake is a program with a fault, or with a made-up cost out of a limit of one second. It notes its runs.
type fake struct {
	problem  *problem.Problem // Dungeon Master if nil
	fault    fault
	buffered bool // a crash loses its output
	start    time.Duration
	cost     func(turn) time.Duration

	files  [][]cave
	slacks []float64
}

func (f *fake) Run(_ context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	mazes, err := f.problem.ReadExact(bytes.NewReader(input))
	if err != nil && string(input) != "0 0 0\n" {
		return verdict.Outcome{Stopped: verdict.RE}, nil
	}
	var file []cave
	for _, m := range mazes {
		file = append(file, m.(cave))
	}
	f.files, f.slacks = append(f.files, file), append(f.slacks, slack)
	out, limit := verdict.Outcome{CPU: f.start, TimeLimit: time.Second}, time.Duration(slack*float64(time.Second))
	for i, d := range file {
		t := turn{d, file[:i], solvers.Bitset(d)}
		got := t.right
		if f.fault != nil {
			got = f.fault(t)
		}
		if f.cost != nil {
			out.CPU += f.cost(t)
		}
		switch {
		case got == unknown || out.CPU > limit:
			return verdict.Outcome{Stopped: verdict.TLE, CPU: limit, TimeLimit: time.Second}, nil
		case got == crashed:
			if out.Stopped = verdict.RE; f.buffered {
				out.Stdout = nil
			}
			return out, nil
		case got != garbled:
			out.Stdout = f.problem.AppendLine(out.Stdout, i, d, got)
		}
	}
	return out, nil
}

// lab runs the program on a counterexample, and forgets that run.
func (f *fake) lab(t *testing.T, file ...cave) *lab {
	t.Helper()
	if f.problem == nil {
		f.problem = problem.Default()
	}
	l := labOf(t, f, verdict.TestOf(f.problem, file...))
	f.files, f.slacks = nil, nil
	return l
}

// sizes lists how many dungeons each run had.
func (f *fake) sizes() (sizes []int) {
	for _, file := range f.files {
		sizes = append(sizes, len(file))
	}
	return sizes
}

func labOf(t *testing.T, solution verdict.Solution, test *verdict.Test) *lab {
	t.Helper()
	run, err := test.Try(t.Context(), solution, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &lab{space: space{test.Problem}, ctx: t.Context(), solution: solution, test: test, run: run}
}

func (f fault) lab(t *testing.T, file ...cave) *lab {
	t.Helper()
	return (&fake{fault: f}).lab(t, file...)
}

func (f fault) labIn(t *testing.T, p *problem.Problem, file ...cave) *lab {
	t.Helper()
	return (&fake{problem: p, fault: f}).lab(t, file...)
}

// A scripted program sees its input as text.
type scripted func(input string, slack float64) verdict.Outcome

func (s scripted) Run(_ context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	return s(string(input), slack), nil
}

// says checks that the findings hold each part of want between " … ". An empty want stands for silence.
func says(t *testing.T, findings Findings, want string) {
	t.Helper()
	var got string
	for _, f := range findings {
		got += fmt.Sprintf("%s: %s; %s: %s\n", f.ID, f.Text, f.Wrong, f.Remedy)
	}
	if want == "" && got != "" || !all(strings.Split(want, " … "), func(part string) bool { return strings.Contains(got, part) }) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// same compares two values as they print.
func same(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// drawn reads a dungeon with a space between rows, and a bar between levels.
func drawn(picture string) cave {
	levels := strings.Split(picture, "|")
	rows := strings.Fields(levels[0])
	cells := strings.NewReplacer(" ", "\n", "|", "\n\n").Replace(picture)
	file, err := dungeon.Parse(fmt.Appendf(nil, "%d %d %d\n%s\n\n0 0 0\n", len(levels), len(rows), len(rows[0]), cells))
	if err != nil {
		panic(err)
	}
	return file[0]
}

// hall has no rock, and S and E in opposite corners.
func hall(levels, rows, cols int) cave {
	size := dungeon.Size{Levels: levels, Rows: rows, Cols: cols}
	return geometry.Hollow(size).Dungeon(dungeon.Point{}, geometry.FarCorner(size))
}

func copies(d cave, count int) []cave { return slices.Repeat([]cave{d}, count) }

// flat is a problem of one level, with sides from 1 to most, letters for the ends, and any further rules.
func flat(most int, rules string) *problem.Problem {
	if !strings.Contains(rules, "corners") {
		rules += "\nstart = 'S'\nexit = 'E'"
	}
	p, err := problem.Parse("flat", fmt.Appendf(nil, `name = "Flat"
rows = [1, %[1]d]
columns = [1, %[1]d]
open = "."
rock = "#"
cases = "eof"
input = "{rows} {columns}\n{grid}\n"
escaped = "{moves}"
trapped = "stuck"
%s
`, most, rules))
	if err != nil {
		panic(err)
	}
	return p
}
