package pack

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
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

var problemID = lazy.Regexp(`^[a-z0-9]+$`)

func (v kattisVersion) arrange(p *Package) error {
	usual := bounds{plan.JudgeDungeons, plan.CellsOf(p.Problem)}
	if cases := p.Problem.MaxCases; cases != problem.Unlimited {
		usual = bounds{cases, cases * p.Problem.Most.Cells()}
	}
	most := usual.covering(p.Tests)
	if most != usual {
		p.note(p.Problem.Sprintf("to fit your tests, the statement and the validator allow %d dungeons and %d cells in a file", most.dungeons, most.cells))
	}
	if !problemID().MatchString(p.name()) {
		p.note(fmt.Sprintf("the package tools take %q for the problem's id, and accept only lower-case letters and digits in it", p.name()))
	}
	values := p.templateValues(most)
	for place, template := range v.templateAt {
		p.addFile(place, fill(template, values))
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
	if p.Problem.IsDefault() {
		return p.addExamples(extensions)
	}
	solution := fill("bfs.cpp", values)
	p.addFile(p.placeFor("submissions/accepted", "bfs.cpp", "", solution), solution)
	return nil
}

// fill returns one of the embedded files with its values put in.
func fill(template string, values *strings.Replacer) []byte {
	text, err := templates.ReadFile("files/" + template)
	if err != nil {
		panic(err)
	}
	return []byte(values.Replace(string(text)))
}

// bounds are the statement's limits on a file.
type bounds struct{ dungeons, cells int }

func (b bounds) covering(tests []*plan.File) bounds {
	for _, test := range tests {
		b = bounds{max(b.dungeons, len(test.Dungeons)), max(b.cells, test.Cells())}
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
	source, identity := "source: POJ 2251, UVa 532\n", fmt.Sprint(p.seed)
	if !p.Problem.IsDefault() {
		source, identity = "", fmt.Sprint(p.seed, " ", p.Problem.Source)
	}
	// A name with markup in it is left to the tools, which take it from problem.yaml.
	texName := p.Problem.Name
	if texMarkup().escape(texName) != texName {
		texName = ""
	}
	reader := fill("reader.cpp", strings.NewReplacer("{{constants}}", cppConstants(p.Problem, most), "{{read case}}", cppReadCase(p.Problem.Input)))
	return strings.NewReplacer(
		"{{uuid}}", uuid(identity), "{{seconds}}", seconds, "{{resolution}}", resolution, "{{megabytes}}", fmt.Sprint(p.MemoryLimit()>>20),
		"{{yaml name}}", strconv.Quote(p.Problem.Name), "{{source}}", source,
		"{{tex name}}", texName, "{{tex statement}}", statement{p.Problem, texMarkup(), most}.String(),
		"{{html name}}", html.EscapeString(p.Problem.Name), "{{html statement}}", statement{p.Problem, htmlMarkup(), most}.String(),
		"{{sample input}}", html.EscapeString(string(p.Tests[0].Input)), "{{sample output}}", html.EscapeString(string(p.Tests[0].Expected)),
		"{{reader}}", string(reader), "{{print escaped}}", cppPrint(p.Problem.Escaped), "{{print trapped}}", cppPrint(p.Problem.Trapped),
	)
}

// addKattisTests names the tests so that a judge, which sorts by name, runs them in order.
func (p *Package) addKattisTests() {
	p.addTestFiles("data/sample/1", ".ans", p.Tests[0])
	own, digits := 0, len(fmt.Sprint(len(p.Tests)))
	planned := len(slices.DeleteFunc(slices.Clone(p.Tests), func(test *plan.File) bool { return test.Own }))
	for i, test := range p.Tests[1:] {
		name := fmt.Sprintf("%0*d-%s", max(2, len(fmt.Sprint(planned-1))), i+1, test.Name)
		if test.Own {
			own++
			name = fmt.Sprintf("own-%0*d-%s", digits, own, portableName(stem(test.Name), "test"))
		}
		p.addTestFiles("data/secret/"+name, ".ans", test)
	}
}

var unportable = lazy.Regexp(`[^a-zA-Z0-9_]+`)

// portableName keeps what both versions allow in a file's name, or returns fallback if that is nothing.
func portableName(name, fallback string) string {
	const longest = 60
	name = unportable().ReplaceAllString(name, "-")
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

// uuid returns a version 8 UUID, made from the seed and the problem so that the package is reproducible.
func uuid(identity string) string {
	id := sha256.Sum256(fmt.Append(nil, "dungeonfuzz ", identity))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}
