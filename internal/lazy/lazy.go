// Package lazy keeps set-up out of the start of the process, which every command and
// every supervisor of a solution pays for.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a regular expression on first use. It is for package-level variables.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
