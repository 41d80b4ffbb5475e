// Package outfile writes a command's output: standard output, and the files that a user
// names with a flag. Each file replaces only an unchanged earlier output of the same kind.
package outfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// A Kind is a sort of output, known by how it starts.
type Kind struct {
	Name    string // as in "a file of answers"
	Matches func(head []byte) bool
	// Unchanged, if set, reports whether a file that matches is still as it was written.
	Unchanged func(*os.File) bool
}

// ErrChanged is the reason for keeping an earlier output that somebody may have edited.
var ErrChanged = errors.New("it may have been edited since it was written")

// Check says why path cannot take an output of this kind, or returns nil.
// Call it before long work whose result would otherwise have nowhere to go.
func (k Kind) Check(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if parent, err := os.Stat(filepath.Dir(path)); err != nil || !parent.IsDir() {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case IsStream(path) || info.Size() == 0:
		return nil
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("will not overwrite %s: it is read-only", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	switch head, err := io.ReadAll(io.NewSectionReader(file, 0, 512)); {
	case err != nil:
		return err
	case !k.Matches(head):
		return fmt.Errorf("will not overwrite %s: it is not %s", path, k.Name)
	case k.Unchanged != nil && !k.Unchanged(file):
		return fmt.Errorf("will not overwrite %s: %w", path, ErrChanged)
	}
	return nil
}

// CheckFolder says why no file can be written in dir, or returns nil. If dir is not there yet,
// it tries the nearest folder above that is. It leaves nothing behind.
func CheckFolder(dir string) error {
	info, err := os.Stat(dir)
	if parent := filepath.Dir(dir); err != nil && parent != dir {
		if _, absent := os.Lstat(dir); absent != nil {
			return CheckFolder(parent)
		}
	}
	if err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	trial, err := os.CreateTemp(dir, ".dungeonfuzz-")
	if err != nil {
		return fmt.Errorf("no file can be made in %s: %w", dir, errors.Unwrap(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Numbered yields path, and then NAME-2.EXT, NAME-3.EXT and so on without end.
func Numbered(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		extension := filepath.Ext(path)
		for number, next := 2, path; yield(next); number++ {
			next = fmt.Sprint(strings.TrimSuffix(path, extension), "-", number, extension)
		}
	}
}

// FreePath returns path if it can take an output of this kind. If it holds a changed one,
// it returns the first of the [Numbered] paths that can.
func (k Kind) FreePath(path string) (free string, err error) {
	if err := k.Check(path); !errors.Is(err, ErrChanged) {
		return path, err
	}
	for free = range Numbered(path) {
		if _, err := os.Lstat(free); err != nil || !IsStream(free) && k.Check(free) == nil {
			break
		}
	}
	return free, nil
}

// Write stores what fill produces at path, if Check allows it.
func (k Kind) Write(path string, fill func(io.Writer) error) error {
	if err := k.Check(path); err != nil {
		return err
	}
	return Replace(path, fill)
}

// Replace stores what fill produces at path, whole or not at all, whatever is there.
func Replace(path string, fill func(io.Writer) error) error {
	if IsStream(path) { // a rename would replace a pipe or a device instead of writing to it
		stream, err := OpenStream(path)
		if err != nil {
			return err
		}
		return errors.Join(buffered(stream, fill), Close(stream))
	}
	// The new file takes the permissions of the old, so an empty one is made first to get the usual ones.
	_, absent := os.Stat(path)
	if absent != nil {
		empty, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_ = empty.Close() // nothing was written
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	content, w := io.Pipe()
	go func() { w.CloseWithError(buffered(w, fill)) }()
	if err := errors.Join(atomic.WriteFile(target, content), content.Close()); err != nil {
		if absent != nil {
			_ = os.Remove(target) // the first error is the one to report
		}
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	return cmp.Or(fill(buffer), buffer.Flush())
}

// OpenStream opens a path for which [IsStream] holds. The result is for [Close].
func OpenStream(path string) (*os.File, error) {
	if stream := ownStream(path); stream != nil {
		return stream, nil
	}
	return os.OpenFile(path, os.O_WRONLY, 0)
}

// Close closes a file, unless it is standard output or standard error.
func Close(file *os.File) error {
	if file == os.Stdout || file == os.Stderr {
		return nil
	}
	return file.Close()
}

// IsStream reports whether path can only be appended to: a pipe, a device or a standard stream.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() || ownStream(path) != nil)
}

// ownStream returns the standard stream that path names, as /dev/stderr does.
// Opening it anew would truncate the file that it is redirected to.
func ownStream(path string) *os.File {
	if info, err := os.Stat(path); err == nil {
		for _, stream := range []*os.File{os.Stdout, os.Stderr} {
			if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
				return stream
			}
		}
	}
	return nil
}
