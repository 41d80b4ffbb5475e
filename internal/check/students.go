package check

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Students returns one submission for each student of a class, which is a folder or a zip
// that holds a folder or a zip for each.
func (f *Finder) Students(class string) ([]Submission, error) {
	root, err := f.resolve(class)
	if err != nil {
		return nil, err
	}
	students, loose, err := f.list(root)
	for err == nil && len(students) == 1 && f.wrapsClass(students[0], class) {
		if root, err = f.open(students[0]); err == nil {
			var more []place
			students, more, err = f.list(root)
			loose = append(loose, more...)
		}
	}
	if err != nil {
		return nil, err
	} else if len(students) == 0 {
		return nil, fmt.Errorf("--by-folder: %s has no folder or zip for any student. Without that flag, each file gets a row", class)
	}
	for _, file := range loose {
		if lang.IsSource(file.path) {
			f.Skip(file.name, "in no student's folder, so it gets no row. Check it without --by-folder")
		} else {
			f.Skip(file.name, "in no student's folder")
		}
	}

	var names []string
	places := map[string][]place{} // ann and ann.zip are one student
	for _, at := range students {
		name := filepath.Base(at.name)
		if at.isZip() {
			name = withoutExtension(name)
		}
		if places[name] = append(places[name], at); len(places[name]) == 1 {
			names = append(names, name)
		}
	}
	var found []Submission
	for _, name := range names {
		work := f.work(places[name])
		work.student = name
		found = append(found, work)
	}
	return found, nil
}

func withoutExtension(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// list returns the folders and zips in a folder, and then its other files.
func (f *Finder) list(folder place) (containers, files []place, err error) {
	if _, err := os.Stat(folder.path); err == nil && !folder.isFolder() {
		return nil, nil, fmt.Errorf("--by-folder: %s is not a folder or a zip", folder.name)
	}
	entries, err := os.ReadDir(folder.path)
	for _, entry := range entries {
		switch at := folder.child(entry.Name()); {
		case asClutter(entry.Name()) != "" || f.isOutput(at):
		case at.isFolder() || archive.IsZip(at.path):
			containers = append(containers, at)
		default:
			files = append(files, at)
		}
	}
	return containers, files, err
}

// isOutput reports whether a folder is one of the Outputs, and holds only what a run writes there.
func (f *Finder) isOutput(folder place) bool {
	info, err := os.Stat(folder.path)
	if err != nil || !slices.ContainsFunc(f.Outputs, func(path string) bool {
		output, err := os.Stat(path)
		return err == nil && os.SameFile(info, output)
	}) {
		return false
	}
	entries, err := os.ReadDir(folder.path)
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return asClutter(entry.Name()) == "" && !slices.Contains([]string{".html", ".csv", ".in", ".ans", ".patch"}, filepath.Ext(entry.Name()))
	})
}

func (f *Finder) open(container place) (place, error) {
	if container.isZip() {
		return f.unpack(container, f.Skip)
	}
	return container, nil
}

// wrapsClass reports whether the only folder of a class is its assignment's, and not its only student's.
func (f *Finder) wrapsClass(only place, class string) bool {
	folder, err := f.open(only)
	if info, _ := os.Lstat(only.path); err != nil || info == nil || info.Mode()&os.ModeSymlink != 0 {
		return false
	}
	containers, files, _ := f.list(folder)
	sources := slices.DeleteFunc(files, func(file place) bool { return !lang.IsSource(file.path) })
	if len(containers) == 1 && len(sources) == 0 {
		return filepath.Base(only.name) == withoutExtension(class) || f.wrapsClass(containers[0], class)
	}
	return len(containers) > len(sources)
}

// work returns the file to judge of those that a student handed in, or else says what was there.
func (f *Finder) work(places []place) Submission {
	var solutions, unreadable []Submission
	var others []string
	add := func(s Submission) {
		if s.problem != "" {
			unreadable = append(unreadable, s)
		} else {
			solutions = append(solutions, s)
		}
	}
	skip := func(path, _ string) {
		if asClutter(filepath.Base(path)) == "" {
			others = append(others, path)
		}
	}
	for _, at := range places {
		if at.isZip() {
			f.walkZip(at, add, skip)
		} else {
			f.walk(at, true, add, skip)
		}
	}

	solutions, home := withoutHelpers(solutions, skip), places[0].name
	switch {
	case len(solutions) == 0 && len(unreadable) > 0:
		return unreadable[0]
	case len(solutions) == 0 && len(others) == 0:
		return Submission{Path: home, noCode: true, problem: "no code: the folder is empty"}
	case len(solutions) == 0:
		return Submission{Path: home, noCode: true, problem: "no code in a known language, only " + listed(home, others)}
	}
	best := likeliestSolution(solutions)
	var unjudged []string
	for _, s := range slices.Concat(solutions, unreadable) {
		if s.Path != best.Path {
			unjudged = append(unjudged, s.Argument())
		}
	}
	if len(unjudged) > 0 {
		best.warning = result.Note{ID: "other-files", Text: fmt.Sprintf("%s was judged; also handed in: %s",
			listed(home, []string{best.Argument()}), listed(home, unjudged))}
	}
	return best
}

// listed names the first few of a student's files.
func listed(home string, paths []string) string {
	const most = 6
	var names []string
	for _, path := range paths[:min(most, len(paths))] {
		name, inside := strings.CutPrefix(path, home+string(filepath.Separator))
		if !inside {
			name = strings.TrimPrefix(path, filepath.Dir(home)+string(filepath.Separator))
		}
		names = append(names, name)
	}
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(paths)-most)
	}
	return strings.Join(names, ", ")
}

// likeliestSolution prefers, in this order: a source to an executable, a program to a helper, one that
// prints the problem's answers, one named main or solution, the newest, and the last by name.
func likeliestSolution(files []Submission) Submission {
	const enough = 1 << 20
	hasMain, answers := regexp.MustCompile(`\b[mM]ain\s*\(`), regexp.MustCompile(`(?i)escaped|trapped`)
	ranks := map[string][]int64{}
	for _, s := range files {
		var text []byte
		var modified int64
		if file, err := os.Open(s.Path); err == nil {
			text, _ = io.ReadAll(io.LimitReader(file, enough))
			if info, err := file.Stat(); err == nil {
				modified = info.ModTime().Unix()
			}
			_ = file.Close() // it was only read
		}
		text = slices.DeleteFunc(text, func(b byte) bool { return b == 0 }) // UTF-16 has a NUL beside each letter
		isScript := slices.Contains([]string{".py", ".js", ".mjs", ".cjs"}, strings.ToLower(filepath.Ext(s.Path)))
		name, score := strings.ToLower(withoutExtension(s.Path)), int64(0)
		for _, holds := range []bool{lang.IsSource(s.Path), isScript || hasMain.Match(text), answers.Match(text), name == "main" || name == "solution"} {
			if score *= 2; holds {
				score++
			}
		}
		ranks[s.Path] = []int64{score, modified}
	}
	return slices.MaxFunc(files, func(a, b Submission) int {
		return cmp.Or(slices.Compare(ranks[a.Path], ranks[b.Path]), result.CompareKeys(a.Argument(), b.Argument()))
	})
}
