package lang

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var (
	cCompiler = &tool{
		variable: "CC", names: []string{"gcc", "clang", "cc"}, version: []string{"--version"},
		install: "GCC or Clang (Debian and Ubuntu: apt install gcc), or set CC",
	}
	cppCompiler = &tool{
		variable: "CXX", names: []string{"g++", "clang++", "c++"}, version: []string{"--version"},
		install: "GCC or Clang (Debian and Ubuntu: apt install g++), or set CXX",
	}
)

var voidMain = pattern(`\bvoid\s+main\s*\(`)

func cRecipes(j *job) []recipe {
	// GCC 14 and Clang 16 turned these warnings into errors.
	lenient := []string{
		"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
		"-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
	}
	recipes := []recipe{j.cFamilyRecipe("c")}
	if !j.hasFlag("-std=") {
		gnu11, gnu89 := j.cFamilyRecipe("c", append(lenient, "-std=gnu11")...), j.cFamilyRecipe("c", "-std=gnu89")
		gnu11.notes, gnu89.notes = olderStandard("-std=gnu11"), olderStandard("-std=gnu89")
		gnu89.noExitStatus = true // before C99, falling off the end of main returns garbage
		gnu23 := j.cFamilyRecipe("c", "-std=gnu2x")
		gnu23.notes = newerStandard("-std=gnu2x")
		recipes = append(recipes, gnu11, gnu89, gnu23)
	}
	if voidMain().Match(codeOnly(j.source)) {
		for i := range recipes {
			recipes[i].noExitStatus = true
		}
	}
	return recipes
}

func cppRecipes(j *job) []recipe {
	recipes := []recipe{j.cFamilyRecipe("cpp")}
	if j.hasFlag("-std=") {
		return recipes
	}
	add := func(note func(string) []Note, standards ...string) {
		for _, standard := range standards {
			r := j.cFamilyRecipe("cpp", standard)
			r.notes = note(standard)
			recipes = append(recipes, r)
		}
	}
	add(olderStandard, "-std=gnu++14", "-std=gnu++11", "-std=gnu++98")
	add(newerStandard, "-std=gnu++20", "-std=gnu++2b")
	return recipes
}

func olderStandard(flag string) []Note {
	return []Note{{"older-standard", "does not compile under the compiler's default standard, so it was built with the older " + flag}}
}

func newerStandard(flag string) []Note {
	return []Note{{"newer-standard", "does not compile under the compiler's default standard, so it was built with the newer " + flag}}
}

func (j *job) hasFlag(prefix string) bool {
	return slices.ContainsFunc(slices.Concat(j.tool.command[1:], j.opts.Flags), func(flag string) bool {
		return strings.HasPrefix(flag, prefix)
	})
}

func (j *job) cFamilyRecipe(extension string, standard ...string) recipe {
	// Distributions differ on fortifying, and verdicts should not.
	flags := []string{"-O2", "-DONLINE_JUDGE", "-U_FORTIFY_SOURCE"}
	if j.opts.Sanitize {
		flags = append(flags, sanitizerFlags...)
	}
	if runtime.GOOS == "windows" {
		flags = append(flags, "-Wl,--stack,268435456") // fixed at link time there
	}
	if len(includedHeaders(j)) > 0 { // otherwise equal sources share a build, wherever they are
		flags = append(flags, "-iquote", filepath.Dir(j.path))
	}
	return recipe{
		file:       "solution." + extension,
		extraFiles: map[string]string{"fallback/bits/stdc++.h": everyHeader()},
		command: func(source, out string) proc.Spec {
			files := []string{"-idirafter", filepath.Join(filepath.Dir(source), "fallback"), "-o", nativeProgram(out), source}
			return proc.Spec{Args: slices.Concat(flags, standard, files, j.opts.Flags, []string{"-lm"})}
		},
	}
}

// everyHeader stands in for GCC's <bits/stdc++.h>, which Clang's library lacks.
func everyHeader() string {
	var text strings.Builder
	for header := range strings.FieldsSeq(`algorithm array bit bitset cassert cctype cfloat chrono cinttypes climits
		cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream
		iterator limits list map memory numeric optional queue random ranges regex set span sstream stack stdexcept
		string string_view tuple unordered_map unordered_set utility valarray variant vector`) {
		fmt.Fprintf(&text, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	return text.String()
}

var includeLine = pattern(`(?m)^\s*#\s*include\s*(["<][^">\n]+)`)

// includedHeaders finds the user's own headers: beside the file that includes
// them, or in a folder named by a flag.
func includedHeaders(j *job) []string {
	var searched []string
	for _, flag := range j.opts.Flags {
		for _, prefix := range []string{"-I", "-iquote", "-isystem"} {
			flag = strings.TrimPrefix(flag, prefix)
		}
		if flag != "" && flag[0] != '-' {
			searched = append(searched, flag)
		}
	}
	return followReferences(j.path, j.source, includeLine(), func(from, name string) []string {
		folders, header := searched, name[1:]
		if filepath.IsAbs(header) {
			return []string{header}
		}
		if name[0] == '"' {
			folders = append([]string{filepath.Dir(from), filepath.Dir(j.path)}, searched...)
		}
		var paths []string
		for _, folder := range folders {
			paths = append(paths, filepath.Join(folder, header))
		}
		return paths
	})
}

func nativeProgram(folder string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(folder, "solution.exe")
	}
	return filepath.Join(folder, "solution")
}

func launchNative(j *job, folder string, p *Program) error {
	p.args = []string{nativeProgram(folder)}
	if j.opts.Sanitize || j.hasFlag("-fsanitize=") {
		p.runtime = sanitized
	}
	return nil
}
