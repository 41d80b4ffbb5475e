package lang

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// language is all that differs between one language and the next.
type language struct {
	name       string
	extensions []string
	tool       *tool // the compiler or the interpreter
	runtime    *runtimeTraits
	sanitizes  bool

	// recipes lists the ways to compile, the most usual first.
	recipes func(*job) []recipe
	// trivial is a right program. If it fails to compile too, the machine or
	// the flags are at fault.
	trivial string
	// dependencies lists the other files that the compiler will read.
	dependencies func(*job) []string
	// launch tells the program how to start what was built in folder.
	launch func(j *job, folder string, p *Program) error
}

var languages = []*language{
	{
		name: "C", extensions: []string{".c"}, tool: cCompiler, runtime: native, sanitizes: true,
		recipes: cRecipes, trivial: "#include <stdio.h>\nint main(void) { return 0; }\n",
		dependencies: includedHeaders, launch: launchNative,
	},
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, tool: cppCompiler, runtime: native, sanitizes: true,
		recipes: cppRecipes, trivial: "#include <cstdio>\nint main() { return 0; }\n",
		dependencies: includedHeaders, launch: launchNative,
	},
	{
		name: "Go", extensions: []string{".go"}, tool: goCompiler, runtime: goRuntime,
		recipes: goRecipes, trivial: "package main\n\nfunc main() {}\n", launch: launchNative,
	},
	{
		name: "Rust", extensions: []string{".rs"}, tool: rustCompiler, runtime: native,
		recipes: rustRecipes, trivial: "fn main() {}\n", dependencies: rustModules, launch: launchNative,
	},
	{
		name: "Java", extensions: []string{".java"}, tool: javaCompiler, runtime: jvm,
		recipes: javaRecipes, trivial: "class Main {}\n", launch: launchJava,
	},
	{
		name: "Kotlin", extensions: []string{".kt"}, tool: kotlinCompiler, runtime: jvm,
		recipes: kotlinRecipes, trivial: "fun main(args: Array<String>) {}\n", launch: launchKotlin,
	},
	{
		name: "Python", extensions: []string{".py", ".py3"}, tool: pythonInterpreter, runtime: python,
		recipes: pythonRecipes, trivial: "pass\n", launch: launchPython,
	},
	{
		name: "JavaScript", extensions: []string{".js", ".cjs", ".mjs"}, tool: nodeInterpreter, runtime: node,
		recipes: nodeRecipes, trivial: ";\n", launch: launchNode,
	},
}

// These two come ready to run.
var (
	executable = &language{name: "executable"}
	command    = &language{name: "command"}
)

func languageOfExtension(path string) *language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) {
			return l
		}
	}
	return nil
}

func knownExtensions() []string {
	var all []string
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return all
}

const mebibyte = 1 << 20

// runtimeTraits says what a runtime needs beyond a C program.
type runtimeTraits struct {
	cpuFactor    time.Duration
	extraCPU     time.Duration
	memoryFactor int64
	extraMemory  int64

	env []string
	// flags go right after the name of the runtime's program.
	flags func(proc.Limits) []string
	// commands matches the names under which the runtime is started.
	commands func() *regexp.Regexp
}

var (
	native = &runtimeTraits{cpuFactor: 1, memoryFactor: 1}
	// One processor stops the collector from burning CPU time on every idle core.
	goRuntime = &runtimeTraits{cpuFactor: 1, memoryFactor: 1, extraMemory: 64 * mebibyte, env: []string{"GOMAXPROCS=1"}}
	sanitized = &runtimeTraits{
		cpuFactor: 10, extraCPU: 2 * time.Second, memoryFactor: 4, extraMemory: 512 * mebibyte,
		env: sanitizerEnv,
	}
	jvm = &runtimeTraits{
		cpuFactor: 2, extraCPU: time.Second, memoryFactor: 2, extraMemory: 128 * mebibyte,
		flags: jvmFlags, commands: pattern(`^(java|kotlin)$`),
	}
	python = &runtimeTraits{
		cpuFactor: 3, extraCPU: 2 * time.Second, memoryFactor: 2, extraMemory: 32 * mebibyte,
		env: pythonEnv, commands: pattern(`^(python|pypy)[\d.]*$|^py$`),
	}
	node = &runtimeTraits{
		cpuFactor: 3, extraCPU: 2 * time.Second, memoryFactor: 2, extraMemory: 128 * mebibyte,
		flags: nodeFlags, commands: pattern(`^node(js)?$`),
	}
)

func (r *runtimeTraits) allow(limits proc.Limits) proc.Limits {
	if limits.CPU > 0 {
		limits.CPU = limits.CPU*r.cpuFactor + r.extraCPU
	}
	if limits.Memory > 0 {
		limits.Memory = limits.Memory*r.memoryFactor + r.extraMemory
	}
	return limits
}
