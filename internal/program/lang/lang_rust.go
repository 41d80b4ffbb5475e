package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var rust = &language{
	name: "Rust", extensions: []string{".rs"}, runtime: native,
	tool: &tool{
		names: []string{"rustc"}, install: "Rust (https://rustup.rs)",
		locate: []string{"--print", "sysroot"}, below: "bin/rustc", version: []string{"-vV"},
	},
	trivial: "fn main() {}\n",
	recipes: rustRecipes, arguments: rustArguments, dependencies: rustModules, launch: launchNative,
}

func rustRecipes(j *job) []recipe {
	r := recipe{file: "solution.rs", inPlace: len(rustModules(j)) > 0}
	if j.hasFlag("--edition") {
		return []recipe{r}
	}
	return []recipe{
		r.with("--edition=2021"), r.with("--edition=2024"),
		r.standard("older", "--edition=2018"), r.standard("older", "--edition=2015"),
	}
}

func rustArguments(j *job, r recipe, source, out string) proc.Spec {
	flags := []string{"-Copt-level=2", "-Awarnings", "--crate-name=solution", "--crate-type=bin"}
	switch {
	case strings.Contains(j.tool.version, "windows-msvc"):
		flags = append(flags, "-Clink-arg=/STACK:268435456")
	case strings.Contains(j.tool.version, "windows-gnu"):
		flags = append(flags, "-Clink-arg=-Wl,--stack,268435456")
	}
	return proc.Spec{Args: slices.Concat(flags, r.flags, j.opts.Flags, []string{"-o", nativeProgram(out), source})}
}

var rustReference = pattern(`(?:\bmod\s+|\binclude\w*!\s*\(\s*"|\bpath\s*=\s*")([^\s;"{]+)\s*[;"]`)

// rustModules finds the files behind `mod name;`, include! and #[path].
func rustModules(j *job) []string {
	return followReferences(j.path, j.source, rustReference(), func(from, name string) []string {
		beside, below := filepath.Join(filepath.Dir(from), name), filepath.Join(strings.TrimSuffix(from, ".rs"), name)
		return []string{beside, beside + ".rs", filepath.Join(beside, "mod.rs"), below + ".rs", filepath.Join(below, "mod.rs")}
	})
}
