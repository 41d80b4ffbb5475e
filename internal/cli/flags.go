package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// readDecimal makes the whole-number flags read "010", which a padded shell loop gives, as ten and not as octal.
func readDecimal(flags *pflag.FlagSet) {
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

// flagUsages lists flags for a help text, without the values that a switch never needs.
func flagUsages(flags *pflag.FlagSet) string {
	const values = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsages(), values, strings.Repeat(" ", len(values)))
}

// seconds is a duration flag that also takes a bare number.
type seconds time.Duration

func (s *seconds) Type() string { return "duration" }

func (s *seconds) String() string {
	if *s == 0 {
		return "0" // the help leaves out a default of "0", but not "0s"
	}
	return time.Duration(*s).String()
}

func (s *seconds) Set(text string) error {
	duration, err := problem.ParseTime(text)
	if err == nil {
		*s = seconds(duration)
	}
	return err
}
