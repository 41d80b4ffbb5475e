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
	trivial: ";\n", recipes: nodeRecipes, arguments: nodeArguments, launch: launchNode,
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

// nodeRecipes names the copy so that no package.json can change its meaning.
func nodeRecipes(j *job) []recipe {
	if strings.EqualFold(filepath.Ext(j.path), ".mjs") {
		return []recipe{{file: "solution.mjs"}}
	}
	return []recipe{{file: "solution.cjs"}, {file: "solution.mjs"}}
}

func nodeArguments(j *job, _ recipe, source, _ string) proc.Spec {
	return proc.Spec{Args: slices.Concat(j.opts.Flags, []string{"--no-warnings", "--check", source})}
}

var relativeImport = pattern(`(?m)^[^/\n]*\b(?:require\s*\(|from|import)\s*["']\.\.?/`)

func launchNode(j *job, folder string, p *Program) error {
	p.args = slices.Concat(j.tool.command, j.opts.Flags)
	if relativeImport().Match(j.source) {
		p.args = append(p.args, j.path) // only there can it find its neighbours
	} else {
		p.script = filepath.Join(folder, p.copyName)
	}
	return nil
}
