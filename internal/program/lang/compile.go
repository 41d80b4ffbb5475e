package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// compileLimits are far above what any real solution needs.
var compileLimits = proc.Limits{CPU: 2 * time.Minute, Memory: 2048 * mebibyte, Output: 448 * mebibyte}

// job is one source file to build.
type job struct {
	ctx      context.Context
	language *language
	tool     *installation
	opts     Options
	path     string // absolute
	source   []byte

	cacheUnwritable bool
}

func (j *job) hasFlag(prefix string) bool {
	return slices.ContainsFunc(slices.Concat(j.tool.command[1:], j.opts.Flags), func(flag string) bool {
		return strings.HasPrefix(flag, prefix)
	})
}

// recipe is one way to compile a job.
type recipe struct {
	file       string            // the name of the compiler's copy of the source
	inPlace    bool              // compile the user's file instead, to find others beside it
	recode     bool              // pass the source through forceUTF8
	extraFiles map[string]string // written beside the copy
	flags      []string
	notes      []Note
	// noExitStatus says that main returns no value, so the status is garbage.
	noExitStatus bool
}

func (r recipe) with(flags ...string) recipe {
	r.flags = slices.Concat(r.flags, flags)
	return r
}

// standard switches to a standard whose age is "older" or "newer" than the default.
func (r recipe) standard(age, flag string) recipe {
	r.notes = []Note{{age + "-standard", "does not compile under the compiler's default standard, so it was built with the " + age + " " + flag}}
	return r.with(flag)
}

func (r recipe) text(source []byte) []byte {
	if r.recode {
		return forceUTF8(source)
	}
	return source
}

func fromSource(ctx context.Context, pool *proc.Pool, l *language, path string, opts Options) (_ *Program, err error) {
	text, err := readSource(path)
	if err != nil {
		return nil, err
	}
	if opts.Text != nil {
		text = opts.Text
	}
	j := &job{ctx: ctx, language: l, opts: opts, path: path, source: decodeSource(text)}
	if j.tool, err = l.tool.find(ctx); err != nil {
		return nil, fmt.Errorf("cannot build %s: %w", l.name, err)
	}
	c, err := openCache(opts.Text != nil)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = c.close() // the first error matters more
		}
	}()
	j.cacheUnwritable = c.temporary && opts.Text == nil

	recipes := l.recipes(j)
	if !utf8.Valid(j.source) {
		recoded := *j
		recoded.source = forceUTF8(j.source)
		for _, r := range l.recipes(&recoded) {
			r.recode = true
			recipes = append(recipes, r)
		}
	}
	if opts.Like != nil {
		recipes = recipes[min(opts.Like.recipe, len(recipes)-1):][:1]
	}
	key := j.cacheKey(recipes)
	folder, used, found := "", 0, false
	err = pool.With(ctx, func(slot *proc.Slot) (err error) {
		if folder, used, found = c.find(key, len(recipes)); found {
			return nil
		}
		if used, err = j.compile(slot, recipes); err == nil {
			folder, err = c.store(key, used, outFolder(slot))
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	p := newProgram(l.name, l.runtime, opts)
	p.Notes, p.noExitStatus = recipes[used].notes, recipes[used].noExitStatus
	p.source, p.copyName, p.userName = recipes[used].text(j.source), recipes[used].file, filepath.Base(path)
	p.release, p.recipe = c.close, used
	return p, l.launch(j, folder, p)
}

func outFolder(slot *proc.Slot) string { return filepath.Join(slot.Scratch(), "out") }

// compile leaves the product in the slot's outFolder, and returns the index of
// the recipe that made it.
func (j *job) compile(slot *proc.Slot, recipes []recipe) (int, error) {
	var best diagnostics
	for i, r := range recipes {
		result, err := j.attempt(slot, r, j.source)
		if err != nil || result.Succeeded() {
			return i, err
		}
		d := newDiagnostics(result, r.file, filepath.Base(j.path))
		if err := d.trouble(j.compilerName(), result); err != nil {
			return 0, err
		}
		if j.opts.Like != nil {
			return 0, &CompileError{Message: d.summary(), Output: strings.Join(d.lines, "\n")}
		}
		if i == 0 {
			if err := j.checkCompiler(slot, r); err != nil {
				return 0, err
			}
		}
		// Show the attempt with the fewest errors: its standard is probably the author's.
		if count := d.errorCount(); i == 0 || 0 < count && count < best.errorCount() {
			best = d
		}
	}
	return 0, &CompileError{Message: best.summary()}
}

// checkCompiler compiles a trivial program, so that a broken installation or
// a mistyped flag is never blamed on the solution.
func (j *job) checkCompiler(slot *proc.Slot, r recipe) error {
	r.inPlace = false
	result, err := j.attempt(slot, r, []byte(j.language.trivial))
	if err != nil || result.Succeeded() {
		return err
	}
	hint := "check the installation"
	switch {
	case len(j.opts.Flags) > 0:
		hint = fmt.Sprintf("check the flags %q", j.opts.Flags)
	case j.opts.Sanitize:
		hint = "install the compiler's ASan and UBSan libraries"
	}
	return fmt.Errorf("%s fails even on a trivial program; %s:\n%s",
		j.compilerName(), hint, newDiagnostics(result, r.file, r.file).summary())
}

func (j *job) compilerName() string { return filepath.Base(j.tool.command[0]) }

// attempt runs one recipe. Compilers run unconfined, in the user's environment,
// because they keep caches of their own and run none of the solution's code.
func (j *job) attempt(slot *proc.Slot, r recipe, text []byte) (proc.Result, error) {
	out, sources := outFolder(slot), filepath.Join(slot.Scratch(), "src")
	if j.language.interpreted {
		sources = out
	}
	source := filepath.Join(sources, r.file)
	if err := errors.Join(os.RemoveAll(out), os.Mkdir(out, 0o755), writeFile(source, r.text(text))); err != nil {
		return proc.Result{}, err
	}
	for name, content := range r.extraFiles {
		if err := writeFile(filepath.Join(sources, name), []byte(content)); err != nil {
			return proc.Result{}, err
		}
	}
	if r.inPlace {
		source = j.path
	}

	spec := j.language.arguments(j, r, source, out)
	spec.Args = slices.Concat(j.tool.command, spec.Args)
	spec.Env = slices.Concat(os.Environ(), localeEnv(), spec.Env)
	spec.Limits, spec.KeptStderr = compileLimits, mebibyte
	if spec.Dir == "" && len(j.opts.Flags) > 0 {
		spec.Dir = "." // the flags may hold relative paths
	}
	return slot.Run(spec)
}

// writeFile is os.WriteFile that makes the folders too.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
