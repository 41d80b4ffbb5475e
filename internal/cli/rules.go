package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// rules are the flags that say how a solution is built and run, for check and shrink.
type rules struct {
	problem             problemFlag
	site, memory, flags string
	cpu, shrinkTime     seconds
	jobs                int
	unconfined          bool
}

const maxJobs = 256

func (r *rules) define(command *cobra.Command, shrinkTime time.Duration) {
	flags := command.Flags()
	r.problem.define(command)
	flags.StringVar(&r.site, "judge", judge.Sites[0].Name, "use the limits and largest side of `NAME`: "+strings.Join(siteNames(), ", "))
	flags.Var(&r.cpu, "time-limit", "allow this much CPU `TIME` a file, before the language's allowance (default: the problem's)")
	flags.StringVar(&r.memory, "memory-limit", "", "allow this `SIZE` of memory, such as 64M, before the language's allowance (default: the problem's, or the judge's)")
	flags.StringVar(&r.flags, "flags", "", "add compiler `FLAGS`, such as \"-std=c++20 -DLOCAL\"")
	flags.IntVar(&r.jobs, "jobs", 0, "run `N` processes at once (default: one a core)")
	r.shrinkTime = seconds(shrinkTime)
	flags.Var(&r.shrinkTime, "shrink-time", "shrink a failure for at most this `TIME`")
	flags.BoolVar(&r.unconfined, "no-sandbox", false, "let the solution write anywhere, use the network and see the environment")
	offer(command, "judge", siteNames())
}

func siteNames() (names []string) {
	for _, site := range judge.Sites {
		names = append(names, site.Name)
	}
	return names
}

// judgeSite returns the problem with its limits. The judges of --judge are those of Dungeon Master.
func (r *rules) judgeSite(command *cobra.Command) (judge.Site, error) {
	p, err := r.problem.load()
	index := slices.Index(siteNames(), strings.ToLower(r.site))
	switch {
	case err != nil:
		return judge.Site{}, err
	case index < 0:
		return judge.Site{}, fmt.Errorf("--judge %q: expected one of %s", r.site, strings.Join(siteNames(), ", "))
	case p == problem.Default() || p == judge.Sites[index].Problem():
		return judge.Sites[index], nil
	case command.Flags().Changed("judge"):
		return judge.Site{}, errors.New("--judge is for Dungeon Master: another problem has its limits in its file, or from --time-limit and --memory-limit")
	}
	return judge.SiteFor(p), nil
}

// checker returns a checker with no plan yet. Close its pool when done.
func (r *rules) checker(command *cobra.Command) (*check.Checker, error) {
	site, err := r.judgeSite(command)
	changed := command.Flags().Changed
	switch {
	case err != nil:
		return nil, err
	case changed("jobs") && (r.jobs < 1 || r.jobs > maxJobs):
		return nil, fmt.Errorf("--jobs %d: it must be from 1 to %d", r.jobs, maxJobs)
	case changed("time-limit") && time.Duration(r.cpu) < time.Millisecond:
		return nil, errors.New("--time-limit must be at least 1ms")
	}
	c := &check.Checker{Site: site, ShrinkTime: time.Duration(r.shrinkTime), Unconfined: r.unconfined}
	c.Jobs, c.Site.CPU = cmp.Or(r.jobs, runtime.GOMAXPROCS(0)), cmp.Or(time.Duration(r.cpu), c.Site.CPU)
	if changed("memory-limit") {
		if c.Site.Memory, err = problem.ParseMemory(r.memory); err != nil {
			return nil, fmt.Errorf("--memory-limit %q: %w", r.memory, err)
		}
	}
	if c.Flags, err = proc.SplitWords(r.flags); err != nil {
		return nil, fmt.Errorf("--flags %q: %w", r.flags, err)
	}
	if gap := proc.Unconfined(); gap != "" && !r.unconfined {
		note(gap)
	}
	c.Pool = proc.NewPool(c.Jobs)
	return c, nil
}
