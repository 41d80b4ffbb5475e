// Package archive reads the zips that people send, as a file system with clean names.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The limits on a zip. An entry that holds more than it declares fails when it is read.
const (
	MaxEntries = 50_000
	MaxBytes   = 2 << 30 // of all entries, unpacked

	maxPathBytes, maxNameBytes = 1024, 255
)

// NotAFile is a reason to leave an entry out, and the only one that loses no content.
const NotAFile = "a link or a device"

// IsZip reports whether a file is named as a zip.
func IsZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// Open opens a zip as an [io/fs.FS] of regular files and folders, which [os.CopyFS] can unpack.
// It tells skip of each entry that it leaves out, such as a link or a path outside the root.
func Open(name string, skip func(entry, reason string)) (*zip.ReadCloser, error) {
	return Names{}.Open(name, skip)
}

// Open is like the function [Open], and decodes the names.
func (n Names) Open(name string, skip func(entry, reason string)) (*zip.ReadCloser, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a zip must be a regular file", name)
	}
	reader, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s: it is not a zip, or it is cut short", name)
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := checkEntries(reader.File); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), reader.Close())
	}
	// The reader builds its file system from this list on first use.
	reader.File = n.cleanEntries(reader.File, skip)
	return reader, nil
}

func checkEntries(entries []*zip.File) error {
	if len(entries) > MaxEntries {
		return fmt.Errorf("it has %d entries: the limit is %d", len(entries), MaxEntries)
	}
	const encrypted = 1
	var total uint64
	for _, entry := range entries {
		switch total += min(entry.UncompressedSize64, MaxBytes+1); {
		case total > MaxBytes:
			return fmt.Errorf("it unpacks to more than the limit of %d GB", MaxBytes>>30)
		case entry.Flags&encrypted != 0:
			return errors.New("it needs a password: unpack it first")
		case entry.Method != zip.Store && entry.Method != zip.Deflate:
			return fmt.Errorf("it uses compression method %d, not Deflate: unpack it first", entry.Method)
		}
	}
	return nil
}

// cleanEntries renames the entries, and drops those that could not be unpacked safely.
func (n Names) cleanEntries(entries []*zip.File, skip func(entry, reason string)) (kept []*zip.File) {
	isFolder := map[string]bool{".": true} // of every path taken so far
	for _, entry := range entries {
		name := n.of(entry)
		folder := strings.HasSuffix(name, "/") || entry.Mode().IsDir()
		name = path.Clean(strings.TrimLeft(name, "/"))
		switch {
		case name == "." && folder:
		case !filepath.IsLocal(name) || strings.ContainsRune(name, 0):
			skip(name, "its path leads out of the zip or is not valid")
		case len(name) > maxPathBytes || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxNameBytes }):
			skip(name, "its name is too long")
		case !folder && !entry.Mode().IsRegular():
			skip(name, NotAFile)
		case !claim(isFolder, name, folder):
			skip(name, "an earlier entry has the same name")
		case !folder:
			entry.Name, kept = name, append(kept, entry)
		default:
			entry.Name, kept = name+"/", append(kept, entry)
		}
	}
	// The file system fails on a folder that is listed twice.
	slices.SortStableFunc(kept, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(kept, func(a, b *zip.File) bool { return a.Name == b.Name })
}

// claim records a path and its parents, unless a file would share a path with anything else.
func claim(isFolder map[string]bool, name string, folder bool) bool {
	if was, taken := isFolder[name]; taken {
		return was && folder
	}
	if !claim(isFolder, path.Dir(name), true) {
		return false
	}
	isFolder[name] = folder
	return true
}
