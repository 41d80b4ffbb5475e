package check

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Save writes a record's counterexample and its answers into dir, as NAME.in and
// NAME.ans. It overwrites nothing: if a name holds other text, it takes the next.
func Save(record *result.Record, dir string) error {
	return saveAs(record.Counterexample, dir, fileName(record.Solution))
}

// SaveInCache is for an input that is too large to print, when the user named no folder.
func SaveInCache(record *result.Record) error {
	root, err := lang.CacheRoot()
	if err != nil {
		root = filepath.Join(os.TempDir(), "dungeonfuzz")
	}
	sum := sha256.Sum256([]byte(record.Counterexample.Input))
	return saveAs(record.Counterexample, filepath.Join(root, "failures"), fmt.Sprintf("%x", sum[:4]))
}

func saveAs(example *result.Counterexample, dir, name string) error {
	err := os.MkdirAll(dir, 0o777)
	for attempt, stem := 2, filepath.Join(dir, name); err == nil || errors.Is(err, fs.ErrExist); attempt++ {
		if !holdsOther(stem+".ans", example.Expected) {
			if err = create(stem+".in", example.Input); err == nil {
				example.Saved = stem + ".in"
				return create(stem+".ans", example.Expected)
			}
		}
		stem = filepath.Join(dir, fmt.Sprint(name, "-", attempt))
	}
	return err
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
