package cli

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// rules are the flags that say how a solution is built and run, for check and shrink.
type rules struct {
	site, memory, flags string
	cpu, shrinkTime     seconds
	jobs                int
	unconfined          bool
}

const maxJobs = 256

func (r *rules) define(command *cobra.Command, shrinkTime time.Duration) {
	flags := command.Flags()
	flags.StringVar(&r.site, "judge", judge.Sites[0].Name, "use the limits and largest side of `NAME`: "+strings.Join(siteNames(), ", "))
	flags.Var(&r.cpu, "time-limit", "allow this much CPU `TIME` a file, before the language's allowance (default: the judge's 1s)")
	flags.StringVar(&r.memory, "memory-limit", "", "allow this `SIZE` of memory, such as 64M, before the language's allowance (default: the judge's)")
	flags.StringVar(&r.flags, "flags", "", "add compiler `FLAGS`, such as \"-std=c++20 -DLOCAL\"")
	flags.IntVar(&r.jobs, "jobs", 0, "run `N` processes at once (default: one a core)")
	r.shrinkTime = seconds(shrinkTime)
	flags.Var(&r.shrinkTime, "shrink-time", "shrink a failure for at most this `TIME`")
	flags.BoolVar(&r.unconfined, "no-sandbox", false, "let the solution write anywhere, use TCP and see the environment")
	offer(command, "judge", siteNames())
}

func siteNames() []string {
	var names []string
	for _, site := range judge.Sites {
		names = append(names, site.Name)
	}
	return names
}

// checker returns a checker with no plan yet. Close its pool when done.
func (r *rules) checker(command *cobra.Command) (*check.Checker, error) {
	index := slices.Index(siteNames(), strings.ToLower(r.site))
	changed := command.Flags().Changed
	switch {
	case index < 0:
		return nil, fmt.Errorf("--judge %q: expected one of %s", r.site, strings.Join(siteNames(), ", "))
	case changed("jobs") && (r.jobs < 1 || r.jobs > maxJobs):
		return nil, fmt.Errorf("--jobs %d: it must be from 1 to %d", r.jobs, maxJobs)
	case changed("time-limit") && time.Duration(r.cpu) < time.Millisecond:
		return nil, errors.New("--time-limit must be at least 1ms")
	}
	c := &check.Checker{Site: judge.Sites[index], Jobs: r.jobs, ShrinkTime: time.Duration(r.shrinkTime), Unconfined: r.unconfined}
	if c.Jobs == 0 {
		c.Jobs = runtime.GOMAXPROCS(0)
	}
	if changed("time-limit") {
		c.Site.CPU = time.Duration(r.cpu)
	}
	var err error
	if changed("memory-limit") {
		if c.Site.Memory, err = parseMemory(r.memory); err != nil {
			return nil, err
		}
	}
	if c.Flags, err = shlex.Split(r.flags); err != nil {
		return nil, fmt.Errorf("--flags %q: %w", r.flags, err)
	}
	if gap := proc.Unconfined(); gap != "" && !r.unconfined {
		note(gap)
	}
	c.Pool = proc.NewPool(c.Jobs)
	return c, nil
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
		return "0"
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
