package pack

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

//go:embed files
var templates embed.FS

// kattis follows version 2025-09 of the problem package format.
var kattis = format{maxSide: dungeon.JudgeSide, topFolder: true, arrange: kattisVersion{
	templateAt: map[string]string{
		"problem.yaml":                  "problem.yaml",
		"statement/problem.en.tex":      "problem.en.tex",
		"input_validators/validate.cpp": "validate.cpp",
		"data/sample/test_group.yaml":   "test_group.yaml",
		"data/secret/test_group.yaml":   "test_group.yaml",
	},
	slowExamples: []string{".java", ".py"},
	hasRejected:  true,
}.arrange}

// kattisLegacy is also for DOMjudge, whose importer takes no TeX, and no top folder in a zip.
// It has only the C++ examples: problemtools rejects a package with Python or Java in it
// unless PyPy and its own choice of JDK are installed.
var kattisLegacy = format{maxSide: dungeon.JudgeSide, arrange: kattisVersion{
	templateAt: map[string]string{
		"problem.yaml":                     "problem-legacy.yaml",
		"domjudge-problem.ini":             "domjudge-problem.ini",
		"problem_statement/problem.en.tex": "problem.en.tex",
		"problem_statement/problem.html":   "problem.html",
		"input_validators/validate.cpp":    "validate.cpp",
	},
}.arrange}

// A kattisVersion is what differs between versions of the problem package format.
type kattisVersion struct {
	templateAt map[string]string // the file of files/ that goes at each path
	// slowExamples are the extensions of the examples that need the usual limits to keep their verdicts.
	slowExamples []string
	hasRejected  bool // the folder submissions/rejected
}

var problemID = regexp.MustCompile(`^[a-z0-9]+$`)

func (v kattisVersion) arrange(p *Package) error {
	usual := bounds{plan.JudgeDungeons, plan.JudgeCells(dungeon.JudgeSide)}
	most := usual.covering(p.Tests)
	if most != usual {
		p.note(fmt.Sprintf("to fit your tests, the statement and the validator allow %d dungeons and %d cells in a file", most.dungeons, most.cells))
	}
	if !problemID.MatchString(p.name()) {
		p.note(fmt.Sprintf("the package tools take %q for the problem's id, and accept only lower-case letters and digits in it", p.name()))
	}
	values := p.templateValues(most)
	for place, template := range v.templateAt {
		text, err := templates.ReadFile("files/" + template)
		if err != nil {
			return err
		}
		p.addFile(place, []byte(values.Replace(string(text))))
	}
	p.addKattisTests()

	extensions := []string{".cpp"}
	if most == usual && p.TimeLimit >= time.Second {
		extensions = append(extensions, v.slowExamples...)
	}
	// The setter's solutions go first, so that it is an example that gives way when names clash.
	if err := p.addSolutions(v.hasRejected); err != nil {
		return err
	}
	return p.addExamples(extensions)
}

// bounds are the statement's limits on a file.
type bounds struct{ dungeons, cells int }

func (b bounds) covering(tests []*plan.File) bounds {
	for _, test := range tests {
		b = bounds{max(b.dungeons, len(test.Dungeons)), max(b.cells, geometry.TotalCells(test.Dungeons))}
	}
	return b
}

func (p *Package) templateValues(most bounds) *strings.Replacer {
	seconds := strconv.FormatFloat(float64(p.TimeLimit.Milliseconds())/1000, 'f', -1, 64)
	// The limit must be a multiple of the resolution.
	resolution := seconds
	if p.TimeLimit%time.Second == 0 {
		resolution = "1"
	}
	return strings.NewReplacer(
		"{{uuid}}", uuid(p.seed), "{{seconds}}", seconds, "{{resolution}}", resolution, "{{megabytes}}", fmt.Sprint(MemoryLimit>>20),
		"{{dungeons}}", fmt.Sprint(most.dungeons), "{{cells}}", fmt.Sprint(most.cells),
		"{{sample input}}", string(p.Tests[0].Input), "{{sample output}}", string(p.Tests[0].Expected),
	)
}

// addKattisTests names the tests so that a judge, which sorts by name, runs them in order.
func (p *Package) addKattisTests() {
	p.addTestFiles("data/sample/1", ".ans", p.Tests[0])
	own, digits := 0, len(fmt.Sprint(len(p.Tests)))
	for i, test := range p.Tests[1:] {
		name := fmt.Sprintf("%02d-%s", i+1, test.Name)
		if test.Own {
			own++
			name = fmt.Sprintf("own-%0*d-%s", digits, own, portableName(stem(test.Name), "test"))
		}
		p.addTestFiles("data/secret/"+name, ".ans", test)
	}
}

var unportable = regexp.MustCompile(`[^a-zA-Z0-9_]+`)

// portableName keeps what both versions allow in a file's name, or returns fallback if that is nothing.
func portableName(name, fallback string) string {
	const longest = 60
	name = unportable.ReplaceAllString(name, "-")
	return cmp.Or(strings.Trim(name[:min(len(name), longest)], "-_"), fallback)
}

// addExamples takes the examples whose verdict both versions have a folder for.
func (p *Package) addExamples(extensions []string) error {
	folders := slices.Collect(maps.Values(verdictFolders))
	return fs.WalkDir(dungeonfuzz.Examples(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(folders, path.Dir(name)) || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(dungeonfuzz.Examples(), name)
		class := "" // a Java example is named for its class
		if path.Ext(name) == ".java" {
			class = stem(name)
		}
		p.addFile(p.placeFor("submissions/"+path.Dir(name), name, class, text), text)
		return err
	})
}

// uuid returns a version 8 UUID, made from the seed so that the package is reproducible.
func uuid(seed uint64) string {
	id := sha256.Sum256(fmt.Append(nil, "dungeonfuzz ", seed))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}
