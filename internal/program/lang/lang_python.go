package lang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var python = &language{
	name: "Python", extensions: []string{".py", ".py3"}, tool: pythonInterpreter, runtime: pythonRuntime, interpreted: true, hashComments: true,
	trivial: "pass\n", dependencies: pythonModules,
	recipes: pythonRecipes, cause: python2Cause, sources: pythonSources, arguments: pythonArguments, launch: launchPython,
}

var pythonInterpreter = &tool{
	variable: "PYTHON", names: []string{"python3", "python", "pypy3"},
	install: "Python 3 (Debian and Ubuntu: apt install python3), or set PYTHON",
	locate:  []string{"-E", "-c", "import sys; print(sys.executable)"}, version: []string{"-V"},
}

var pythonRuntime = &runtimeTraits{
	cpuFactor: 3, extraCPU: 2 * time.Second, memoryFactor: 2, extraMemory: 32 * mebibyte,
	// A fixed hash seed makes the order of sets, and so a failure, repeat. One
	// thread stops NumPy from spending CPU time on every core as it loads.
	env:      []string{"PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0", "PYTHONUTF8=1", "OPENBLAS_NUM_THREADS=1"},
	commands: pattern(`^(python|pypy)[\d.]*$|^py$`),
}

// runtimeOfPython gives PyPy the memory that its compiler needs.
func runtimeOfPython(found *installation) *runtimeTraits {
	if !strings.Contains(found.version, "PyPy") && !strings.HasPrefix(commandName(found.command[0]), "pypy") {
		return pythonRuntime
	}
	pypy := *pythonRuntime
	pypy.extraMemory = 128 * mebibyte
	return &pypy
}

// pythonSyntaxCheck compiles a file without running it, under Python 2 or 3. It
// first stops the working directory's modules from hiding the library's.
const pythonSyntaxCheck = `import sys
sys.path = [folder for folder in sys.path if folder]
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError, TypeError) as e:
    import traceback
    sys.exit("".join(traceback.format_exception_only(type(e), e)))
`

// pythonWithNeighbours runs a file with one more folder at the end of the
// search path, where a neighbour named queue.py cannot hide the library's.
const pythonWithNeighbours = `import sys, runpy
sys.path.append(sys.argv.pop(1))
runpy.run_path(sys.argv.pop(1), run_name="__main__")
`

var legacyCoding = pattern(`(?i)coding[:=][ \t]*(?:[^u\s]|u[^t])`)

// pythonRecipes leaves a source's bytes alone if it names their encoding.
// Otherwise a run refuses what the syntax check lets pass: a comment that is not UTF-8.
func pythonRecipes(j *job) []recipe {
	return []recipe{{Recode: !legacyCoding().Match(codingLine().Find(j.source))}}
}

func pythonSources(j *job, r recipe) []sourceFile {
	text := r.text(j.source)
	if r.Recode && isPython2(j.tool) {
		text = append([]byte("\uFEFF"), text...) // without a mark or a coding line it takes only ASCII
	}
	return []sourceFile{{"solution.py", text}}
}

// isPython2 relies on Python 2 printing its version to standard error.
func isPython2(found *installation) bool { return found.version == "" }

func pythonArguments(j *job, _ recipe, sources []string, _ string) proc.Spec {
	return proc.Spec{Args: slices.Concat(j.opts.Flags, []string{"-E", "-S", "-B", "-Wignore", "-c", pythonSyntaxCheck, sources[0]})}
}

const python2Advice = "Set PYTHON to a Python 2 interpreter, such as PYTHON=python2, or convert the solution to Python 3."

var (
	printStatement = pattern(`(?m)(?:^|[:;])[ \t]*print(?:[ \t]*"|[ \t]+[\w\[])`)
	// python2Name matches the exceptions for what Python 3 has removed.
	python2Name = pattern(`^NameError: name '(raw_input|xrange|unichr)'|^ModuleNotFoundError: No module named '(Queue|c?StringIO)'|` +
		`^AttributeError: (module 'sys'|'dict' object) has no attribute '(maxint|has_key|iter(?:items|keys|values))'`)
)

func python2Cause(j *job, _ diagnostics) string {
	if isPython2(j.tool) || !printStatement().Match(j.language.codeOnly(j.source)) {
		return ""
	}
	return "This is Python 2: it has print without parentheses. " + python2Advice
}

var importLine = pattern(`(?m)^[ \t]*(?:from|import)[ \t]+(.+?)(?:[ \t]import\b.*)?$`)

// neighbours returns the paths, without .py, at which a file's imports would be beside the solution.
func neighbours(j *job, text []byte) (paths []string) {
	for _, names := range firstGroups(importLine(), text) {
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return strings.ContainsRune(" \t\r,.;", r) }) {
			paths = append(paths, filepath.Join(filepath.Dir(j.path), name))
		}
	}
	return paths
}

func pythonModules(j *job) []sourceFile {
	return j.followReferences(func(from sourceFile) []string {
		paths := neighbours(j, from.text)
		for i := range paths {
			paths[i] += ".py"
		}
		return paths
	})
}

const contestModule = `(?:sys|os|io|re|math|copy|time|array|queue|heapq|bisect|string|typing|operator|itertools|functools|threading|collections)`

var (
	// withoutSite matches what works without the site module: comments, sys.exit, and imports of the usual modules.
	withoutSite = pattern(`(?m)#[^'"\r\n]*\r?$|\bsys\.exit\b|\bfrom ` + contestModule + ` import\b|` +
		`\bimport ` + contestModule + `(?:, *` + contestModule + `)*[ \t]*(?:;|\r?$)`)
	fromSite = pattern(`import|\b(?:from|exit|quit|help|copyright|credits|license|eval|exec|__builtins__)\b`)
)

// needsSite reports whether a source may use an installed package, or a name that the site module adds.
// Loading that module can take four times as long as the rest of a start, and a check makes hundreds of starts.
func needsSite(source []byte) bool {
	return fromSite().Match(withoutSite().ReplaceAll(source, []byte(" ")))
}

func launchPython(j *job, folder string, p *Program) error {
	p.runtime, p.args, p.scriptFolder = runtimeOfPython(j.tool), slices.Concat(j.tool.command, j.opts.Flags), folder
	isPackage := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}
	if len(j.dependencies) > 0 || slices.ContainsFunc(neighbours(j, j.source), isPackage) {
		p.args = append(p.args, "-c", pythonWithNeighbours, filepath.Dir(j.path))
	} else if !isPython2(j.tool) && !needsSite(j.source) {
		p.args = append(p.args, "-S")
	}
	return nil
}
