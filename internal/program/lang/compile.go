package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// compileLimits are far above what any real solution needs.
var compileLimits = proc.Limits{CPU: 2 * time.Minute, Memory: 2048 * mebibyte, Output: 448 * mebibyte}

// job is one source file to build.
type job struct {
	ctx          context.Context
	language     *language
	tool         *installation
	opts         Options
	path         string // absolute
	source       []byte
	dependencies []sourceFile // the user's other files, under their absolute paths
	parts        []sourceFile // C and C++: those of them that are compiled apart and linked

	cacheUnwritable bool
}

// hasFlag reports whether the user gave the compiler a flag with this prefix.
func (j *job) hasFlag(prefix string) bool {
	return slices.ContainsFunc(slices.Concat(j.tool.command[1:], j.opts.Flags), func(flag string) bool {
		return strings.HasPrefix(flag, prefix)
	})
}

func fromSource(ctx context.Context, pool *proc.Pool, l *language, path string, opts Options) (*Program, error) {
	j, err := newJob(l, path, opts)
	if err != nil {
		return nil, err
	}
	j.ctx = ctx
	if j.tool, err = l.tool.find(ctx); err != nil && l.alternative != nil {
		return fromSource(ctx, pool, l.alternative, path, opts)
	} else if err != nil {
		return nil, fmt.Errorf("cannot build %s: %w", l.name, err)
	}
	p, err := j.program(pool, opts.Text != nil)
	if err != nil && opts.Text == nil && j.mayBeTheCache(err) {
		return j.program(pool, true)
	}
	return p, err
}

// mayBeTheCache reports whether a full cache disk can explain a failure. Go keeps a cache of its
// own beside ours, and when that is full it fails in many ways, such as "cannot find package".
func (j *job) mayBeTheCache(err error) bool {
	_, notStored := errors.AsType[storageError](err)
	_, sourceAtFault := errors.AsType[*CompileError](err)
	return notStored || j.language == golang && !sourceAtFault && !j.cacheUnwritable && j.ctx.Err() == nil
}

// program builds in the user's cache, or else in a temporary one.
func (j *job) program(pool *proc.Pool, temporary bool) (*Program, error) {
	l, opts := j.language, j.opts
	c, err := openCache(temporary)
	if err != nil {
		return nil, err
	}
	j.cacheUnwritable = c.temporary && opts.Text == nil

	p := newProgram(l.name, l.runtime, opts)
	p.release = c.close
	folder, used, err := j.build(pool, c)
	if err == nil {
		p.recipe, p.Notes = used, append(used.notes(), rulesOfJudges[opts.Judge].refusesLanguage(l.name)...)
		p.sources, p.userName = l.sources(j, used), filepath.Base(j.path)
		if len(bytes.TrimSpace(j.source)) == 0 { // an interpreter takes it
			p.Notes = append(p.Notes, Note{"empty-file", "is an empty file"})
		}
		err = l.launch(j, folder, p)
	}
	if err != nil {
		_ = p.Close() // the first error matters more
		return nil, err
	}
	return p, nil
}

func newJob(l *language, path string, opts Options) (*job, error) {
	text, err := readSource(path)
	if err != nil {
		return nil, err
	}
	if opts.Text != nil {
		text = opts.Text
	}
	j := &job{language: l, opts: opts, path: path, source: decodeSource(text)}
	if l.dependencies != nil {
		j.dependencies = l.dependencies(j)
	}
	return j, nil
}

// build returns the folder of a finished build, and the recipe that made it.
func (j *job) build(pool *proc.Pool, c *cache) (folder string, used recipe, err error) {
	recipes := j.language.recipes(j)
	if j.opts.Like != nil {
		recipes = []recipe{j.opts.Like.recipe}
	}
	key := j.cacheKey(recipes[0])
	err = pool.With(j.ctx, func(slot *proc.Slot) (err error) {
		if folder, used = c.find(key); folder != "" {
			return nil
		}
		if used, err = j.compile(slot, recipes); err == nil {
			folder, err = c.store(key, used, outFolder(slot))
		}
		return err
	})
	return folder, used, err
}

func outFolder(slot *proc.Slot) string { return filepath.Join(slot.Scratch(), "out") }

// compile tries the recipes, and those that their failures suggest, until one
// works. It leaves the product in the slot's outFolder.
func (j *job) compile(slot *proc.Slot, recipes []recipe) (recipe, error) {
	var best diagnostics
	bestHasHelpers := false
	tried := map[recipe]bool{}
	for queue := recipes; len(queue) > 0; {
		r := queue[0]
		isFarFetched := j.opts.Original != nil && r.Age != "" && r.Standard != j.opts.Original.recipe.Standard
		if queue = queue[1:]; tried[r] || isFarFetched {
			continue
		}
		tried[r] = true
		d, err := j.attempt(slot, r)
		if err != nil || d == nil {
			return r, err
		}
		if j.opts.Like != nil {
			return r, &CompileError{Message: d.summary(), Output: strings.Join(d.lines, "\n")}
		}
		// Errors about the encoding would hide all others, so start again without them.
		if !r.Recode && !bytes.Equal(forceUTF8(j.source), j.source) {
			queue = nil
			for _, r := range recipes {
				r.Recode = true
				queue = append(queue, r)
			}
			continue
		}
		// Show the attempt with the fewest errors: its standard is probably the author's.
		// One with the other files says more than the first, which only missed them.
		if count := d.errorCount(); best.lines == nil || r.Helpers && !bestHasHelpers || 0 < count && count < best.errorCount() {
			best, bestHasHelpers = *d, r.Helpers
		}
		if j.language.retry != nil {
			queue = append(j.language.retry(j, r, *d), queue...)
		}
	}
	if len(j.opts.Flags) > 0 || !best.blamesSource() {
		if err := j.checkCompiler(slot, recipes[0]); err != nil {
			return recipe{}, err
		}
	}
	return recipe{}, &CompileError{Message: strings.TrimPrefix(j.cause(best)+"\n"+best.summary(), "\n")}
}

// checkCompiler compiles a trivial program, so that a broken installation or
// a mistyped flag is never blamed on the solution.
func (j *job) checkCompiler(slot *proc.Slot, r recipe) error {
	trivial := *j
	trivial.source, trivial.dependencies, trivial.parts = []byte(j.language.trivial), nil, nil
	d, err := trivial.attempt(slot, r)
	if err != nil || d == nil {
		return err
	}
	hint := "check the installation"
	switch {
	case len(j.opts.Flags) > 0:
		hint = fmt.Sprintf("check the flags %q", j.opts.Flags)
	case j.opts.Sanitize:
		hint = "install the compiler's ASan and UBSan libraries"
	}
	return fmt.Errorf("%s fails even on a trivial program; %s:\n%s", j.compilerName(), hint, d.summary())
}

func (j *job) compilerName() string { return filepath.Base(j.tool.command[0]) }

// attempt runs one recipe, and returns what the compiler said if it failed.
// Compilers run unconfined, in the user's environment, because they keep caches
// of their own and run none of the solution's code.
func (j *job) attempt(slot *proc.Slot, r recipe) (*diagnostics, error) {
	out, folder := outFolder(slot), filepath.Join(slot.Scratch(), "src")
	if err := errors.Join(os.RemoveAll(out), os.RemoveAll(folder), os.Mkdir(out, 0o755)); err != nil {
		return nil, err
	}
	if j.language.interpreted {
		folder = out
	}
	paths, err := writeSources(folder, j.language.sources(j, r))
	if err != nil {
		return nil, err
	}

	spec := j.language.arguments(j, r, paths, out)
	spec.Args = slices.Concat(j.tool.command, spec.Args)
	spec.Env = slices.Concat(os.Environ(), localeEnv(), spec.Env)
	spec.Limits, spec.KeptStderr = compileLimits, mebibyte
	if spec.Dir == "" && len(j.opts.Flags) > 0 {
		spec.Dir = "." // the flags may hold relative paths
	}
	result, err := slot.Run(spec)
	if err != nil || result.Succeeded() {
		return nil, err
	}
	d := newDiagnostics(result, folder, filepath.Base(paths[0]), filepath.Base(j.path))
	return &d, d.trouble(j.compilerName(), result)
}
