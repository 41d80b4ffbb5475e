// Package testset loads a user's own tests: files, folders and zips of inputs,
// with the answer files beside them.
package testset

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Loader reads tests leniently, makes them exact and certifies their answers.
type Loader struct {
	MaxSide int
	// Note is told of repairs and of files that were skipped.
	Note func(text string)
	// WrongAnswers is told of each answer file that contradicts a certificate.
	WrongAnswers func(text string)
	// Answered counts the tests so far that had an answer file.
	Answered int
}

// Each calls use for every test under the paths, one at a time. "-" is standard input.
func (l *Loader) Each(paths []string, use func(*plan.File)) error {
	for _, root := range paths {
		// A shell expands tests/* to the answer files too.
		if info, err := os.Stat(root); len(paths) > 1 && isAnswerFile(root) && (err != nil || !info.IsDir()) {
			continue
		}
		count := 0
		if err := l.load(root, func(file *plan.File) { count++; use(file) }); err != nil {
			return err
		}
		if count == 0 {
			return fmt.Errorf("%s holds no test (a file of dungeons, such as 1.in)", root)
		}
	}
	return nil
}

func (l *Loader) load(root string, use func(*plan.File)) error {
	switch info, err := os.Stat(root); {
	case root == "-":
		return l.read("standard input", os.Stdin, use)
	case err != nil:
		return err
	case info.IsDir():
		return l.walk(os.DirFS(root), root, use)
	case strings.EqualFold(filepath.Ext(root), ".zip"):
		archive, err := zip.OpenReader(root)
		if err != nil {
			return fmt.Errorf("%s: %w", root, err)
		}
		return errors.Join(l.walk(archive, root, use), archive.Close())
	}
	return l.loadFile(os.DirFS(filepath.Dir(root)), filepath.Dir(root), filepath.Base(root), use)
}

// walk loads a folder's tests. An unreadable *.in is an error, but a *.txt or a file with
// no extension is skipped unless it starts like a test.
func (l *Loader) walk(tree fs.FS, root string, use func(*plan.File)) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		extension := strings.ToLower(path.Ext(name))
		hidden := name != "." && (strings.HasPrefix(path.Base(name), ".") || path.Base(name) == "__MACOSX")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case entry.IsDir() || hidden || isAnswerFile(name) || !slices.Contains([]string{".in", ".txt", ""}, extension):
			return nil
		}
		if info, err := fs.Stat(tree, name); err == nil && !info.Mode().IsRegular() {
			return nil
		}
		err = l.loadFile(tree, root, name, use)
		if _, unreadable := errors.AsType[*dungeon.ParseError](err); unreadable && extension != ".in" && !startsLikeATest(tree, name) {
			l.Note("skipped " + err.Error())
			return nil
		}
		return err
	})
}

func startsLikeATest(tree fs.FS, name string) bool {
	text, _ := fs.ReadFile(tree, name)
	return regexp.MustCompile(`^\W*\d+\s+\d+\s+\d+\s+[#.SE]`).Match(text[:min(len(text), 100)])
}

func (l *Loader) loadFile(tree fs.FS, root, name string, use func(*plan.File)) error {
	in, err := tree.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", root, err)
	}
	defer func() { _ = in.Close() }() // it was only read
	return l.read(filepath.Join(root, name), in, func(file *plan.File) {
		for _, answers := range answerNames(name) {
			if text, err := fs.ReadFile(tree, answers); err == nil {
				if fault := checkAnswers(file.Test, text); fault != "" {
					l.WrongAnswers(filepath.Join(root, answers) + " disagrees with the oracle: " + fault)
				}
				l.Answered++
				break
			}
		}
		use(file)
	})
}

// read passes one file to use, unless it has only "0 0 0".
func (l *Loader) read(name string, in io.Reader, use func(*plan.File)) error {
	reader := dungeon.NewReader(in)
	reader.MaxSide = l.MaxSide
	dungeons, err := reader.ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, note := range reader.Notes() {
		l.Note(name + ": " + note.String())
	}
	if len(dungeons) > 0 {
		use(&plan.File{Test: verdict.NewCertifiedTest(dungeons...), Name: name, Own: true})
	}
	return nil
}
