package proc

import (
	"io/fs"
	"os"
	"path/filepath"
)

// emptyFolder deletes all that is in dir. It fails if a program has taken
// away the right to use dir itself.
func emptyFolder(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o700 != 0o700 {
		return fs.ErrPermission
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := removeFolder(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// removeFolder is os.RemoveAll that also copes with write-protected folders.
func removeFolder(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	// Whatever the walk cannot mend, the second attempt reports.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}

func createFileIn(folder, name string) (*os.File, string, error) {
	path := filepath.Join(folder, name)
	f, err := os.Create(path)
	return f, path, err
}
