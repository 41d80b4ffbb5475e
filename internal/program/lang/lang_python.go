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
	name: "Python", extensions: []string{".py", ".py3"}, tool: pythonInterpreter, runtime: pythonRuntime, interpreted: true,
	trivial: "pass\n", recipes: pythonRecipes, arguments: pythonArguments, launch: launchPython,
}

var pythonInterpreter = &tool{
	variable: "PYTHON", names: []string{"python3", "python", "pypy3"},
	install: "Python 3 (Debian and Ubuntu: apt install python3), or set PYTHON",
	locate:  []string{"-E", "-c", "import sys; print(sys.executable)"},
}

var pythonRuntime = &runtimeTraits{
	cpuFactor: 3, extraCPU: 2 * time.Second, memoryFactor: 2, extraMemory: 32 * mebibyte,
	// A fixed hash seed makes the order of sets, and so a failure, repeat. One
	// thread stops NumPy from spending CPU time on every core as it loads.
	env:      []string{"PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0", "PYTHONUTF8=1", "OPENBLAS_NUM_THREADS=1"},
	commands: pattern(`^(python|pypy)[\d.]*$|^py$`),
}

// pythonSyntaxCheck compiles a file without running it.
const pythonSyntaxCheck = `import sys, traceback
from importlib.util import decode_source
try:
    source = open(sys.argv[1], "rb").read()
    decode_source(source)  # unlike a run, compile lets bad bytes pass in comments
    compile(source, sys.argv[1], "exec")
except (SyntaxError, ValueError) as e:
    sys.exit("".join(traceback.format_exception_only(type(e), e)))
`

// pythonWithNeighbours runs a file with one more folder at the end of the
// search path, where a neighbour named queue.py cannot hide the library's.
const pythonWithNeighbours = `import sys, runpy
sys.path.append(sys.argv.pop(1))
runpy.run_path(sys.argv.pop(1), run_name="__main__")
`

var importLine = pattern(`(?m)^[ \t]*(?:from[ \t]+([\pL\w]+)|import[ \t]+(.+))`)

// pythonRecipes allows for a coding line that no longer tells the truth.
func pythonRecipes(*job) []recipe {
	return []recipe{{file: "solution.py"}, {file: "solution.py", recode: true}}
}

func pythonArguments(j *job, _ recipe, source, _ string) proc.Spec {
	return proc.Spec{Args: slices.Concat(j.opts.Flags, []string{"-I", "-B", "-Wignore", "-c", pythonSyntaxCheck, source})}
}

func launchPython(j *job, folder string, p *Program) error {
	p.args = slices.Concat(j.tool.command, j.opts.Flags)
	if importsNeighbour(j) {
		p.args = append(p.args, "-c", pythonWithNeighbours, filepath.Dir(j.path))
	}
	p.script = filepath.Join(folder, p.copyName)
	return nil
}

func importsNeighbour(j *job) bool {
	for _, match := range importLine().FindAllStringSubmatch(string(j.source), -1) {
		for _, name := range strings.FieldsFunc(match[1]+match[2], func(r rune) bool { return strings.ContainsRune(" \t\r,.;", r) }) {
			for _, file := range []string{name + ".py", name} {
				if _, err := os.Stat(filepath.Join(filepath.Dir(j.path), file)); err == nil {
					return true
				}
			}
		}
	}
	return false
}
