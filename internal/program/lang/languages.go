package lang

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// languages are the languages that can be built. Each is defined in a file lang_NAME.go.
var languages = []*language{c, cpp, golang, rust, java, kotlin, python, javascript}

// language is all that differs between one language and the next.
type language struct {
	name       string
	extensions []string
	tool       *tool // the compiler or the interpreter
	runtime    *runtimeTraits
	sanitizes  bool
	// interpreted means that the tool only checks the syntax, and the source is the product.
	interpreted bool
	// trivial is a right program. If it fails to compile too, the machine or
	// the flags are at fault.
	trivial string

	// recipes lists the ways to compile, the most usual first.
	recipes func(*job) []recipe
	// arguments make the tool compile source into the folder out.
	arguments func(j *job, r recipe, source, out string) proc.Spec
	// dependencies lists the user's other files that the compiler will read. It may be nil.
	dependencies func(*job) []string
	// launch tells the program how to start what was built in folder.
	launch func(j *job, folder string, p *Program) error
}

func languageOfExtension(path string) *language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) {
			return l
		}
	}
	return nil
}

const mebibyte = 1 << 20

// runtimeTraits says what a runtime needs beyond a C program.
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

func (r *runtimeTraits) allow(limits proc.Limits) proc.Limits {
	if limits.CPU > 0 {
		limits.CPU = limits.CPU*r.cpuFactor + r.extraCPU
	}
	if limits.Memory > 0 {
		limits.Memory = limits.Memory*r.memoryFactor + r.extraMemory
	}
	return limits
}
