// Package lang turns a solution's source file into a program that can be run
// under limits, clearing the obstacles that real contest code brings: old
// standards, legacy encodings, odd class and file names, and named input files.
package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// ErrNoSanitizer is returned for Options.Sanitize on anything but C or C++ source.
var ErrNoSanitizer = errors.New("sanitizers are for C and C++ source only")

// Options adjust how a solution is built and run.
type Options struct {
	Flags      []string // extra compiler flags; for Python and JavaScript, the interpreter's
	Sanitize   bool     // build with ASan, UBSan and _GLIBCXX_ASSERTIONS
	Unconfined bool     // run without Landlock, and with the whole environment

	// Judge is the name that --judge gave. Its rules set the allowances.
	Judge string

	// Text, if set, is built in place of the file's content, and is not cached.
	Text []byte
	// Like, if set, is a build of the same file. Only the recipe that made it
	// is tried, once, and its named files are taken over.
	Like *Program
	// Original, if set, is a build of the file that Text is an edit of. No standard but the default and its own is tried.
	Original *Program

	// ProbeInput and ProbeOutput are a small input and its answer, with which
	// Build finds out whether the program is tied to named files.
	ProbeInput, ProbeOutput []byte
}

// Note is a warning about what it took to run a solution.
type Note struct{ ID, Text string }

// CompileError means that the source is at fault, and not the machine.
type CompileError struct {
	Message string // the compiler's first useful lines
	Output  string // all that it said, if Options.Like was set
}

// Error returns the compiler's message.
func (e *CompileError) Error() string { return e.Message }

// Detect names the language of a file, by its extension or else as an
// "executable": a native binary or a #! script that may be run.
func Detect(path string) (language string, ok bool) {
	if l := languageOfExtension(path); l != nil {
		return l.name, true
	}
	if isExecutable(path) {
		return executableLanguage, true
	}
	return "", false
}

// IsSource reports whether the name has the extension of a known language.
func IsSource(name string) bool { return languageOfExtension(name) != nil }

// Build compiles the solution at path, or finds it in the cache. A
// *CompileError is the solution's fault; any other error means that it could
// not be judged. The Program must be closed.
func Build(ctx context.Context, pool *proc.Pool, path string, opts Options) (*Program, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	l := languageOfExtension(path)
	if l == nil && !isExecutable(path) {
		var known []string
		for _, l := range languages {
			known = append(known, l.extensions...)
		}
		return nil, fmt.Errorf("cannot tell the language of %s: it is not executable, and does not end in %s", path, strings.Join(known, " "))
	}
	if opts.Sanitize && (l == nil || !l.sanitizes) {
		return nil, ErrNoSanitizer
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}

	var p *Program
	if l == nil {
		p, err = fromCommandLine(ctx, executableLanguage, []string{path}, opts)
	} else {
		p, err = fromSource(ctx, pool, l, path, opts)
	}
	if err != nil {
		return nil, err
	}
	if opts.Like != nil {
		p.files = opts.Like.files
	} else if err := p.findNamedFiles(ctx, pool, opts.ProbeInput, opts.ProbeOutput); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}
