package pack

import (
	"fmt"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

// flat names files by number alone, since Luogu wants one run of digits in each.
func flat(c *contents, tests []*plan.File, _ uint64) error {
	for i, file := range tests {
		c.addTest(fmt.Sprint(i+1), ".out", file)
	}
	return nil
}
