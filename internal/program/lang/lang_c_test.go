package lang

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

// The tests named TestCFamily use CC and CXX, and .ci/run repeats them with the newest GCC and Clang.
func TestCFamilyObstacles(t *testing.T) {
	testObstacles(t, []obstacle{
		{"a clash with std::data", "a.cpp", "older-standard", "#include <iterator>\nusing namespace std;\nint data;\n" + inC("n = data;")},
		{"a macro that breaks a newer header", "a.cpp", "older-standard", "#define emplace_back 35\n#include <vector>\n" + doubleInC},
		{"gets", "a.cpp", "older-standard", inC("char s[9]; if (n) gets(s);")},
		{"C++17", "a.cpp", "", "#include <utility>\n#include <type_traits>\nstd::result_of<int (*())()>::type r;\n" +
			inC("auto [concept, b] = std::pair(1, 2);")},
		{"C++20", "a.cpp", "newer-standard", "template <class T> concept any = true;\n" + doubleInC},
		{"C++20's library", "a.cpp", "newer-standard", "#include <bit>\nusing namespace std;\n" + inC("popcount(7u);")},
		{"narrowing and register", "a.cpp", "", inC("register long k = n; struct { int x; } p = {k}; char c[] = {200};")},
		{"a macro joined to a string", "a.cpp", "", "#define D \"d\"\nconst char *format = \"%\"D;\n" + doubleInC},
		{"nothing of std", "a.cpp", "missing-header", "#include <stdio.h>\nint main() { printf(\"twice %d\\n\", std::max(1, 42)); }"},
		{"main without a type", "a.cpp", "", strings.Replace(doubleInC, "int main", "main", 1)},
		{"no cstring", "a.cpp", "missing-header", inC("memset(&n, 0, sizeof n);")},
		{"freopen unless on a judge", "a.cc", "", inC("\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n")},
		{"I64d", "a.cpp", "visual-c++", inC(`if (n) printf("%I64d", 1LL);`)},
		{"old C with gets, implicit int and libm", "a.c", "",
			"#include <math.h>\n#include <stdio.h>\nmain() { char s[9]; gets(s); printf(\"twice %.0f\\n\", exp(log(2 * atoi(s)))); }"},
		{"bare return", "a.c", "", "int f() { return; }\nvoid g() { return 1; }\n" + inC("f(); g();")},
		{"C before C23", "a.c", "", "typedef int bool;\nint f();\nint f(a) int a; { return a; }\nint (*p)(void *) = f;\n" + inC("f(1);")},
		{"C with bool but no header", "a.c", "missing-header", "bool seen = false;\n" + doubleInC},
		{"C with a global named index", "a.c", "older-standard", "#include <string.h>\nint index;\n" + doubleInC},
		{"C89 that falls off main", "a.c", "older-standard", "int restrict = 0;\n" + doubleInC},
		{"void main", "a.c", "", strings.Replace(doubleInC, "int main", "void main", 1)},
	})
}

func TestCFamilyStandInForEveryHeader(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	testObstacles(t, []obstacle{{"bits", "a.cpp", "", "#include \"fallback/bits/stdc++.h\"\nstd::queue<int> q;\n" + doubleInC}})
}

func TestCFamilyMissingHeadersAreNamedAndNoOthers(t *testing.T) {
	t.Parallel()
	p := build(t, write(t, "a.cpp", "std::array<int, 2> count;\n"+inC("count[0] = INT_MAX;")), probing)
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0].Text, "#include <array> and <climits>,") {
		t.Errorf("notes %v", p.Notes)
	}
	// With a typo as well, the typo is what the author sees.
	if got := wantCompileError(t, write(t, "a.cpp", inC("strlen(\"\"); cnt++;")), probing, "cnt"); strings.Count(got.Message, "error:") != 1 {
		t.Errorf("got:\n%s", got.Message)
	}
}

// Each header, included alone, must declare the names that the table gives it.
func TestCFamilyHeaderTable(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	for _, row := range standardHeaders {
		if row.cpp == "" {
			continue
		}
		source := "#include <" + row.cpp + ">\nnamespace std {}\nusing namespace std;\nnamespace used {\n"
		for name := range strings.FieldsSeq(strings.Replace(row.names, "chrono", "chrono::seconds", 1)) {
			source += "#ifndef " + name + "\nusing ::" + name + ";\n#endif\n"
		}
		if p := build(t, write(t, "a.cpp", source+"}\nint main() {}\n"), Options{}); len(p.Notes) > 0 {
			t.Errorf("<%s>: %v", row.cpp, p.Notes)
		}
	}
}
