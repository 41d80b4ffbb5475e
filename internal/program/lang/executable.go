package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const executableLanguage = "executable"

// nativeMagic lists how ELF, Mach-O and universal binaries begin.
var nativeMagic = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// notPrograms are build products that may have a program's magic and mode.
var notPrograms = []string{".class", ".o", ".so", ".dylib"}

// isExecutable goes by content too, since on a disk from Windows every file
// has the x bit.
func isExecutable(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	extension := strings.ToLower(filepath.Ext(path))
	if runtime.GOOS == "windows" {
		return extension == ".exe"
	}
	if info.Mode()&0o111 == 0 || slices.Contains(notPrograms, extension) {
		return false
	}
	start, _ := readAtMost(path, 4) // unreadable is not executable
	return bytes.HasPrefix(start, []byte("#!")) || slices.Contains(nativeMagic, string(start))
}

// interpreterOf returns the command in a script's #! line, without any env.
func interpreterOf(path string) []string {
	start, _ := readAtMost(path, 256) // unreadable is not a script
	line, _, _ := strings.Cut(string(start), "\n")
	line, isScript := strings.CutPrefix(line, "#!")
	if !isScript {
		return nil
	}
	words := strings.Fields(line)
	if len(words) > 1 && filepath.Base(words[0]) == "env" {
		words = words[1:]
		if words[0] == "-S" {
			words = words[1:]
		}
	}
	return words
}

func commandName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// runtimeOfCommand returns the runtime that a program is the launcher of.
func runtimeOfCommand(path string) *runtimeTraits {
	for _, r := range []*runtimeTraits{pythonRuntime, jvm, node, clr} {
		if r.commands().MatchString(commandName(path)) {
			return r
		}
	}
	return native
}

var jvmTuning = pattern(`^-X`) // flags that could contradict ours

// fromCommandLine returns a Program for a command line whose first word is an absolute
// path. An interpreter that we know gets its language's allowances and flags.
func fromCommandLine(ctx context.Context, language string, args []string, opts Options) (*Program, error) {
	// A script that is itself named python3 is a version manager's shim.
	var script []sourceFile
	if words := interpreterOf(args[0]); len(words) > 0 && runtimeOfCommand(args[0]) == native {
		text, _ := readSource(args[0]) // without it, named files just go unnoticed
		script = []sourceFile{{text: text}}
		argumentOfEnv := words[0][0] == '-' || strings.Contains(words[0], "=")
		if _, err := exec.LookPath(words[0]); err != nil && !argumentOfEnv {
			return nil, fmt.Errorf("%s needs %s, which is not installed", filepath.Base(args[0]), words[0])
		}
		if runtimeOfCommand(words[0]) != native {
			args = slices.Concat(words, args)
		}
	}
	p := newProgram(language, runtimeOfCommand(args[0]), opts)
	p.args, p.sources = args, script
	var interpreter *tool
	switch {
	case p.runtime == pythonRuntime && commandName(args[0]) != "py": // Windows's launcher has arguments of its own
		interpreter = pythonInterpreter
	case p.runtime == node:
		interpreter = nodeInterpreter
	case p.runtime == jvm && (commandName(args[0]) != "java" || slices.ContainsFunc(args[1:], jvmTuning().MatchString)):
		withoutFlags := *jvm
		withoutFlags.flags = nil
		p.runtime = &withoutFlags
	}
	if interpreter != nil {
		found, err := interpreter.inspect(ctx, args[:1])
		if err != nil {
			return nil, err
		}
		p.args = slices.Concat(found.command, args[1:])
		if interpreter == pythonInterpreter {
			p.runtime = runtimeOfPython(found)
		}
	}
	return p, nil
}

// Command returns the Program that a command line starts. It runs in this
// process's working directory, where it can read but, if confined, not write.
func Command(argv []string, opts Options) (*Program, error) {
	if len(argv) == 0 {
		return nil, errors.New("the command is empty")
	}
	if opts.Sanitize {
		return nil, ErrNoSanitizer
	}
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", argv[0], errors.Unwrap(err))
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	p, err := fromCommandLine(context.Background(), "command", slices.Concat([]string{path}, argv[1:]), opts)
	if err != nil {
		return nil, err
	}
	if p.dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	return p, nil
}
