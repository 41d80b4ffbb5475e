package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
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

// parseMemory counts in powers of 1,024, as judges do. A bare number is megabytes.
func parseMemory(text string) (int64, error) {
	const least, most = 8 << 20, 1 << 40
	match := regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmg])i?b?)?$`).FindStringSubmatch(strings.ToLower(text))
	if match != nil {
		count, _ := strconv.ParseFloat(match[1], 64)
		if size := count * map[string]float64{"k": 1 << 10, "m": 1 << 20, "": 1 << 20, "g": 1 << 30}[match[2]]; least <= size && size <= most {
			return int64(size), nil
		}
	}
	return 0, fmt.Errorf("--memory-limit %q: expected a size from 8M to 1024G, such as 128M or 65536K", text)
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
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	const most = 10_000 * time.Hour
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 || duration > most {
		return errors.New("expected a time such as 500ms, 2s or 10m")
	}
	*s = seconds(duration)
	return nil
}
