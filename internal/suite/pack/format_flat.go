package pack

import (
	"fmt"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// flat names files by number alone, since Luogu wants one run of digits in each.
var flat = format{maxSide: dungeon.MaxSide, arrange: func(p *Package) error {
	for i, test := range p.Tests {
		p.addTestFiles(fmt.Sprint(i+1), ".out", test)
	}
	if len(p.Solutions) > 0 {
		p.note("a flat package has no place for solutions: they were only run, to add tests that catch the wrong ones")
	}
	if len(p.Solutions) > 0 || p.TimeLimit != time.Second || !p.Problem.IsDefault() {
		p.note(fmt.Sprintf("a flat package has no place for a time limit: set %v on the judge", p.TimeLimit))
	}
	p.TimeLimit = 0
	return nil
}}
