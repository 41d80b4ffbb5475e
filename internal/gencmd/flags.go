// Package gencmd is the gen command. It imports little, because shell loops start
// it thousands of times; dungeonfuzz mounts the same code as a subcommand.
package gencmd

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
)

// The help text.
const (
	Usage   = "gen [SEED]"
	Summary = "Print generated dungeons in the judge's format"
	Details = `The same seed and flags give the same bytes on any machine. Without a seed, one is
drawn and named on standard error. Without --family, all families are mixed.`
	Examples = `  gen 7 > in                                    one dungeon, for a shell loop
  gen 1 --cases 10 --answers 1.out > 1.in       a test and its expected output
  gen 1 --family longest                        the greatest answer known
  gen 1 --rock 0.3 --size 30x30x30              random rock
  gen 1 --answer 10000                          exactly 10,000 minutes
  gen --exhaustive 4                            every dungeon of up to 4 cells`
)

// maxExhaustive keeps the output finite in practice: 16 cells already give 90 million dungeons.
const maxExhaustive = 16

// A Command holds the flags of one run.
type Command struct {
	flags                      *pflag.FlagSet
	cases, maxSide, exhaustive int
	families                   []string
	size, answer, answersPath  string
	rock                       float64
	list                       bool
}

// New returns a command whose flags are defined in flags.
func New(flags *pflag.FlagSet) *Command {
	c := &Command{flags: flags}
	flags.SortFlags = false
	flags.IntVar(&c.cases, "cases", 1, "print `N` dungeons")
	flags.StringSliceVar(&c.families, "family", nil, "use only the families `A,B` (see --list)")
	flags.StringVar(&c.size, "size", "", "make every dungeon `LxRxC`")
	flags.IntVar(&c.maxSide, "max-size", dungeon.JudgeSide, "draw sides of at most `N`")
	flags.Float64Var(&c.rock, "rock", 0, "fill the share `P`, from 0 to 1, of the family noise with rock")
	flags.StringVar(&c.answer, "answer", "", "build dungeons whose answer is `N|trapped`")
	flags.StringVar(&c.answersPath, "answers", "", "write the expected output to `FILE`")
	flags.IntVar(&c.exhaustive, "exhaustive", 0, "print every dungeon of up to `N` cells (16 at most) instead; it takes no seed")
	flags.BoolVar(&c.list, "list", false, "list the families")
	return c
}

// ReadDecimal makes the whole-number flags read "010", which a padded shell loop gives, as ten and not as octal.
func ReadDecimal(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if strings.Contains(flag.Value.Type(), "int") {
			flag.Value = decimal{flag.Value}
		}
	})
}

type decimal struct{ pflag.Value }

func (d decimal) Set(text string) error {
	for len(text) > 1 && text[0] == '0' {
		text = text[1:]
	}
	if d.Value.Set(text) != nil {
		return errors.New("expected a whole number")
	}
	return nil
}

// FlagUsages lists flags for a help text, without the values that a switch never needs.
func FlagUsages(flags *pflag.FlagSet) string {
	const values = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsages(), values, strings.Repeat(" ", len(values)))
}

func (c *Command) options() (opts gen.Options, err error) {
	opts.Families = c.families
	switch {
	case c.cases < 1:
		return opts, fmt.Errorf("--cases %d: it must be at least 1", c.cases)
	case c.flags.Changed("family") && len(c.families) == 0:
		return opts, errors.New("--family needs a name (gen --list names them)")
	case c.maxSide < 1:
		return opts, fmt.Errorf("--max-size %d: it must be from 2 to %d", c.maxSide, dungeon.MaxSide)
	}
	if c.flags.Changed("max-size") {
		opts.MaxSide = c.maxSide
	}
	if c.flags.Changed("rock") {
		opts.Rock = &c.rock
	}
	if c.flags.Changed("size") {
		if opts.Size, err = parseSize(c.size); err != nil {
			return opts, err
		}
	}
	if c.flags.Changed("answer") {
		opts.Answer, err = parseAnswer(c.answer)
	}
	return opts, err
}

func parseSize(text string) (size dungeon.Size, err error) {
	bad := fmt.Errorf("--size %q: expected levels, rows and columns, as in 3x4x5", text)
	parts := strings.Split(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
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
		return 0, fmt.Errorf(`--answer %q: expected "trapped" or a number of minutes, at least 1 because S and E differ`, text)
	}
	return dungeon.Answer(minutes), nil
}

func (c *Command) checkExhaustive(args []string) error {
	if c.exhaustive < 2 || c.exhaustive > maxExhaustive {
		return fmt.Errorf("--exhaustive %d: it must be from 2 to %d cells", c.exhaustive, maxExhaustive)
	}
	if len(args) > 0 {
		return errors.New("--exhaustive prints one fixed list, so it takes no seed")
	}
	for _, name := range []string{"cases", "family", "size", "max-size", "rock", "answer"} {
		if c.flags.Changed(name) {
			return fmt.Errorf("--exhaustive prints one fixed list, so it cannot be combined with --%s", name)
		}
	}
	return nil
}
