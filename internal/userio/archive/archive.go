// Package archive reads the zips that people send, as a file system with clean names.
package archive

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on a zip. An entry that holds more than it declares fails when it is read.
const (
	MaxEntries = 50_000
	MaxBytes   = 2 << 30 // of all entries, unpacked

	maxPathBytes, maxNameBytes = 1024, 255
)

// IsZip reports whether a file is named as a zip.
func IsZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// Open opens a zip as an [io/fs.FS] of regular files and folders, which [os.CopyFS] can unpack.
// It tells skip of each entry that it leaves out, such as a link or a path outside the root.
func Open(name string, skip func(entry, reason string)) (*zip.ReadCloser, error) {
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
	reader.File = cleanEntries(reader.File, skip)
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
func cleanEntries(entries []*zip.File, skip func(entry, reason string)) (kept []*zip.File) {
	isFolder := map[string]bool{".": true} // of every path taken so far
	for _, entry := range entries {
		name := entryName(entry)
		folder := strings.HasSuffix(name, "/") || entry.Mode().IsDir()
		name = path.Clean(strings.TrimLeft(name, "/"))
		switch {
		case name == "." && folder:
		case !filepath.IsLocal(name) || strings.ContainsRune(name, 0):
			skip(name, "its path leads out of the zip or is not valid")
		case len(name) > maxPathBytes || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxNameBytes }):
			skip(name, "its name is too long")
		case !folder && !entry.Mode().IsRegular():
			skip(name, "a link or a device")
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

// entryName returns a name in UTF-8, with slashes. A zip does not say which legacy
// encoding a name is in, so its bytes are escaped as in a URL.
func entryName(entry *zip.File) string {
	name := entry.Name
	if unicode := unicodePath(entry); unicode != "" {
		name = unicode
	}
	// In GBK and Shift JIS, the second byte of a character can be that of a backslash.
	if utf8.ValidString(name) || !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if !utf8.ValidString(part) || strings.Contains(part, `\`) {
			parts[i] = strings.ReplaceAll(url.PathEscape(part), "%20", " ")
		}
	}
	return strings.Join(parts, "/")
}

// unicodePath returns the UTF-8 name that some archivers store beside a legacy one,
// in Info-ZIP's extra field: a version, a checksum of the legacy name, and the name.
func unicodePath(entry *zip.File) string {
	const fieldID = 0x7075
	order := binary.LittleEndian
	for extra := entry.Extra; len(extra) >= 4; {
		id, end := order.Uint16(extra), min(4+int(order.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; id == fieldID && len(field) > 5 && order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[5:])
		}
		extra = extra[end:]
	}
	return ""
}
