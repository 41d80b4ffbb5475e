package testset

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/maruel/natural"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A tree is a folder or a zip, with the path that the user gave for it.
type tree struct {
	fs.FS
	root string
}

// disk is [os.DirFS] for names in any encoding.
type disk string

func (d disk) Open(name string) (fs.File, error)     { return os.Open(filepath.Join(string(d), name)) }
func (d disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.Join(string(d), name)) }

func diskTree(root string) tree { return tree{disk(root), root} }

func diskFile(name string) file { return file{diskTree(filepath.Dir(name)), filepath.Base(name)} }

const (
	brokenLink = "a broken or looping link"
	notRegular = "not a regular file"
)

// list returns the regular files in natural order, 2.in before 10.in, and tells skip of the rest.
func (t tree) list(skip func(name, reason string)) (files []file) {
	_ = fs.WalkDir(t.FS, ".", func(name string, entry fs.DirEntry, err error) error { // errors go to skip
		f := file{t, name}
		switch base := path.Base(name); {
		case err != nil:
			skip(f.String(), err.Error())
		case name != "." && strings.HasPrefix(base, ".") || base == "__MACOSX":
			if skip(f.String(), "hidden"); entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case f.whyUnreadable() != "":
			skip(f.String(), f.whyUnreadable())
		default:
			files = append(files, f)
		}
		return nil
	})
	slices.SortStableFunc(files, func(a, b file) int { return natural.Compare(a.name, b.name) })
	return files
}

// A file is a path within a tree.
type file struct {
	tree tree
	name string
}

func (f file) String() string { return filepath.Join(f.tree.root, f.name) }

// whyUnreadable returns "" for a regular file. Opening anything else could block.
func (f file) whyUnreadable() string {
	switch info, err := fs.Stat(f.tree.FS, f.name); {
	case err != nil:
		return brokenLink
	case info.IsDir():
		return "a link to a folder"
	case !info.Mode().IsRegular():
		return notRegular
	}
	return ""
}

func (f file) size() int64 {
	if info, err := fs.Stat(f.tree.FS, f.name); err == nil {
		return info.Size()
	}
	return 0
}

// text returns up to limit bytes of the file, decoded as its byte order mark says.
func (f file) text(limit int64) ([]byte, error) {
	in, err := f.tree.Open(f.name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), limit))
}

// A content is what a file holds.
type content int

const (
	otherText content = iota
	dungeons          // perhaps damaged, which reading them will report
	answers
	binary
	unreadable
)

func (c content) whySkipped() string {
	switch c {
	case answers:
		return "it holds answers, but its name matches no input's"
	case unreadable:
		return "it cannot be read"
	}
	return "it holds no dungeons"
}

var (
	startOfDungeons = lazy.Regexp(`^\W*\d+\s+\d+\s+\d+\s+[#.SEse]+(\s|$)|^go test fuzz `)
	startOfAnswers  = lazy.Regexp(`(?i)^\s*(case\W*\d+\W*)?(escap|trap)`)
)

func (f file) inspect(p *problem.Problem) content {
	head, err := f.text(1024)
	switch {
	case err != nil:
		return unreadable
	case hasStandardReader(p) && startOfDungeons().Match(head):
		return dungeons
	// A source or a statement may quote the sample, so only an input may have text before its dungeons.
	case (hasInputExtension(f.name) || !hasStandardReader(p)) && f.hasADungeon(p):
		return dungeons
	case startsWithAnswer(p, head):
		return answers
	case bytes.IndexByte(head, 0) >= 0:
		return binary
	}
	return otherText
}

func startsWithAnswer(p *problem.Problem, head []byte) bool {
	if p.IsDungeonMaster() {
		return startOfAnswers().Match(head)
	}
	// An input may start with a bare number too, so every line must be an answer. The last may be cut.
	lines := len(verdict.Lines(head))
	return lines > 0 && len(p.Claims(head)) >= max(lines-1, 1)
}

// hasADungeon reports whether the file starts as an input does, even if it has a fault further on.
func (f file) hasADungeon(p *problem.Problem) bool {
	in, err := f.tree.Open(f.name)
	if err != nil {
		return false
	}
	defer func() { _ = in.Close() }() // it was only read
	if hasStandardReader(p) {
		_, err = dungeon.NewReader(io.LimitReader(in, maxFileBytes)).Read()
		return err == nil
	}
	_, _, err = p.Read(in)
	fault, isFault := errors.AsType[*problem.ReadError](err)
	return err == nil || isFault && fault.AfterARow
}

func hasInputExtension(name string) bool {
	return slices.Contains([]string{".in", ".txt", ""}, strings.ToLower(path.Ext(name)))
}
