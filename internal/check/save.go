package check

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// SaveInput writes a record's counterexample and its answers as NAME.in and NAME.ans into dir,
// or with no dir into the cache. It overwrites nothing: if a name holds other text, it takes the next.
func SaveInput(record *result.Record, dir string) (err error) {
	example := record.Counterexample
	example.Saved, err = save(stem(record, dir, example.Input), savedFile{".in", example.Input}, savedFile{".ans", example.Expected})
	return err
}

// SaveFix does the same for a record's fix, as NAME.patch. In dir, it is named after the saved input.
func SaveFix(record *result.Record, dir string) (err error) {
	path := stem(record, dir, record.Fix.Diff)
	if example := record.Counterexample; dir != "" && example != nil && example.Saved != "" {
		path = strings.TrimSuffix(example.Saved, ".in")
	}
	record.Fix.Saved, err = save(path, savedFile{".patch", record.Fix.Diff})
	return err
}

// stem returns a path without its extension: after the solution in dir, and after the content in the cache,
// which it rids of old failures.
func stem(record *result.Record, dir, content string) string {
	if dir != "" {
		return filepath.Join(dir, fileName(record.Solution))
	}
	root, err := lang.CacheRoot()
	if err != nil {
		root = filepath.Join(os.TempDir(), "dungeonfuzz")
	}
	folder := filepath.Join(root, "failures")
	lang.Evict(folder, cachedName())
	return filepath.Join(folder, fmt.Sprintf("%.4x", sha256.Sum256([]byte(content))))
}

var cachedName = lazy.Regexp(`^[0-9a-f]{8}(-\d+)?\.(in|ans|patch)$`)

type savedFile struct{ extension, text string }

// save writes the files under the first of STEM, STEM-2 and so on that is free for all, and returns the first one's path.
func save(stem string, files ...savedFile) (string, error) {
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return "", err
	}
	for number, name := 2, stem; ; number, name = number+1, fmt.Sprint(stem, "-", number) {
		if slices.ContainsFunc(files, func(f savedFile) bool { return holdsOther(name+f.extension, f.text) }) {
			continue
		}
		var err error
		for _, f := range files {
			if err == nil {
				err = create(name+f.extension, f.text)
			}
		}
		if err == nil {
			return name + files[0].extension, nil
		} else if !errors.Is(err, fs.ErrExist) { // else another process took the name first
			return "", err
		}
	}
}

func holdsOther(path, text string) bool {
	_, absent := os.Lstat(path)
	old, err := os.ReadFile(path)
	return absent == nil && (err != nil || string(old) != text)
}

// create fails with fs.ErrExist only if the file is there with other text.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) && !holdsOther(path, text) {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst the cache drops it early
		return nil
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// fileName flattens a path, keeping its end, which tells submissions apart best.
func fileName(solution string) string {
	const maxRunes = 50
	name := []rune(strings.Join(strings.FieldsFunc(solution, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '-'
	}), "_"))
	return cmp.Or(strings.TrimLeft(string(name[max(0, len(name)-maxRunes):]), "-_"), "solution")
}
