package lang

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var javascript = &language{
	name: "JavaScript", extensions: []string{".js", ".cjs", ".mjs"}, tool: nodeInterpreter, runtime: node, interpreted: true,
	trivial: ";\n", dependencies: nodeModules,
	recipes: nodeRecipes, sources: nodeSources, arguments: nodeArguments, launch: launchNode,
}

var node = &runtimeTraits{
	cpuFactor: 3, extraCPU: 2 * time.Second, memoryFactor: 2, extraMemory: 128 * mebibyte,
	flags: nodeFlags, commands: pattern(`^node(js)?$`),
}

var nodeInterpreter = &tool{
	names: []string{"node", "nodejs"}, install: "Node.js (Debian and Ubuntu: apt install nodejs)",
	locate: []string{"-p", "process.execPath"},
}

// nodeOverhead is the resident memory that Node may need beside its old objects.
const nodeOverhead = 96 * mebibyte

func nodeFlags(limits proc.Limits) []string {
	var flags []string
	// V8 must be told of less stack than there really is, or it crashes
	// instead of throwing. On Windows the size is fixed in node.exe.
	switch stack := stackSize(limits) / 2; runtime.GOOS {
	case "windows":
	case "darwin":
		flags = append(flags, fmt.Sprintf("--stack-size=%d", min(stack, 56*mebibyte)>>10))
	default:
		flags = append(flags, fmt.Sprintf("--stack-size=%d", stack>>10))
	}
	if limits.Memory > 0 {
		// A V8 that does not know the limit lets garbage grow past it.
		flags = append(flags, fmt.Sprintf("--max-old-space-size=%d", max(limits.Memory-nodeOverhead, 32*mebibyte)/mebibyte))
	}
	return flags
}

// nodeRecipes tries CommonJS, then an ES module. The standard is the type that package.json would give.
func nodeRecipes(j *job) []recipe {
	recipes := []recipe{{Standard: "commonjs"}, {Standard: "module"}}
	if strings.EqualFold(filepath.Ext(j.path), ".mjs") {
		return recipes[1:]
	}
	return recipes
}

// nodeSources names the copy so that no package.json can change its meaning.
func nodeSources(j *job, r recipe) []sourceFile {
	files := j.withDependencies(r, map[string]string{"commonjs": "solution.cjs", "module": "solution.mjs"}[r.Standard])
	if slices.ContainsFunc(j.dependencies, func(file sourceFile) bool {
		return filepath.Ext(file.name) == ".js" && exportStatement().Match(file.text)
	}) {
		files = append(files, sourceFile{"package.json", []byte(`{"type": "module"}`)})
	}
	return files
}

func nodeArguments(j *job, _ recipe, sources []string, _ string) proc.Spec {
	return proc.Spec{Args: slices.Concat(j.opts.Flags, []string{"--no-warnings", "--check", sources[0]})}
}

var (
	relativeImport  = pattern(`\b(?:require\s*\(|import\s*\(|from|import)\s*["'](\.\.?/[^"'\n]*)`)
	exportStatement = pattern(`(?m)^\s*export\s`)
)

func nodeModules(j *job) []sourceFile {
	return j.followReferences(func(from sourceFile) (paths []string) {
		for _, name := range firstGroups(relativeImport(), from.text) {
			path := filepath.Join(filepath.Dir(from.name), name)
			paths = append(paths, path, path+".js", path+".json", filepath.Join(path, "index.js"))
		}
		return paths
	})
}

func launchNode(j *job, folder string, p *Program) error {
	p.args, p.scriptFolder = slices.Concat(j.tool.command, j.opts.Flags), folder
	return nil
}
