package lang

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// Program is a solution that is ready to run. Its methods are safe for
// concurrent use.
type Program struct {
	Language string // such as "C++", or "executable" or "command"
	Notes    []Note

	runtime *runtimeTraits
	judge   string
	args    []string
	// scriptFolder holds the sources of an interpreted program. The first is the last argument.
	scriptFolder string
	env          []string
	dir          string // "" for the scratch folder
	confine      bool
	files        namedFiles
	release      func() error

	recipe   recipe
	sources  []sourceFile // as compiled, the solution first; none for a binary or a command
	userName string       // of the solution's file
	// noExitStatus says that main returns no value, so the status is garbage.
	noExitStatus bool
}

func newProgram(language string, r *runtimeTraits, opts Options) *Program {
	return &Program{
		Language: language, runtime: r, judge: opts.Judge,
		env: solutionEnv(opts.Unconfined), confine: !opts.Unconfined, release: nothingToClose,
	}
}

// Run gives the program one input, under limits that came from Allow. If the
// program is tied to a named output file, Stdout is that file. A runtime that
// dies for want of memory has exceeded proc.Memory.
func (p *Program) Run(ctx context.Context, pool *proc.Pool, input []byte, limits proc.Limits) (result proc.Result, err error) {
	err = pool.With(ctx, func(slot *proc.Slot) error {
		result, err = p.runIn(slot, p.files, input, limits)
		return err
	})
	return result, err
}

func (p *Program) runIn(slot *proc.Slot, files namedFiles, input []byte, limits proc.Limits) (proc.Result, error) {
	spec := proc.Spec{
		Args: slices.Clone(p.args), Env: slices.Concat(p.env, p.runtime.env), Dir: p.dir,
		Stdin: input, Limits: limits, Stack: stackSize(limits), Confine: p.confine,
	}
	if p.runtime.flags != nil {
		spec.Args = slices.Insert(spec.Args, 1, p.runtime.flags(limits)...)
	}
	scriptFolder := p.scriptFolder
	if files.used {
		spec.Dir = namedFilesFolder(slot)
		if err := files.supply(spec.Dir, input); err != nil {
			return proc.Result{}, err
		}
		if scriptFolder != "" { // it may look for its input beside itself
			scriptFolder = spec.Dir
			if _, err := writeSources(scriptFolder, p.sources); err != nil {
				return proc.Result{}, err
			}
		}
	}
	if scriptFolder != "" {
		spec.Args = append(spec.Args, filepath.Join(scriptFolder, p.sources[0].name))
	}

	result, err := slot.Run(spec)
	if err != nil {
		return result, err
	}
	result.Unread = result.Unread && files.input == "" && !p.reopensStdin()
	files.collect(spec.Dir, &result, limits.Output)
	if p.userName != "" {
		result.Stderr = renameSource(result.Stderr, filepath.Base(p.sources[0].name), p.userName)
	}
	if p.noExitStatus && result.ExitCode > 0 {
		result.ExitCode = 0
	}
	if result.Exceeded == proc.None && !result.Succeeded() && p.ranOutOfMemory(result) {
		result.Exceeded = proc.Memory
	}
	return result, nil
}

var bypassesOffset = pattern(`/dev/stdin|/dev/fd/0|/proc/self/fd/0|\bmmap\b`)

// reopensStdin reports whether the program may read its input without moving the offset.
func (p *Program) reopensStdin() bool {
	return len(p.sources) == 0 || bypassesOffset().Match(p.sources[0].text)
}

// stackSize lets recursion use nearly all of the memory limit. The rest makes
// endless recursion a stack overflow, which says more than "out of memory".
// It is bounded, because each new thread reserves as much again.
func stackSize(limits proc.Limits) int64 {
	if limits.Memory <= 0 {
		return 256 * mebibyte
	}
	return min(max(limits.Memory/8*7, 8*mebibyte), 1024*mebibyte)
}

// NamedFiles returns the files that the program uses in place of its standard streams. Either may be "".
func (p *Program) NamedFiles() (input, output string) { return p.files.input, p.files.output }

// Close removes the program if it had to be built outside the cache.
func (p *Program) Close() error { return p.release() }

// passedOn are the variables that a confined solution gets from the user:
// those that say where runtimes and their libraries are.
var passedOn = []string{
	"PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH",
	"JAVA_HOME", "CLASSPATH", "PYTHONHOME", "PYTHONPATH", "VIRTUAL_ENV", "NODE_PATH", "DOTNET_ROOT",
	"PYENV_ROOT", "PYENV_VERSION", "RBENV_VERSION", "ASDF_DATA_DIR",
	"SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
}

// localeEnv asks for UTF-8, without which Java cannot open a class with a
// Korean name, and for messages in English, which we can recognise.
func localeEnv() []string {
	if runtime.GOOS == "darwin" {
		return []string{"LC_ALL=en_US.UTF-8", "LANGUAGE=en"}
	}
	return []string{"LC_ALL=C.UTF-8", "LANGUAGE=en"}
}

// solutionEnv sets ONLINE_JUDGE for the languages that have no preprocessor.
func solutionEnv(unconfined bool) []string {
	env := append(localeEnv(), "ONLINE_JUDGE=true")
	if unconfined {
		return slices.Concat(os.Environ(), env)
	}
	for _, name := range passedOn {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
