// Package gencmd is the gen command. It imports little, because shell loops start
// it thousands of times; dungeonfuzz mounts the same code as a subcommand.
package gencmd

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// The help text.
const (
	Usage   = "gen [SEED]"
	Summary = "Print generated dungeons in the judge's format"
	Details = `The same seed and flags give the same bytes on any machine. Without a seed, one is
drawn and named on standard error. Without --family, the families are mixed.`
	Examples = `  gen 7 > in                                    one dungeon, for a shell loop
  gen 1 --cases 10 --answers 1.out > 1.in       a test and its expected output
  gen 1 --family longest                        the greatest answer known
  gen 1 --rock 0.3 --size 30x30x30              random rock
  gen 1 --answer 10000                          exactly 10,000 minutes
  gen --exhaustive 4                            every dungeon of up to 4 cells
  gen 1 --problem boj2178 --size 100x100        a legal input of another problem`
	ProblemUsage = "take the problem from `NAME|FILE`: a built-in one (see dungeonfuzz problems) or your own"
)

// maxExhaustive keeps the output finite in practice: 16 cells already give 90 million dungeons.
const maxExhaustive = 16

// A Command holds the flags of one run.
type Command struct {
	// Flags is the standard library's, because pflag links the C library, which takes a millisecond to load.
	Flags *flag.FlagSet
	order []string
	given map[string]bool

	opts              gen.Options
	cases, exhaustive int
	answersPath       string
	list              bool
	// problem is nil for Dungeon Master, whose sides gen does not limit.
	problem           *problem.Problem
	problemName, size string
}

// New returns a command with its flags defined.
func New() *Command {
	c := &Command{Flags: flag.NewFlagSet("gen", flag.ContinueOnError), given: map[string]bool{}, cases: 1}
	c.Flags.SetOutput(io.Discard)
	c.define("cases", "print `N` dungeons (default 1)", between(&c.cases, 1, math.MaxInt))
	c.define("family", "use only the families `A,B` (see --list)", func(text string) error {
		c.opts.Families = append(c.opts.Families, strings.Split(strings.ReplaceAll(text, " ", ""), ",")...)
		return nil
	})
	c.define("size", "make every dungeon `LxRxC`, or RxC in a flat problem", func(text string) error { c.size = text; return nil })
	c.define("min-size", "draw sides of at least `N` (default 1)", between(&c.opts.MinSide, 1, dungeon.MaxSide))
	c.define("max-size", "draw sides of at most `N` (default 30)", between(&c.opts.MaxSide, 2, dungeon.MaxSide))
	c.define("rock", "fill the share `P`, from 0 to 1, of the family noise with rock", func(text string) error {
		share, err := strconv.ParseFloat(text, 64)
		if c.opts.Rock = &share; err != nil {
			return errors.New("expected a share from 0 to 1, such as 0.3")
		}
		return nil
	})
	c.define("answer", "build dungeons whose answer is `N|trapped`", func(text string) (err error) {
		c.opts.Answer, err = parseAnswer(text)
		return err
	})
	c.define("answers", "write the expected output to `FILE`", func(text string) error {
		if c.answersPath = text; text == "" || text == "-" {
			return errors.New("expected a file: standard output takes the dungeons")
		}
		return nil
	})
	c.define("exhaustive", "print every dungeon of up to `N` cells (16 at most) instead; it takes no seed", between(&c.exhaustive, 2, maxExhaustive))
	c.define("problem", ProblemUsage, func(text string) error { c.problemName = text; return nil })
	c.Flags.BoolVar(&c.list, "list", false, "list the families")
	c.order = append(c.order, "list")
	return c
}

func (c *Command) define(name, usage string, set func(string) error) {
	c.order = append(c.order, name)
	c.Flags.Func(name, usage, func(text string) error { c.given[name] = true; return set(text) })
}

// InOrder returns the flags as the help lists them.
func (c *Command) InOrder() (flags []*flag.Flag) {
	for _, name := range c.order {
		flags = append(flags, c.Flags.Lookup(name))
	}
	return flags
}

// Parse takes flags before and after the other arguments, which it returns.
func (c *Command) Parse(args []string) (others []string, err error) {
	for err = c.Flags.Parse(args); err == nil && c.Flags.NArg() > 0; err = c.Flags.Parse(c.Flags.Args()[1:]) {
		others = append(others, c.Flags.Arg(0))
	}
	return others, err
}

func between(target *int, least, most int) func(string) error {
	return func(text string) (err error) {
		if *target, err = strconv.Atoi(text); err == nil && least <= *target && *target <= most {
			return nil
		} else if most == math.MaxInt {
			return fmt.Errorf("expected a whole number, at least %d", least)
		}
		return fmt.Errorf("expected a whole number from %d to %d", least, most)
	}
}

// resolve reads the flags whose meaning depends on the problem.
func (c *Command) resolve() (err error) {
	if c.given["problem"] && !strings.EqualFold(c.problemName, problem.Names()[0]) {
		if c.problem, err = problem.Load(c.problemName); err != nil {
			return fmt.Errorf("--problem: %w", err)
		}
	}
	if c.given["size"] {
		if c.opts.Size, err = parseSize(c.size, c.problem != nil && c.problem.Flat()); err != nil {
			return fmt.Errorf("invalid value %q for --size: %w", c.size, err)
		}
	}
	if c.problem != nil && c.opts.Answer > 0 { // the flag gives the number that is printed
		if c.opts.Answer -= dungeon.Answer(c.problem.Surplus()); c.opts.Answer < 1 {
			return errors.New("--answer: a route between two different cells has at least 2")
		}
	}
	return nil
}

func parseSize(text string, flat bool) (size dungeon.Size, err error) {
	bad := errors.New("expected levels, rows and columns, as in 3x4x5")
	parts := strings.Split(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if flat {
		bad = errors.New("expected rows and columns, as in 4x5")
	}
	if flat && len(parts) == 2 {
		parts = append([]string{"1"}, parts...)
	}
	if len(parts) != 3 {
		return size, bad
	}
	for i, side := range []*int{&size.Levels, &size.Rows, &size.Cols} {
		if *side, err = strconv.Atoi(parts[i]); err != nil {
			return size, bad
		}
	}
	return size, size.Validate()
}

func parseAnswer(text string) (dungeon.Answer, error) {
	if strings.EqualFold(text, "trapped") {
		return dungeon.Trapped, nil
	}
	minutes, err := strconv.Atoi(text)
	if err != nil || minutes < 1 {
		return 0, errors.New(`expected "trapped" or a number of minutes, at least 1 because S and E differ`)
	}
	return dungeon.Answer(minutes), nil
}

func (c *Command) checkExhaustive(args []string) error {
	if len(args) > 0 {
		return errors.New("--exhaustive prints one fixed list, so it takes no seed")
	}
	for _, name := range []string{"cases", "family", "size", "min-size", "max-size", "rock", "answer"} {
		if c.given[name] {
			return fmt.Errorf("--exhaustive prints one fixed list, so it cannot be combined with --%s", name)
		}
	}
	return nil
}
