package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var rustCompiler = &tool{
	names: []string{"rustc"}, install: "Rust (https://rustup.rs)",
	locate: []string{"--print", "sysroot"}, below: "bin/rustc", version: []string{"-vV"},
}

func rustRecipes(j *job) []recipe {
	flags := []string{"-Copt-level=2", "-Awarnings", "--crate-name=solution", "--crate-type=bin"}
	switch {
	case strings.Contains(j.tool.version, "windows-msvc"):
		flags = append(flags, "-Clink-arg=/STACK:268435456")
	case strings.Contains(j.tool.version, "windows-gnu"):
		flags = append(flags, "-Clink-arg=-Wl,--stack,268435456")
	}
	inPlace := len(rustModules(j)) > 0
	edition := func(notes []Note, edition ...string) recipe {
		return recipe{file: "solution.rs", inPlace: inPlace, notes: notes, command: func(source, out string) proc.Spec {
			return proc.Spec{Args: slices.Concat(flags, edition, j.opts.Flags, []string{"-o", nativeProgram(out), source})}
		}}
	}
	if j.hasFlag("--edition") {
		return []recipe{edition(nil)}
	}
	return []recipe{
		edition(nil, "--edition=2021"),
		edition(nil, "--edition=2024"),
		edition(olderStandard("--edition=2018"), "--edition=2018"),
		edition(olderStandard("--edition=2015"), "--edition=2015"),
	}
}

var rustReference = pattern(`(?:\bmod\s+|\binclude\w*!\s*\(\s*"|\bpath\s*=\s*")([^\s;"{]+)\s*[;"]`)

// rustModules finds the files behind `mod name;`, include! and #[path].
func rustModules(j *job) []string {
	return followReferences(j.path, j.source, rustReference(), func(from, name string) []string {
		beside, below := filepath.Join(filepath.Dir(from), name), filepath.Join(strings.TrimSuffix(from, ".rs"), name)
		return []string{beside, beside + ".rs", filepath.Join(beside, "mod.rs"), below + ".rs", filepath.Join(below, "mod.rs")}
	})
}
