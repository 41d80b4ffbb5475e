package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
)

// The limits on zips, beyond those that archive sets on each.
const (
	maxNesting = 3
	// One student's zip must not use up the room of the class.
	maxInnerBytes = 200 << 20
	maxTotalBytes = 2 * archive.MaxBytes
	maxTotalFiles = 4 * archive.MaxEntries
)

// An unpacker keeps the contents of zips in a temporary folder, which is removed even if the process is killed.
type unpacker struct {
	// Names decodes the names in the zips.
	Names archive.Names

	temp         string
	remove       func() error
	folders      map[string]place        // by the zip's name
	refused      map[string][]Submission // the sources that each zip has and that could not be unpacked
	bytes, files int64
}

// unpack returns a folder with the contents of a zip.
func (u *unpacker) unpack(zip place, skip func(path, reason string)) (folder place, err error) {
	if folder, done := u.folders[zip.name]; done {
		return folder, nil
	}
	if zip.zips == maxNesting {
		return folder, fmt.Errorf("%s: zips are opened only %d deep", zip.name, maxNesting)
	}
	var refused []Submission
	reader, err := u.Names.Open(zip.path, func(entry, reason string) {
		skip(zip.name+": "+entry, reason)
		if lang.IsSource(entry) && reason != archive.NotAFile {
			refused = append(refused, Submission{Path: zip.name + ": " + entry, problem: "it could not be unpacked: " + reason})
		}
	})
	if err != nil {
		return folder, errors.New(strings.ReplaceAll(err.Error(), zip.path, zip.name))
	}
	defer func() { _ = reader.Close() }() // it was only read

	var size int64
	for _, entry := range reader.File {
		size += int64(entry.UncompressedSize64)
	}
	switch files := int64(len(reader.File)); {
	case zip.zips > 0 && size > maxInnerBytes:
		return folder, fmt.Errorf("%s: it unpacks to more than %d MB, the limit for a zip inside a zip", zip.name, maxInnerBytes>>20)
	case u.bytes+size > maxTotalBytes || u.files+files > maxTotalFiles:
		return folder, fmt.Errorf("%s: with it the zips pass the limit of %d GB or %d files in all", zip.name, maxTotalBytes>>30, maxTotalFiles)
	default:
		u.bytes, u.files = u.bytes+size, u.files+files
	}

	folder = place{name: zip.name, zips: zip.zips + 1}
	if folder.path, err = u.newFolder(); err == nil {
		err = os.CopyFS(folder.path, reader)
	}
	if err != nil {
		return folder, fmt.Errorf("%s: it cannot be unpacked: %w", zip.name, cmp.Or(errors.Unwrap(err), err))
	}
	for _, entry := range reader.File {
		_ = os.Chtimes(filepath.Join(folder.path, entry.Name), entry.Modified, entry.Modified) // they only break ties among a student's files
	}
	u.folders[zip.name], u.refused[zip.name] = folder, refused
	return folder, nil
}

// newFolder makes an empty folder that lasts until Close.
func (u *unpacker) newFolder() (path string, err error) {
	if u.temp == "" {
		u.folders, u.refused = map[string]place{}, map[string][]Submission{}
		if u.temp, u.remove, err = proc.TempDir(); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(u.temp, "")
}

// Close removes what was unpacked.
func (u *unpacker) Close() error {
	if u.remove == nil {
		return nil
	}
	return u.remove()
}
