package pack

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/archive"
)

func checkVacant(dest string) error {
	if dest == "" {
		return errors.New("the destination has no name")
	}
	if _, err := os.Lstat(dest); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dest); err != nil || archive.IsZip(dest) {
		return fmt.Errorf("will not overwrite %s: it exists already", dest)
	} else if len(entries) > 0 {
		return fmt.Errorf("will not write into %s: the folder is not empty", dest)
	}
	return nil
}

// store builds the package in a hidden folder and then moves it into place.
// In a zip, zipPrefix comes before every name.
func store(ctx context.Context, dest string, files fs.FS, zipPrefix string) (err error) {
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
	if archive.IsZip(dest) {
		err = writeZip(draft, files, zipPrefix)
	} else {
		err = os.CopyFS(draft, files)
	}
	if err := errors.Join(err, ctx.Err()); err != nil {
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

// writeZip gives folders entries too: DOMjudge finds a solution that is a folder by its entry.
func writeZip(path string, files fs.FS, prefix string) (err error) {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	writer := zip.NewWriter(file)
	defer func() { err = cmp.Or(err, writer.Close(), file.Close()) }()
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		// A fixed date keeps the bytes the same from one run to the next.
		header := &zip.FileHeader{Name: prefix + name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		var text []byte
		if entry.IsDir() {
			header.Name += "/"
			header.SetMode(fs.ModeDir | 0o755)
		} else {
			header.SetMode(0o644)
			if text, err = fs.ReadFile(files, name); err != nil {
				return err
			}
		}
		out, err := writer.CreateHeader(header)
		if err == nil {
			_, err = out.Write(text)
		}
		return err
	})
}
