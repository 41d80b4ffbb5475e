package dungeonfuzz_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/corpus/target"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
	"github.com/dungeonfuzz/dungeonfuzz/solvers"
)

// Run one target at a time: go test -run '^$' -fuzz FuzzSolvers -fuzztime 2m

func FuzzSolvers(f *testing.F) {
	target.Fuzz(f, func(_ context.Context, file []*dungeon.Dungeon) string {
		for _, d := range file {
			if _, report := disagreement(d, solvers.All()); report != "" {
				return report
			}
		}
		return ""
	})
}

func read(in io.Reader, strict bool) ([]*dungeon.Dungeon, []dungeon.Note, error) {
	reader := dungeon.NewReader(in)
	reader.Strict = strict
	file, err := reader.ReadAll()
	return file, reader.Notes(), err
}

func same(a, b []*dungeon.Dungeon) bool { return slices.EqualFunc(a, b, (*dungeon.Dungeon).Equal) }

func FuzzReader(f *testing.F) {
	sample := string(plan.Sample().Input)
	for _, seed := range []string{
		sample, strings.ReplaceAll(sample, "\n", "\r\n"), strings.ToLower(sample), "Input:\n```\n" + sample + "```\nOutput",
		"", "256 256 256\nS", "\ufeff1 1 6 S…E", "1 1 2\nＳＥ", "\xff\xfe1\x00 \x001\x00 \x002\x00\n\x00S\x00E\x00", "1 2 2\nS .\n# E\n",
		"1 2 65\n" + strings.Repeat("#", 65) + "\nS" + strings.Repeat(".", 63) + "E\n\n0 0 0\n",
		geometry.Hollow(geometry.Cube(dungeon.JudgeSide)).Dungeon(dungeon.Point{}, dungeon.Point{Level: 29}).String(),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var file []*dungeon.Dungeon
		var notes []dungeon.Note
		var err error
		// The densest input is an ellipsis for a row of 256 cells.
		if used := testenv.Allocated(func() { file, notes, err = read(bytes.NewReader(text), false) }); used > 1<<20+200*len(text) {
			t.Fatalf("%d bytes of input took %d of memory", len(text), used)
		}
		if fault, ok := errors.AsType[*dungeon.ParseError](err); err != nil && (!ok || fault.Line < 1 || fault.Dungeon < 1) {
			t.Fatalf("the error names no place: %v", err)
		}
		if trickled, _, again := read(iotest.OneByteReader(bytes.NewReader(text)), false); !same(trickled, file) || (again == nil) != (err == nil) {
			t.Fatalf("read a byte at a time: %.200v, %v; at once: %.200v, %v", trickled, again, file, err)
		}

		exact := dungeon.Format(file...)
		strict, _, strictErr := read(bytes.NewReader(text), true)
		if (strictErr == nil) != (err == nil && bytes.Equal(text, exact)) {
			t.Fatalf("strict: %v; lenient: %v; the exact form is %.200q", strictErr, err, exact)
		}
		if strictErr == nil && (!same(strict, file) || len(notes) > 0) {
			t.Fatalf("strict read %.200v; lenient read %.200v with the notes %v", strict, file, notes)
		}
		if again, _, err := read(bytes.NewReader(exact), true); err != nil || !same(again, file) {
			t.Fatalf("the round trip gave %.200v, %v; want %.200v", again, err, file)
		}
	})
}

func FuzzGenerators(f *testing.F) {
	for family := range gen.Families() {
		f.Add(uint64(family), uint8(family), int8(0), int8(0), int8(0), int8(family), 2.0, int16(0))
		f.Add(uint64(family), uint8(family), int8(30), int8(1+family%4), int8(29), int8(0), 2.0, int16(0))
	}
	f.Add(uint64(1), uint8(255), int8(30), int8(30), int8(30), int8(0), 0.3, int16(0))
	f.Add(uint64(1), uint8(255), int8(0), int8(0), int8(0), int8(0), 2.0, int16(13_000))
	f.Add(uint64(1), uint8(255), int8(1), int8(2), int8(2), int8(0), 2.0, int16(-1))

	f.Fuzz(func(t *testing.T, seed uint64, family uint8, levels, rows, cols, maxSide int8, rock float64, answer int16) {
		const sides = 36 // past the judge's 30, and still quick
		opts := gen.Options{
			Size:    dungeon.Size{Levels: int(levels % sides), Rows: int(rows % sides), Cols: int(cols % sides)},
			MaxSide: int(maxSide % sides), Answer: dungeon.Answer(answer),
		}
		if families := gen.Families(); int(family) < len(families) {
			opts.Families = []string{families[family].Name}
		}
		if !(rock >= 2) {
			opts.Rock = &rock
		}
		generator, err := gen.New(seed, opts)
		if err != nil {
			return
		}
		const count = 3
		reader := dungeon.NewReader(bytes.NewReader(dungeon.Format(generator.Take(count)...)))
		if reader.Strict, reader.MaxSide = true, opts.MaxSide; opts.MaxSide == 0 {
			reader.MaxSide = max(dungeon.JudgeSide, opts.Size.LongestSide())
		}
		file, err := reader.ReadAll()
		if err != nil || len(file) != count {
			t.Fatalf("%+v gave %d valid dungeons: %v", opts, len(file), err)
		}
		for _, d := range file {
			if opts.Size != (dungeon.Size{}) && d.Size() != opts.Size || answer != 0 && oracle.Certify(d).Answer() != opts.Answer {
				t.Fatalf("%+v gave\n%v", opts, brief{d})
			}
		}
	})
}
