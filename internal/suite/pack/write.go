package pack

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"
)

func isZip(dest string) bool { return strings.EqualFold(filepath.Ext(dest), ".zip") }

func checkVacant(dest string) error {
	if dest == "" {
		return errors.New("the destination has no name")
	}
	if _, err := os.Lstat(dest); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dest); err != nil || isZip(dest) {
		return fmt.Errorf("will not overwrite %s: it exists already", dest)
	} else if len(entries) > 0 {
		return fmt.Errorf("will not write into %s: the folder is not empty", dest)
	}
	return nil
}

// store builds the package in a hidden folder and then moves it into place.
func store(ctx context.Context, dest string, files fstest.MapFS) (err error) {
	dest = filepath.Clean(dest)
	// An empty folder is filled rather than replaced: it may be a shell's working directory.
	_, statErr := os.Stat(dest)
	exists, home := statErr == nil, filepath.Dir(dest)
	if exists {
		home = dest
	}
	if err := os.MkdirAll(home, 0o777); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(home, ".dungeonfuzz-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", home, cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()

	draft := filepath.Join(stage, "package")
	if err := errors.Join(writeDraft(draft, files, isZip(dest)), ctx.Err()); err != nil {
		return fmt.Errorf("nothing was written to %s: %w", dest, err)
	}
	if exists {
		return moveEntries(draft, dest)
	}
	if err := checkVacant(dest); err != nil {
		return err
	}
	return os.Rename(draft, dest)
}

func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for i := 0; i < len(entries) && err == nil; i++ {
		if err = os.Rename(filepath.Join(from, entries[i].Name()), filepath.Join(to, entries[i].Name())); err != nil {
			for _, moved := range entries[:i] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(to, moved.Name())))
			}
		}
	}
	return err
}

func writeDraft(path string, files fstest.MapFS, zipped bool) (err error) {
	if !zipped {
		return os.CopyFS(path, files)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	defer func() { err = cmp.Or(err, archive.Close(), file.Close()) }()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// A fixed date keeps the bytes the same from one run to the next.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(files[name].Data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
