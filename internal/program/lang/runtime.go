package lang

import (
	"regexp"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

const mebibyte = 1 << 20

// runtimeTraits says what a runtime needs beyond a C program. The allowances
// follow Baekjoon's, and docs/languages.md says how far they are confirmed.
type runtimeTraits struct {
	cpuFactor    time.Duration
	extraCPU     time.Duration
	memoryFactor int64
	extraMemory  int64

	env []string
	// flags go right after the name of the runtime's program.
	flags func(proc.Limits) []string
	// commands matches the names under which the runtime is started.
	commands func() *regexp.Regexp
}

var native = &runtimeTraits{cpuFactor: 1, memoryFactor: 1}

// Allow adds to a judge's limits what that judge allows the program's runtime.
func (p *Program) Allow(base proc.Limits) proc.Limits {
	// Luogu gives every language the same limits. A sanitized build is ours, not the judge's.
	if p.judge == "luogu" && p.runtime != sanitizedRuntime {
		return base
	}
	traits := *p.runtime
	if p.judge == "boj" && p.runtime == jvm {
		traits.extraMemory = 16 * mebibyte // its own figure. A judge whose rule is unknown keeps room for the JVM itself
	}
	return traits.allow(base)
}

func (r *runtimeTraits) allow(limits proc.Limits) proc.Limits {
	if limits.CPU > 0 {
		limits.CPU = limits.CPU*r.cpuFactor + r.extraCPU
	}
	if limits.Memory > 0 {
		limits.Memory = limits.Memory*r.memoryFactor + r.extraMemory
	}
	return limits
}
