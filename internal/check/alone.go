package check

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Alone judges a source on one test as a judge gets it: under the given name, with no file beside it.
// flags replace the checker's.
func (c *Checker) Alone(ctx context.Context, name string, text []byte, flags []string, test *plan.File) (record *result.Record, err error) {
	folder, err := os.MkdirTemp("", "dungeonfuzz-alone-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, text, 0o666); err != nil {
		return nil, err
	}
	plain := *c
	plain.Flags, plain.ShrinkTime = flags, 0
	if record = plain.Shrink(ctx, Submission{Path: path}, []*plan.File{test}, func(string, float64) {}); record == nil {
		return nil, ctx.Err()
	}
	record.Rename(strings.NewReplacer(path, name))
	return record, nil
}
