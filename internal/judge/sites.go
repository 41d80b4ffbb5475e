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
	// OneDungeon says that a file holds one dungeon, with no blank line or "0 0 0" after it.
	OneDungeon bool
}

// Sites are the judges that --judge knows. The first is the default.
var Sites = []Site{
	{"boj", time.Second, 128 << 20, 30, false},
	{"poj", time.Second, 64 << 20, 30, false},
	{"acwing", time.Second, 64 << 20, 100, false},
	{"luogu", time.Second, 128 << 20, 30, true},
}

// Plan returns the files on which a solution for this judge is checked.
func (s Site) Plan(seed uint64) []*plan.File {
	if s.OneDungeon {
		return plan.Singles(seed)
	}
	return plan.Fixed(seed, s.MaxSide)
}
