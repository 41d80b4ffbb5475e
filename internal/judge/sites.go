package judge

import (
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// A Site is an online judge's rules.
type Site struct {
	Name    string
	CPU     time.Duration
	Memory  int64
	MaxSide int
}

// Sites are the judges that --judge knows. The first is the default.
var Sites = []Site{
	{"boj", time.Second, 128 << 20, 30},
	{"poj", time.Second, 64 << 20, 30},
	{"acwing", time.Second, 64 << 20, 100},
}

// Plan returns the files on which a solution for this judge is checked.
func (s Site) Plan(seed uint64) []*plan.File { return plan.Fixed(seed, s.MaxSide) }
