package check

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check/coursesite"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Students returns one submission for each student or group in the classes. A class is a folder
// or a zip that holds a course site's download, or else a folder or a zip for each student.
func (f *Finder) Students(classes ...string) (found []Submission, err error) {
	var sites downloads
	for _, class := range classes {
		plain, err := f.readClass(class, &sites)
		if err != nil {
			return nil, err
		}
		found = append(found, plain...)
	}
	found = append(f.fromSites(&sites), found...)
	tellNamesakesApart(found)
	return found, nil
}

// readClass adds a class's downloads to sites, and returns the work that is in none.
func (f *Finder) readClass(class string, sites *downloads) ([]Submission, error) {
	root, err := f.resolve(class)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(root.path); err != nil {
		return nil, err
	} else if !root.isFolder() {
		return nil, fmt.Errorf("--by-folder: %s is not a folder or a zip", root.name)
	}
	before := len(sites.inOrder)
	folders, loose, err := f.sortOut(root, class, sites)
	if err != nil {
		return nil, err
	}
	if len(folders) == 0 && len(sites.inOrder) == before {
		return nil, fmt.Errorf("--by-folder: %s has no folder or zip for any student, and is not named as a known site's download. Without that flag, each file gets a row", class)
	}
	found := f.fromFolders(folders)
	if len(found) == 1 && len(sites.inOrder) == before && found[0].warning.ID != "" {
		f.note(fmt.Sprintf("%s is taken for one student's work. If each file in it is a student's, leave out --by-folder", folders[0].name))
	}
	return slices.Concat(found, f.strays(loose), f.refused[root.name]), nil
}

// sortOut adds the downloads at or under a folder to sites. It returns the other students' folders and zips, and the files that are in none.
func (f *Finder) sortOut(folder place, class string, sites *downloads) (students, loose []place, err error) {
	containers, loose, err := f.list(folder)
	if err != nil {
		return nil, nil, err
	}
	download, err := readDownload(folder)
	if err != nil {
		return nil, nil, err
	}
	if download != nil {
		f.note(describeDownload(download, folder))
		sites.add(download, folder)
		claimed := func(at place) bool { return !slices.Contains(download.Others, filepath.Base(at.path)) }
		return slices.DeleteFunc(containers, claimed), slices.DeleteFunc(loose, claimed), nil
	}
	for _, at := range containers {
		inside, err := f.open(at)
		if err != nil || !f.holdsDownload(inside, len(containers) == 1) && (len(containers) > 1 || !f.wrapsClass(at, class)) {
			students = append(students, at) // its row says if it cannot be opened
			continue
		}
		more, moreLoose, err := f.sortOut(inside, class, sites)
		if err != nil {
			return nil, nil, err
		}
		students, loose = append(students, more...), append(loose, moreLoose...)
	}
	return students, loose, nil
}

// holdsDownload reports whether a folder is a site's download, or leads to one through single folders.
// Among others, a download of one student is only that student's folder.
func (f *Finder) holdsDownload(folder place, alone bool) bool {
	if info, err := os.Lstat(folder.path); err != nil || info.Mode()&os.ModeSymlink != 0 {
		return false
	}
	if download, err := readDownload(folder); err != nil || download != nil {
		return err != nil || alone || len(coursesite.Works(download)) > 1
	}
	containers, files, _ := f.list(folder)
	if len(containers) != 1 || slices.ContainsFunc(files, func(file place) bool { return lang.IsSource(file.path) }) {
		return false
	}
	inside, err := f.open(containers[0])
	return err == nil && f.holdsDownload(inside, alone)
}

// fromFolders takes each folder or zip for a student. A folder and a zip of one name are the same student's.
func (f *Finder) fromFolders(folders []place) (found []Submission) {
	var homes []string
	places := map[string][]place{}
	for _, at := range folders {
		home := at.name
		if at.isZip() {
			home = strings.TrimSuffix(home, filepath.Ext(home))
		}
		if places[home] = append(places[home], at); len(places[home]) == 1 {
			homes = append(homes, home)
		}
	}
	for _, home := range homes {
		handedIn := handIn{home: places[home][0].name, places: places[home], own: map[string]string{}}
		for _, at := range handedIn.places[1:] {
			handedIn.own[at.name] = filepath.Base(at.name)
		}
		handedIn.own[handedIn.home] = ""
		work := f.work(handedIn)
		work.students = []owner{{row: f.Names.Decode(filepath.Base(home))}}
		found = append(found, work)
	}
	return found
}

// strays gives a row to each source that is in no student's folder, since it may be somebody's only work.
func (f *Finder) strays(files []place) (found []Submission) {
	for _, file := range files {
		if !lang.IsSource(file.path) {
			f.Skip(file.name, "no student's, and not in a known language")
			continue
		}
		stray := file.submission()
		stray.students = []owner{{row: f.Names.Decode(filepath.Base(file.name))}}
		stray.warning = result.Note{ID: "no-student", Text: "it lies in no student's folder, so its row has the name of the file"}
		found = append(found, stray)
	}
	return withoutHelpers(found, f.Skip)
}

// tellNamesakesApart adds the id, or else a number, to the row of a site's student who has another's name.
func tellNamesakesApart(found []Submission) {
	for _, suffix := range []func(s owner, place int) string{
		func(s owner, _ int) string { return s.ID },
		func(_ owner, place int) string { return fmt.Sprint(place) },
	} {
		namesakes := map[string][]*owner{}
		for _, submission := range found {
			for i, s := range submission.students {
				namesakes[s.row] = append(namesakes[s.row], &submission.students[i])
			}
		}
		for _, students := range namesakes {
			for i, s := range students {
				if text := suffix(*s, i+1); len(students) > 1 && text != "" && cmp.Or(s.Name, s.ID) != "" {
					s.row += " (" + text + ")"
				}
			}
		}
	}
}

func withoutExtension(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// list returns the folders and zips in a folder, and then its other files.
func (f *Finder) list(folder place) (containers, files []place, err error) {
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
