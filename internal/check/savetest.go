package check

import (
	"path/filepath"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// SaveTest writes a test and its certified answers into dir as [SaveInput] does, and returns the input's path.
func SaveTest(file *plan.File, dir string) (string, error) {
	test := verdict.CertifiedTestOf(file.Problem, file.Mazes...)
	return save(filepath.Join(dir, fileName(file.Name)), savedFile{".in", string(test.Input)}, savedFile{".ans", string(test.Expected)})
}
