package lang

import (
	"bytes"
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
	recipes: cRecipes, retry: cRetry, cause: cCause, dependencies: cDependencies,
	sources: cSources, arguments: cArguments, launch: launchC,
}

// cRecipes names the standard, because C23, the default from GCC 15 on, refuses much older code.
func cRecipes(j *job) []recipe {
	if j.hasFlag("-std=") {
		return []recipe{{}}
	}
	return []recipe{{Standard: "-std=gnu11"}}
}

func cRetry(j *job, r recipe, d diagnostics) []recipe {
	if linked := withParts(j, r, d); linked != r {
		return []recipe{linked}
	}
	if supplied := withMissingHeader(j, r, d); supplied != r {
		return []recipe{supplied}
	}
	if r.Age != "" || j.hasFlag("-std=") {
		return nil
	}
	// Strict C99 leaves names such as index and getline to the program.
	return slices.Concat(r.under(older, "-std=c99", "-std=gnu89"), r.under(newer, "-std=gnu2x"))
}

var cppOnly = pattern(`\busing\s+namespace\b|\bstd::|\bcin\s*>>|\bcout\s*<<|\b(?:queue|vector|pair)\s*<\s*\w+\s*[,>]`)

func cCause(j *job, d diagnostics) string {
	if cppOnly().Match(j.language.codeOnly(j.source)) {
		return "This is C++, but a file that ends in .c is compiled as C. Rename it to .cpp."
	}
	return visualCause(j, d)
}

func cSources(j *job, r recipe) []sourceFile {
	return append([]sourceFile{{"solution.c", r.text(j.source)}, suppliedHeaders(r)}, partSources(j, r)...)
}

// GCC 14 and Clang 16 turned these warnings into errors. Unlike -Wno-error=,
// the form -Wno- is accepted by a compiler that does not know the warning.
var cArguments = cFamilyArguments("-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
	"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type", "-Wno-declaration-missing-parameter-type")

func cFamilyArguments(lenient ...string) func(*job, recipe, []string, string) proc.Spec {
	return func(j *job, r recipe, sources []string, out string) proc.Spec {
		// Distributions differ on fortifying, and verdicts should not.
		flags := slices.Concat([]string{"-O2", "-DONLINE_JUDGE", "-U_FORTIFY_SOURCE"}, lenient, r.flags())
		if j.opts.Like != nil && strings.Contains(j.tool.version, "clang") {
			flags = append(flags, "-ferror-limit=0") // it would stop at 20
		}
		if j.opts.Sanitize {
			flags = append(flags, sanitizerFlags...)
		}
		if runtime.GOOS == "windows" {
			flags = append(flags, "-Wl,--stack,268435456") // fixed at link time there
		}
		for _, folder := range j.headerFolders() {
			flags = append(flags, "-iquote", folder)
		}
		source, supplied, parts := sources[0], sources[1], sources[len(sources)-len(partSources(j, r)):]
		files := []string{"-include", supplied, "-idirafter", filepath.Dir(supplied), "-o", nativeProgram(out), source}
		return proc.Spec{Args: slices.Concat(flags, files, parts, j.opts.Flags, []string{"-lm"})}
	}
}

var (
	voidMain     = pattern(`\bvoid\s+main\s*\(`)
	visualFormat = pattern(`%\d*I64[diux]`)
)

func launchC(j *job, folder string, p *Program) error {
	if j.opts.Sanitize || j.hasFlag("-fsanitize=") {
		p.runtime = sanitizedRuntime
	}
	// Before C99, falling off the end of main returns garbage too.
	p.noExitStatus = voidMain().Match(j.language.codeOnly(j.source)) || p.recipe.Standard == "-std=gnu89"
	if format := visualFormat().Find(j.source); format != nil && runtime.GOOS != "windows" && !bytes.Contains(j.source, []byte("%lld")) {
		p.Notes = append(p.Notes, Note{"visual-c++", "has the format " + string(format) + ", which works only on Windows; elsewhere write %lld"})
	}
	return launchNative(j, folder, p)
}

func nativeProgram(folder string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(folder, "solution.exe")
	}
	return filepath.Join(folder, "solution")
}

func launchNative(_ *job, folder string, p *Program) error {
	p.args = []string{nativeProgram(folder)}
	return nil
}
