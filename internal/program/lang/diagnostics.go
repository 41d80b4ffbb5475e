package lang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// diagnostics is what a compiler said when it failed.
type diagnostics struct {
	lines    []string
	userName string
}

func newDiagnostics(result proc.Result, copyName, userName string) diagnostics {
	text := string(renameSource(slices.Concat(result.Stderr, result.Stdout), copyName, userName))
	text = temporaryObject().ReplaceAllLiteralString(text, userName)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		lines = []string{fmt.Sprintf("the compiler exited with status %d and no message", result.ExitCode)}
	}
	return diagnostics{lines: lines, userName: userName}
}

// renameSource replaces the paths of our copy of a source with the user's name for it.
func renameSource(text []byte, copyName, userName string) []byte {
	if copyName == "" || !strings.Contains(string(text), copyName) {
		return text
	}
	path := regexp.MustCompile(`(?:[^\s"'(\x60]*[/\\]|\b)` + regexp.QuoteMeta(copyName))
	return path.ReplaceAllLiteral(text, []byte(userName))
}

var (
	temporaryObject = pattern(`\S*dungeonfuzz-\d+\S*\.o\b`)
	errorLine       = pattern(`(?i)\berror(\[\w+\])?:|undefined reference|multiple definition`)
	compilerChatter = pattern(`^(# command-line-arguments|Node\.js v|Picked up |    at .*node:|collect2: )`)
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

// errorCount counts the errors that point into the user's file.
func (d diagnostics) errorCount() int {
	count := 0
	for _, line := range d.lines {
		if strings.Contains(line, d.userName) && errorLine().MatchString(line) {
			count++
		}
	}
	return count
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
