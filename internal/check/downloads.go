package check

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/dungeonfuzz/dungeonfuzz/internal/check/coursesite"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
)

// downloads are the folders of a class that course sites made.
type downloads struct {
	inOrder []*coursesite.Download
	folders map[*coursesite.Download]place
}

func (d *downloads) add(download *coursesite.Download, folder place) {
	if d.folders == nil {
		d.folders = map[*coursesite.Download]place{}
	}
	d.inOrder, d.folders[download] = append(d.inOrder, download), folder
}

func (d *downloads) placeOf(part coursesite.Part) place {
	return d.folders[part.Download].child(filepath.FromSlash(part.Path))
}

// readDownload returns nil for a folder that is no site's.
func readDownload(folder place) (*coursesite.Download, error) {
	download, err := coursesite.Read(folder.path, lang.IsProgram)
	if err != nil {
		return nil, fmt.Errorf("--by-folder: %s: %w", folder.name, err)
	}
	return download, nil
}

func describeDownload(download *coursesite.Download, folder place) string {
	return fmt.Sprintf("%s is read as a download from %s, with %s", folder.name, download.Site, english.Plural(len(coursesite.Works(download)), "student", ""))
}

// fromSites returns the latest attempt of each student. The members of a group share one submission.
func (f *Finder) fromSites(d *downloads) (found []Submission) {
	shared := map[coursesite.Part]int{}
	for _, work := range coursesite.Works(d.inOrder...) {
		work.Name = f.Names.Decode(work.Name)
		who := owner{row: cmp.Or(work.Name, work.ID), Student: work.Student}
		if len(work.Latest) > 0 {
			if i, known := shared[work.Latest[0]]; known {
				found[i].students = append(found[i].students, who)
				continue
			}
			shared[work.Latest[0]] = len(found)
		}
		submission := f.latestAttempt(d, work)
		submission.students = []owner{who}
		found = append(found, submission)
	}
	return found
}

func (f *Finder) latestAttempt(d *downloads, work coursesite.Work) Submission {
	if len(work.Latest) == 0 {
		return Submission{Path: work.Name, noCode: true, problem: "no code: the download has no files of theirs"}
	}
	handedIn, err := f.withOwnNames(d, work.Latest)
	if err = cmp.Or(work.Err, err); err != nil {
		return Submission{Path: d.placeOf(work.Latest[0]).name, problem: err.Error()}
	}
	for _, part := range work.Replaced {
		handedIn.unjudged = append(handedIn.unjudged, "an earlier "+part.Name)
	}
	submission := f.work(handedIn)
	if !submission.noCode && submission.problem == "" {
		submission.ownName = handedIn.ownName(submission.Argument())
	}
	if submission.noCode && len(work.Earlier) > 0 {
		submission.problem += "; this is the latest of several attempts"
	}
	return submission
}

// withOwnNames gives the student's files the names that they had, in a folder of their own,
// since a program finds its other files by name.
func (f *Finder) withOwnNames(d *downloads, parts []coursesite.Part) (handedIn handIn, err error) {
	handedIn = handIn{home: d.placeOf(parts[0]).name, own: map[string]string{}}
	copies := place{zips: d.placeOf(parts[0]).zips, known: map[string]string{}}
	for _, part := range parts {
		at := d.placeOf(part)
		if at.isFolder() || part.Name == "" && at.isZip() {
			handedIn.places, handedIn.own[at.name] = append(handedIn.places, at), part.Name
			continue
		}
		name := filepath.Base(cmp.Or(part.Name, part.Path))
		handedIn.own[at.name], copies.known[name] = name, at.name
		if copies.path == "" {
			copies.path, err = f.newFolder()
		}
		if err == nil {
			err = copyFile(at.path, filepath.Join(copies.path, name))
		}
		if err != nil {
			return handedIn, fmt.Errorf("%s cannot be copied: %w", at.name, err)
		}
	}
	if copies.path != "" {
		handedIn.places = append(handedIn.places, copies)
	}
	return handedIn, nil
}

// copyFile keeps the time of the file, which breaks ties among a student's files.
func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxInnerBytes {
		return fmt.Errorf("it is not a file of at most %d MB", maxInnerBytes>>20)
	}
	text, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, text, info.Mode().Perm()|0o600)
	}
	return cmp.Or(err, os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// amongOwnFiles returns a file of a flat download under its own name, if it needs others of the same student.
// So the command that a row gives to reproduce its failure builds the same program.
func (f *Finder) amongOwnFiles(file place) place {
	folder := place{path: filepath.Dir(file.path), name: filepath.Dir(file.name), zips: file.zips}
	if !coursesite.IsRenamed(filepath.Base(file.path)) {
		return file
	}
	download, _ := readDownload(folder) // without it, the file is judged as it is
	if download == nil {
		return file
	}
	var d downloads
	d.add(download, folder)
	for _, work := range coursesite.Works(download) {
		i := slices.IndexFunc(work.Latest, func(part coursesite.Part) bool { return part.Path == filepath.Base(file.path) })
		if i < 0 {
			continue
		}
		if handedIn, err := f.withOwnNames(&d, work.Latest); err == nil {
			if own := handedIn.places[len(handedIn.places)-1].child(work.Latest[i].Name); lang.NeedsOthers(own.path) {
				return own
			}
		}
	}
	return file
}
