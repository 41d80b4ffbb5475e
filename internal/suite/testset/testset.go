// Package testset loads a user's own tests: files, folders and zips of inputs,
// with the answer files beside them.
package testset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// The limits on tests, which are held in memory.
const (
	maxFileBytes    = problem.MaxFileBytes
	maxFileDungeons = 1_000_000
	maxFolderBytes  = 1 << 30
)

// A Loader reads tests leniently, makes them exact and certifies their answers.
type Loader struct {
	// Problem is what the tests are for. Nil means Dungeon Master, of any size.
	Problem *problem.Problem
	// Note is told of repairs and of every file that was skipped.
	Note func(text string)
	// WrongAnswers is told of each answer file that contradicts a certificate.
	WrongAnswers func(text string)
	// Answered counts the tests so far that had an answer file.
	Answered int

	loaded    map[string]bool // the inputs and answer files read so far, by name
	leftovers []leftover
}

// A leftover is a file that is no input. It is skipped unless it holds some input's answers.
type leftover struct{ name, reason string }

// Each calls use for every test under the paths, one at a time. "-" is standard input.
func (l *Loader) Each(paths []string, use func(*plan.File)) error {
	l.loaded, l.leftovers = map[string]bool{}, nil
	l.Problem = cmp.Or(l.Problem, problem.Default().WithMaxSide(dungeon.MaxSide))
	count := 0
	for _, root := range paths {
		if err := l.load(root, len(paths) == 1, func(file *plan.File) { count++; use(file) }); err != nil {
			if errors.Is(err, errNoTest) {
				l.noteLeftovers()
			}
			return err
		}
	}
	l.noteLeftovers()
	if count == 0 && len(paths) > 0 {
		return fmt.Errorf("%s %w", strings.Join(paths, " "), errNoTest)
	}
	return nil
}

var errNoTest = errors.New("holds no test (a file of input, such as 1.in)")

func (l *Loader) skip(name, reason string) { l.leftovers = append(l.leftovers, leftover{name, reason}) }

func (l *Loader) noteLeftovers() {
	for _, file := range l.leftovers {
		if !l.loaded[file.name] {
			l.Note("skipped " + file.name + ": " + file.reason)
		}
	}
}

// load reads one path of the command line. If that is not alone, it may come from a
// pattern such as tests/*, which names the answer files too.
func (l *Loader) load(root string, alone bool, use func(*plan.File)) error {
	if root == "-" {
		return l.read("standard input", os.Stdin, use)
	}
	info, err := os.Stat(root)
	switch {
	case err != nil:
		if _, notThere := os.Lstat(root); alone || notThere != nil {
			return err
		}
		l.skip(root, brokenLink)
		return nil
	case info.IsDir():
		return l.loadTree(diskTree(root), use)
	case archive.IsZip(root):
		zipped, err := archive.Open(root, func(entry, reason string) { l.skip(root+"/"+entry, reason) })
		if err != nil {
			return err
		}
		return errors.Join(l.loadTree(tree{zipped, root}, use), zipped.Close())
	}

	file := diskFile(root)
	switch {
	case alone, !info.Mode().IsRegular() && !hasAnswerExtension(root):
		// A pipe can be read only once, so it is not inspected first.
	case !info.Mode().IsRegular():
		l.skip(file.String(), notRegular)
		return nil
	default:
		if holds := file.inspect(l.Problem); holds != dungeons && (holds == answers || !hasInputExtension(root)) {
			l.skip(file.String(), l.Problem.Reword(holds.whySkipped()))
			return nil
		}
	}
	return l.loadFile(file, use)
}

// loadTree reads the tests of a folder or a zip. A *.in must be a test, whatever it holds.
func (l *Loader) loadTree(t tree, use func(*plan.File)) error {
	var inputs []file
	var total int64
	for _, file := range t.list(l.skip) {
		if holds := file.inspect(l.Problem); holds == dungeons || strings.EqualFold(path.Ext(file.name), ".in") {
			inputs, total = append(inputs, file), total+file.size()
		} else {
			l.skip(file.String(), l.Problem.Reword(holds.whySkipped()))
		}
	}
	if total > maxFolderBytes {
		return fmt.Errorf("%s: its tests are larger than the limit of %d GB", t.root, maxFolderBytes>>30)
	}
	if len(inputs) == 0 {
		return fmt.Errorf("%s %w", t.root, errNoTest)
	}
	for _, file := range inputs {
		if err := l.loadFile(file, use); err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) loadFile(f file, use func(*plan.File)) error {
	if l.loaded[f.String()] {
		return nil
	}
	if f.size() > maxFileBytes {
		return fmt.Errorf("%s: %w", f, errTooLarge)
	}
	in, err := f.tree.Open(f.name)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // it was only read
	return l.read(f.String(), in, func(test *plan.File) {
		l.loaded[test.Name] = true
		if found, ok := f.findAnswers(l.Problem); ok {
			if fault := checkAnswers(test.Test, found); fault != "" {
				l.WrongAnswers(fmt.Sprintf("%s disagrees with the oracle: %s", found, fault))
			}
			l.loaded[found.String()] = true
			l.Answered++
		}
		use(test)
	})
}

var errTooLarge = fmt.Errorf("a test may have at most %d MB and %d dungeons", maxFileBytes>>20, maxFileDungeons)

// read passes one file to use, unless it has no dungeon.
func (l *Loader) read(name string, in io.Reader, use func(*plan.File)) error {
	limited := &io.LimitedReader{R: in, N: maxFileBytes + 1}
	var all []problem.Maze
	notes, err := Stream{Problem: l.Problem, Keep: true}.Each(limited, func(m problem.Maze) error {
		if all = append(all, m); len(all) > maxFileDungeons {
			return errTooLarge
		}
		return nil
	})
	if limited.N == 0 {
		err = errTooLarge
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, note := range notes {
		l.Note(name + ": " + note.String())
	}
	if len(all) == 0 {
		l.skip(name, l.Problem.Reword("it has no dungeon"))
		return nil
	}
	use(&plan.File{Test: verdict.CertifiedTestOf(l.Problem, all...), Name: name, Own: true})
	return nil
}
