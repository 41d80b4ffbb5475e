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
	recipes: rustRecipes, sources: rustSources, arguments: rustArguments, dependencies: rustModules, launch: launchNative,
}

func rustRecipes(j *job) []recipe {
	if j.hasFlag("--edition") {
		return []recipe{{}}
	}
	return append([]recipe{{Standard: "--edition=2021"}, {Standard: "--edition=2024"}}, recipe{}.under(older, "--edition=2018", "--edition=2015")...)
}

func rustSources(j *job, r recipe) []sourceFile { return j.withDependencies(r, "solution.rs") }

func rustArguments(j *job, r recipe, sources []string, out string) proc.Spec {
	flags := []string{"-Copt-level=2", "-Awarnings", "--crate-name=solution", "--crate-type=bin"}
	switch {
	case strings.Contains(j.tool.version, "windows-msvc"):
		flags = append(flags, "-Clink-arg=/STACK:268435456")
	case strings.Contains(j.tool.version, "windows-gnu"):
		flags = append(flags, "-Clink-arg=-Wl,--stack,268435456")
	}
	return proc.Spec{Args: slices.Concat(flags, r.flags(), j.opts.Flags, []string{"-o", nativeProgram(out), sources[0]})}
}

var rustReference = pattern(`(?:\bmod\s+|\binclude\w*!\s*\(\s*"|\bpath\s*=\s*")([^\s;"{]+)\s*[;"]`)

// rustModules finds the files behind `mod name;`, include! and #[path].
func rustModules(j *job) []sourceFile {
	return j.followReferences(func(from sourceFile) (paths []string) {
		for _, name := range firstGroups(rustReference(), from.text) {
			beside, below := filepath.Join(filepath.Dir(from.name), name), filepath.Join(strings.TrimSuffix(from.name, ".rs"), name)
			paths = append(paths, beside, beside+".rs", filepath.Join(beside, "mod.rs"), below+".rs", filepath.Join(below, "mod.rs"))
		}
		return paths
	})
}
