package gencmd

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/app"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
)

// Main runs gen as a program of its own, and returns the exit status.
func Main() int {
	command := New()
	showVersion := command.Flags.Bool("version", false, "print the version")
	args, err := command.Parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(outfile.Stdout, "%s.\n\n%s\n\nUsage:\n  %s [flags]\n\nExamples:\n%s\n\nFlags:\n", Summary, Details, Usage, Examples)
		for _, each := range append(command.InOrder(), command.Flags.Lookup("version")) {
			value, usage := flag.UnquoteUsage(each)
			fmt.Fprintf(outfile.Stdout, "  --%-18s %s\n", each.Name+" "+value, usage)
		}
		err = nil
	case err != nil:
		// The flag package writes names with one dash.
		err = fmt.Errorf("%s (see gen --help)", strings.NewReplacer("flag -", "--", "defined: -", "defined: --", "argument: -", "argument: --").Replace(err.Error()))
	case *showVersion:
		fmt.Fprintln(outfile.Stdout, "gen version", app.Version())
	default:
		err = command.Run(args, outfile.Stdout, os.Stderr)
	}
	if err = cmp.Or(err, outfile.Stdout.Err()); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		return app.ExitTrouble
	}
	return app.ExitOK
}

// Run does what the parsed flags and the remaining arguments ask.
func (c *Command) Run(args []string, stdout, stderr io.Writer) error {
	if c.list {
		for _, family := range gen.Families() {
			fmt.Fprintf(stdout, "%-17s %s\n", family.Name, family.Purpose)
		}
		return nil
	}
	if err := c.resolve(); err != nil {
		return err
	}
	file, err := c.dungeons(args, stderr)
	if err != nil {
		return err
	}
	return c.write(stdout, file)
}

// cases are the dungeons of a file. Their count is set if the problem needs it.
type cases struct {
	all   iter.Seq[*dungeon.Dungeon]
	count int
}

func (c *Command) dungeons(args []string, stderr io.Writer) (cases, error) {
	if c.given["exhaustive"] {
		if err := c.checkExhaustive(args); err != nil {
			return cases{}, err
		}
		return c.everyDungeon(), nil
	}
	seed, err := parseSeed(args)
	if err != nil {
		return cases{}, err
	}
	var stream generate.Stream
	if c.problem == nil {
		stream, err = gen.New(seed, c.opts)
	} else {
		stream, err = generate.New(c.problem, seed, c.opts)
	}
	if err != nil {
		return cases{}, err
	}
	if len(args) == 0 {
		fmt.Fprintln(stderr, "gen: seed", seed)
	}
	return cases{count: c.cases, all: func(yield func(*dungeon.Dungeon) bool) {
		for range c.cases {
			if !yield(stream.Next()) {
				return
			}
		}
	}}, nil
}

func (c *Command) everyDungeon() cases {
	if c.problem == nil {
		return cases{all: gen.Exhaustive(c.exhaustive)}
	}
	file := cases{all: generate.Exhaustive(c.problem, c.exhaustive)}
	for range file.all {
		file.count++
	}
	return file
}

func parseSeed(args []string) (uint64, error) {
	if len(args) == 0 {
		return rand.Uint64N(1e9), nil
	}
	if len(args) > 1 {
		return 0, errors.New("gen takes one seed at most; --cases sets the number of dungeons")
	}
	seed, err := strconv.ParseUint(args[0], 10, 64)
	if err != nil {
		return 0, fmt.Errorf("seed %q: expected a whole number from 0 to 2^64-1", args[0])
	}
	return seed, nil
}
