// Package outfile writes the files that a user names with a flag. Each replaces
// only an earlier output of the same kind.
package outfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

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
	case !info.Mode().IsRegular() || info.Size() == 0 || ownStream(path) != nil:
		return nil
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

// Write stores what fill produces at path, whole or not at all.
func (k Kind) Write(path string, fill func(io.Writer) error) error {
	if err := k.Check(path); err != nil {
		return err
	}
	if stream := ownStream(path); stream != nil {
		return fill(stream)
	}
	// A rename would replace a link, a pipe or a device instead of writing to it.
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		if err != nil {
			return err
		}
		if err = errors.Join(buffered(file, fill), file.Close()); err != nil && info == nil {
			_ = os.Remove(path) // the first error is the one to report
		}
		return err
	}
	content, w := io.Pipe()
	go func() { w.CloseWithError(buffered(w, fill)) }()
	return errors.Join(atomic.WriteFile(path, content), content.Close())
}

// Open is for an output that has to be readable while it grows.
// Close the file unless IsStream says otherwise.
func (k Kind) Open(path string) (*os.File, error) {
	if err := k.Check(path); err != nil {
		return nil, err
	}
	if stream := ownStream(path); stream != nil {
		return stream, nil
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
}

// IsStream reports whether file is standard output or standard error.
func IsStream(file *os.File) bool { return file == os.Stdout || file == os.Stderr }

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

func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	return cmp.Or(fill(buffer), buffer.Flush())
}
