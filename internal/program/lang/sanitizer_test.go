package lang

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestSanitizerReports(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the reports are those of GCC's sanitizers and library")
	}
	testenv.SkipUnlessThorough(t)
	t.Parallel()
	p := build(t, write(t, "my sol.cpp", `#include <cstdio>
#include <cstdlib>
#include <vector>
int table[4];
int main() {
	int n; scanf("%d", &n);
	if (n == 1) return table[n - 2];
	if (n == 2) return n * 2000000000;
	if (n == 3) return (new int[2])[n - 1];
	if (n == 4) return std::vector<int>(2)[n];
	if (n == 5) scanf("%s", new char[2]);
	if (n == 6) abort();
	if (n == 8) table[0] = n << 40;
	if (n == 8) return n * 2000000000;
	malloc(n);
}`), Options{Sanitize: true})
	for input, want := range map[string][2]string{
		"1":         {"index -1 out of bounds", " at my sol.cpp:7"},
		"2":         {"signed integer overflow", " at my sol.cpp:8"},
		"3":         {"heap-buffer-overflow read", " at my sol.cpp:9"},
		"4":         {"the standard library's check __n < this->size() failed in vector", " at my sol.cpp:10"},
		"5 toolong": {"heap-buffer-overflow write", " at my sol.cpp:11"},
		"6":         {},
		"7":         {},
	} {
		result := run(t, p, input)
		got := append(SanitizerReports(result), SanitizerReport{})[0].String()
		if (got != "") != (want[0] != "") || !strings.HasPrefix(got, want[0]) || !strings.HasSuffix(got, want[1]) {
			t.Errorf("input %s: found %q, want %q\n%s", input, got, want, result.Stderr)
		}
	}
	if got := SanitizerReports(run(t, p, "8")); len(got) != 2 || got[1].Line != 14 || got[0].Resembles(got[1]) {
		t.Errorf("the first finding hid the second: %v", got)
	}
	wantOutput(t, p, "7", "") // a leak is no failure either
}

func TestOnlyCAndCPlusPlusCanBeSanitized(t *testing.T) {
	_, fromBuild := Build(t.Context(), pool, write(t, "a.py", doubleInPython), Options{Sanitize: true})
	_, fromCommand := Command([]string{"python3"}, Options{Sanitize: true})
	if !errors.Is(fromBuild, ErrNoSanitizer) || !errors.Is(fromCommand, ErrNoSanitizer) {
		t.Errorf("got %v and %v", fromBuild, fromCommand)
	}
}
