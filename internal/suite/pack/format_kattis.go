package pack

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

//go:embed files
var templates embed.FS

// verdictFolders are the folders of submissions that both versions of the format define.
var verdictFolders = []string{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}

// kattis follows version 2025-09 of the problem package format.
func kattis(c *contents, tests []*plan.File, seed uint64) error {
	return c.addKattis(tests, seed, []string{".cpp", ".java", ".py"}, map[string]string{
		"problem.yaml":                  "problem.yaml",
		"statement/problem.en.tex":      "problem.en.tex",
		"input_validators/validate.cpp": "validate.cpp",
		"data/sample/test_group.yaml":   "test_group.yaml",
		"data/secret/test_group.yaml":   "test_group.yaml",
	})
}

// kattisLegacy has only the C++ examples: problemtools rejects a package with
// Python or Java in it unless PyPy and its own choice of JDK are installed.
func kattisLegacy(c *contents, tests []*plan.File, seed uint64) error {
	return c.addKattis(tests, seed, []string{".cpp"}, map[string]string{
		"problem.yaml":                     "problem-legacy.yaml",
		"problem_statement/problem.en.tex": "problem.en.tex",
		"input_validators/validate.cpp":    "validate.cpp",
	})
}

// addKattis adds what the two versions share, and the file of files/ that goes at each path.
func (c *contents) addKattis(tests []*plan.File, seed uint64, extensions []string, templateAt map[string]string) error {
	for place, template := range templateAt {
		text, err := templates.ReadFile("files/" + template)
		if err != nil {
			return err
		}
		c.files[place] = &fstest.MapFile{Data: bytes.ReplaceAll(text, []byte("$UUID"), uuid(seed))}
	}
	c.addTest("data/sample/1", ".ans", tests[0])
	for i, file := range tests[1:] {
		c.addTest(fmt.Sprintf("data/secret/%02d-%s", i+1, file.Name), ".ans", file)
	}
	return fs.WalkDir(dungeonfuzz.Examples(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(verdictFolders, path.Dir(name)) || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(dungeonfuzz.Examples(), name)
		c.files["submissions/"+name] = &fstest.MapFile{Data: text}
		return err
	})
}

// uuid returns a version 8 UUID, made from the seed so that the package is reproducible.
func uuid(seed uint64) []byte {
	id := sha256.Sum256(fmt.Append(nil, "dungeonfuzz ", seed))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return fmt.Appendf(nil, "%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}
