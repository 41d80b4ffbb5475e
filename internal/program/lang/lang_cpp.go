package lang

import (
	"fmt"
	"slices"
	"strings"
)

var cpp = &language{
	name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, runtime: native, sanitizes: true,
	tool: &tool{
		variable: "CXX", names: []string{"g++", "clang++", "c++"}, version: []string{"--version"},
		install: "GCC or Clang (Debian and Ubuntu: apt install g++), or set CXX",
	},
	trivial: "#include <cstdio>\nint main() { return 0; }\n",
	recipes: cppRecipes, retry: cppRetry, cause: visualCause, dependencies: cDependencies,
	sources: cppSources, arguments: cppArguments, launch: launchC,
}

// cppRecipes names the standard, because compilers' defaults range from C++98 to C++20.
func cppRecipes(j *job) []recipe {
	if j.hasFlag("-std=") {
		return []recipe{{}}
	}
	return []recipe{{Standard: "-std=gnu++17"}}
}

var (
	// typo matches the errors that no other standard mends, unless the source has newFeatures.
	typo = pattern(`error: (?:expected (?:.[;,(){}\]].|initializer|declaration|primary-expression|expression)|missing terminating|` +
		`stray |extended character|extraneous closing|lvalue required|expression is not assignable|invalid types|subscripted value|` +
		`too (?:few|many) arguments to function|invalid preprocessing|.*(?:No such file or directory|file not found)|` +
		`.*(?:struct|class) [^<]* has no member|no member named .\w+. in .\w+.$)`)
	// undeclared matches a missing name that cannot be the library's, whose
	// newer and removed names have an underscore or are in newFeatures or oldFeatures.
	undeclared = pattern(`error: (?:.[\pL\pN]+. (?:was not declared|does not name a type)|` +
		`(?:use of undeclared identifier|unknown type name) .[\pL\pN]+['’])`)
	newFeatures = pattern(`<=>|\[[^\[\]]*\]\s*<\s*(?:class|typename)|\busing\s+enum|\bthis\s+(?:const\s+)?auto|\b(?:concept|requires|consteval|` +
		`constinit|co_\w+|import|ranges|views|span|mdspan|format|print|println|ssize|midpoint|lerp|popcount|rot[lr]|byteswap|numbers|` +
		`identity|integral|invocable|predicate|regular|expected|generator|unreachable|contains|endian|jthread)\b\s*(?:[^\s(=;,\[]|\(\s*[^\s)])`)
	oldFeatures = pattern(`\b(?:gets|bind1st|bind2nd|not1|not2)\b`)

	untypedMain = pattern(`(?m)^([ \t]*)(main\s*\()`)
)

// cppRetry spares a plain typo the other standards, each of which costs up to a second.
func cppRetry(j *job, r recipe, d diagnostics) []recipe {
	if linked := withParts(j, r, d); linked != r {
		return []recipe{linked}
	}
	if supplied := withMissingHeader(j, r, d); supplied != r {
		return []recipe{supplied}
	}
	first, code := d.firstError(), j.language.codeOnly(j.source)
	if !r.IntMain && untypedMain().Match(code) && (strings.Contains(first, "type specifier") || strings.Contains(first, "with no type")) {
		r.IntMain = true
		return []recipe{r}
	}
	if r.Age != "" || j.hasFlag("-std=") {
		return nil
	}
	olderOnes, newerOnes := r.under(older, "-std=gnu++14", "-std=gnu++11", "-std=gnu++98"), r.under(newer, "-std=gnu++20", "-std=gnu++2b")
	switch {
	case newFeatures().Match(code):
		return slices.Concat(newerOnes, olderOnes)
	case !strings.HasPrefix(first, d.userName+":"): // a macro may clash with a newer header's names
	case typo().MatchString(first) || undeclared().MatchString(first) && !oldFeatures().MatchString(first):
		return nil
	}
	return slices.Concat(olderOnes, newerOnes)
}

func cppSources(j *job, r recipe) []sourceFile {
	text := r.text(j.source)
	if r.IntMain {
		text = untypedMain().ReplaceAll(text, []byte("${1}int $2"))
	}
	// This stands in for GCC's <bits/stdc++.h>, which Clang's library lacks.
	var everyHeader []byte
	for header := range strings.FieldsSeq(`algorithm array bit bitset cassert cctype cfloat chrono cinttypes climits
		cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream
		iterator limits list map memory numeric optional queue random ranges regex set span sstream stack stdexcept
		string string_view tuple unordered_map unordered_set utility valarray variant vector`) {
		everyHeader = fmt.Appendf(everyHeader, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	return append([]sourceFile{{"solution.cpp", text}, suppliedHeaders(r), {"fallback/bits/stdc++.h", everyHeader}}, partSources(j, r)...)
}

// GCC only warns of these, and Clang refuses them.
var cppArguments = cFamilyArguments("-Wno-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal")
