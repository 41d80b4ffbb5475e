package judge

import (
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// A Site is a problem as one online judge sets it.
type Site struct {
	// Name is empty for a problem that --judge does not know.
	Name    string
	CPU     time.Duration
	Memory  int64
	Problem func() *problem.Problem
}

// Sites are the judges that --judge knows. The first is the default.
var Sites = []Site{
	{"boj", time.Second, 128 << 20, problem.Default},
	{"poj", time.Second, 64 << 20, problem.Default},
	{"acwing", time.Second, 64 << 20, func() *problem.Problem { return problem.Default().WithMaxSide(100) }},
	{"luogu", time.Second, 128 << 20, func() *problem.Problem { return problem.Builtin("luogu") }},
}

// SiteFor returns the judge of a problem, with the limits that its file states.
func SiteFor(p *problem.Problem) Site {
	for _, site := range Sites {
		if site.Problem() == p {
			return site
		}
	}
	return Site{"", p.TimeLimit, p.MemoryLimit, func() *problem.Problem { return p }}
}

// Plan returns the files on which a solution for this judge is checked.
func (s Site) Plan(seed uint64) []*plan.File { return plan.For(s.Problem(), seed) }
