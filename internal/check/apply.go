package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Apply writes a complete fix into the source at path. The original stays beside it, under the
// first of PATH.orig, PATH.2.orig and so on that is free, and that name goes into the fix.
func Apply(path string, fix *result.Fix) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	now, err := os.ReadFile(path)
	switch {
	case err != nil:
		return err
	case !bytes.Equal(now, fix.Before):
		return fmt.Errorf("%s has changed since it was checked", path)
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", path)
	}
	original, err := keepOriginal(path, now, info.Mode().Perm())
	if err != nil {
		return err
	}
	if err := outfile.Replace(path, func(w io.Writer) error { _, err := w.Write(fix.After); return err }); err != nil {
		return errors.Join(err, os.Remove(original))
	}
	fix.Original = original
	return nil
}

func keepOriginal(path string, text []byte, mode fs.FileMode) (name string, err error) {
	for number, name := 2, path+".orig"; ; number, name = number+1, fmt.Sprint(path, ".", number, ".orig") {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(text)
		if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(name))
		}
		return name, nil
	}
}

// PatchCommand returns the command that applies a saved fix to the source at path, or "" on a machine without patch.
func PatchCommand(path string, fix *result.Fix) string {
	if _, err := exec.LookPath("patch"); err != nil || fix.Saved == "" {
		return ""
	}
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 { // patch refuses a link
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return ""
		}
	}
	return safe.Command("patch", AsArgument(path), AsArgument(fix.Saved))
}

// AsArgument keeps a command from taking a path for a flag.
func AsArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
