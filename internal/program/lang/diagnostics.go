package lang

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// diagnostics is what a compiler said when it failed.
type diagnostics struct {
	lines    []string
	userName string
}

func newDiagnostics(result proc.Result, folder, copyName, userName string) diagnostics {
	text := string(renameSource(slices.Concat(result.Stderr, result.Stdout), copyName, userName))
	text = strings.ReplaceAll(text, folder+string(filepath.Separator), "")
	text = temporaryObject().ReplaceAllLiteralString(text, userName)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		lines = []string{fmt.Sprintf("the compiler exited with status %d and no message", result.ExitCode)}
	}
	return diagnostics{lines: lines, userName: userName}
}

// renameSource replaces the paths of our copy of a source with the user's name for it.
func renameSource(text []byte, copyName, userName string) []byte {
	if !bytes.Contains(text, []byte(copyName)) {
		return text
	}
	path := regexp.MustCompile(`(?:[^\s"'(\x60]*[/\\]|\b)` + regexp.QuoteMeta(copyName))
	return path.ReplaceAllLiteral(text, []byte(userName))
}

var (
	temporaryObject = pattern(`\S*dungeonfuzz-\d+\S*\.o\b`)
	errorLine       = pattern(`(?i)\berror(\[\w+\]| CS\d+)?:|undefined reference|multiple definition`)
	compilerChatter = pattern(`^(# command-line-arguments|Node\.js v|Picked up |    at .*node:|collect2: |Compilation failed: |(.*: )?At top level:|cc1\w*: note: unrecognized)`)
	fileSizeLimit   = pattern(`File size limit exceeded`)
	// machineTrouble matches the failures of a compiler or linker that the machine caused.
	machineTrouble = pattern(`(?i)no space left on device|disk quota exceeded|not enough space on the disk|` +
		`cannot allocate memory|virtual memory exhausted|insufficient memory|out of memory allocating|` +
		`too many open files|resource temporarily unavailable|input/output error|internal compiler error|` +
		`(killed|terminated|interrupt) signal terminated|terminated with signal|signal: (killed|terminated|9|15)|` +
		`unable to execute command`)
	// quotedSource matches the lines in which compilers show the source.
	quotedSource = pattern(`^\s`)
)

// trouble returns an error if the compiler did not finish its work.
func (d diagnostics) trouble(compiler string, result proc.Result) error {
	switch {
	case result.Exceeded == proc.CPU:
		return &CompileError{Message: fmt.Sprintf("compiling took more than %v of CPU time", compileLimits.CPU)}
	case result.Exceeded == proc.Memory:
		return &CompileError{Message: fmt.Sprintf("compiling took more than %d MB of memory", compileLimits.Memory/mebibyte)}
	case result.Exceeded == proc.Output || slices.ContainsFunc(d.lines, fileSizeLimit().MatchString):
		return &CompileError{Message: "the compiled program is too large"}
	case result.Exceeded == proc.Idle:
		return fmt.Errorf("%s hung", compiler)
	case result.Signal != "":
		return fmt.Errorf("%s was killed by %s", compiler, result.Signal)
	case result.ExitCode > 128: // how a wrapper script reports a signal
		return fmt.Errorf("%s was killed (exit status %d)", compiler, result.ExitCode)
	}
	for _, line := range d.lines {
		if machineTrouble().MatchString(line) && !quotedSource().MatchString(line) {
			return fmt.Errorf("%s could not finish: %s", compiler, shorten(line))
		}
	}
	return nil
}

// errors returns the lines that state an error, without the source that they quote.
func (d diagnostics) errors() []string {
	return slices.DeleteFunc(slices.Clone(d.lines), func(line string) bool {
		return !errorLine().MatchString(line) || quotedSource().MatchString(line) && !strings.Contains(line, "undefined")
	})
}

func (d diagnostics) firstError() string { return cmp.Or(d.errors()...) }

// errorCount counts the errors that point into the user's file.
func (d diagnostics) errorCount() int {
	return len(slices.DeleteFunc(d.errors(), func(line string) bool { return !strings.Contains(line, d.userName) }))
}

var lineNumber = pattern(`^(?::|\(|", line )(\d+)`)

// firstErrorLine returns the first line of the user's file that an error is placed at, or 0.
func (d diagnostics) firstErrorLine() int {
	for _, line := range strings.Split(d.summary(), "\n") {
		if _, rest, found := strings.Cut(line, d.userName); found && lineNumber().MatchString(rest) {
			number, _ := strconv.Atoi(lineNumber().FindStringSubmatch(rest)[1]) // too many digits give a line past the end
			return number
		}
	}
	return 0
}

// missingLibrary matches errors that are placed in the source, but that a broken installation gives too.
var missingLibrary = pattern(`(?i)no such file|not found|not in std|can't find crate|cannot access|predefined type|undefined reference`)

// blamesSource reports whether the compiler evidently works.
func (d diagnostics) blamesSource() bool {
	return d.firstErrorLine() > 0 && !missingLibrary().MatchString(d.summary())
}

// summary returns a screenful from the first error on.
func (d diagnostics) summary() string {
	const mostLines = 12
	lines := slices.DeleteFunc(slices.Clone(d.lines), compilerChatter().MatchString)
	if first := slices.IndexFunc(lines, errorLine().MatchString); first > 0 {
		lines = lines[first:]
	}
	var kept []string
	for _, line := range lines[:min(len(lines), mostLines)] {
		kept = append(kept, shorten(line))
	}
	if len(lines) > mostLines {
		kept = append(kept, "...")
	}
	return strings.Join(kept, "\n")
}

// shorten cuts a line that would fill a screen, as template errors do.
func shorten(line string) string {
	const mostRunes = 200
	if runes := []rune(line); len(runes) > mostRunes {
		return string(runes[:mostRunes]) + "..."
	}
	return line
}
