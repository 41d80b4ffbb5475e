package lang

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

var c = &language{
	name: "C", extensions: []string{".c"}, runtime: native, sanitizes: true,
	tool: &tool{
		variable: "CC", names: []string{"gcc", "clang", "cc"}, version: []string{"--version"},
		install: "GCC or Clang (Debian and Ubuntu: apt install gcc), or set CC",
	},
	trivial: "#include <stdio.h>\nint main(void) { return 0; }\n",
	recipes: cRecipes, arguments: cArguments, dependencies: includedHeaders, launch: launchNative,
}

var cpp = &language{
	name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, runtime: native, sanitizes: true,
	tool: &tool{
		variable: "CXX", names: []string{"g++", "clang++", "c++"}, version: []string{"--version"},
		install: "GCC or Clang (Debian and Ubuntu: apt install g++), or set CXX",
	},
	trivial: "#include <cstdio>\nint main() { return 0; }\n",
	recipes: cppRecipes, arguments: cArguments, dependencies: includedHeaders, launch: launchNative,
}

var voidMain = pattern(`\bvoid\s+main\s*\(`)

func cRecipes(j *job) []recipe {
	r := recipe{file: "solution.c", extraFiles: fallbackHeaders(), noExitStatus: voidMain().Match(codeOnly(j.source))}
	if j.hasFlag("-std=") {
		return []recipe{r}
	}
	gnu11, gnu89 := r.standard("older", "-std=gnu11"), r.standard("older", "-std=gnu89")
	// GCC 14 and Clang 16 turned these warnings into errors.
	gnu11.flags = append(gnu11.flags, "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
		"-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types")
	gnu89.noExitStatus = true // before C99, falling off the end of main returns garbage
	return []recipe{r, gnu11, gnu89, r.standard("newer", "-std=gnu2x")}
}

func cppRecipes(j *job) []recipe {
	r := recipe{file: "solution.cpp", extraFiles: fallbackHeaders()}
	if j.hasFlag("-std=") {
		return []recipe{r}
	}
	return []recipe{
		r, r.standard("older", "-std=gnu++14"), r.standard("older", "-std=gnu++11"), r.standard("older", "-std=gnu++98"),
		r.standard("newer", "-std=gnu++20"), r.standard("newer", "-std=gnu++2b"),
	}
}

func cArguments(j *job, r recipe, source, out string) proc.Spec {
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
	files := []string{"-idirafter", filepath.Join(filepath.Dir(source), "fallback"), "-o", nativeProgram(out), source}
	return proc.Spec{Args: slices.Concat(flags, r.flags, files, j.opts.Flags, []string{"-lm"})}
}

// fallbackHeaders stands in for GCC's <bits/stdc++.h>, which Clang's library lacks.
func fallbackHeaders() map[string]string {
	var text strings.Builder
	for header := range strings.FieldsSeq(`algorithm array bit bitset cassert cctype cfloat chrono cinttypes climits
		cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream
		iterator limits list map memory numeric optional queue random ranges regex set span sstream stack stdexcept
		string string_view tuple unordered_map unordered_set utility valarray variant vector`) {
		fmt.Fprintf(&text, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	return map[string]string{"fallback/bits/stdc++.h": text.String()}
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
		p.runtime = sanitizedRuntime
	}
	return nil
}
