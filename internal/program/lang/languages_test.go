package lang

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// testPrograms holds a program for each language that acts on the number it reads:
// 1 crashes, 2 asks for more memory than any machine has, 3 recurses for ever,
// and any other is doubled by recursing that deep.
var testPrograms = []struct{ file, crash, source string }{
	{"a.C", "SIGSEGV (invalid memory access", `
#include <stdio.h>
int twice(int n) { volatile int pad[8] = {2}; int rest = n ? twice(n - 1) : -2; return rest + pad[0]; }
int main(void) {
	int n; scanf("%d", &n);
	if (n == 1) return *(volatile int *)0;
	printf("twice %d\n", twice(n == 3 ? -1 : n));
}`},
	{"상범 빌딩 (5).cpp", "SIGABRT (std::out_of_range", `
#include <cstdio>
#include <vector>
int twice(int n) { volatile int pad[8] = {2}; int rest = n ? twice(n - 1) : -2; return rest + pad[0]; }
int main() {
	int n; scanf("%d", &n);
	if (n == 1) return std::vector<int>().at(n);
	if (n == 2) printf("%p", new char[1ULL << 60]);
	printf("twice %d\n", twice(n == 3 ? -1 : n));
}`},
	{"a_windows_test.go", "panic: runtime error: index out of range", `//go:build ignore

package main
import "fmt"
var kept []byte
func twice(n int) int { if n == 0 { return 0 }; return twice(n-1) + 2 }
func main() {
	var n int
	for range 1 { fmt.Scan(&n) }
	if n == 1 { kept[n]++ }
	if n == 2 { kept = make([]byte, 1<<45) }
	fmt.Println("twice", twice(n))
}`},
	{"2251 a.rs", "panicked at 2251 a.rs:6", `
use std::hint::black_box;
fn twice(n: i64) -> i64 { let pad = black_box([2; 4]); if n == 0 { 0 } else { twice(n - 1) + black_box(&pad)[0] } }
fn main() {
	let n: i64 = std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap();
	if n == 1 { panic!("one") }
	if n == 2 { black_box(vec![1u8; 1 << 60]); }
	println!("twice {}", twice(if n == 3 { -1 } else { n }));
}`},
	{"[백준] 6593.java", "java.lang.ArithmeticException: / by zero", `
package boj.골드;
// public class Decoy { "}" }
class Helper { public static class Inner {} }
public final class 상범빌딩 {
	static int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
	public static void main(String[] args) {
		int n = new java.util.Scanner(System.in).nextInt();
		if (n == 1) n /= n - 1;
		if (n == 2) n = new long[1 << 30].length;
		System.out.println("twice " + twice(n == 3 ? -1 : n));
	}
}`},
	{"queue.py", "ZeroDivisionError: ", `
import queue, sys
queue.Queue()
sys.setrecursionlimit(10**6)
def twice(n): return twice(n - 1) + 2 if n else 0
n = int(input())
if n == 1: n //= 0
if n == 2: bytearray(1 << 60)
print("twice", twice(n))`},
	{"a.js", "TypeError: ", `
const n = Number(require("fs").readFileSync(process.platform === "win32" ? 0 : "/dev/stdin"));
const twice = n => n ? twice(n - 1) + 2 : 0;
if (n === 1) null.x;
if (n === 2) new ArrayBuffer(2 ** 52);
console.log("twice", twice(n));`},
}

func TestEachLanguage(t *testing.T) {
	for _, tc := range testPrograms {
		language, _ := Detect(tc.file)
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			path := write(t, tc.file, tc.source)
			p := build(t, path, probing)
			if p.Language != language || len(p.Notes) > 0 {
				t.Errorf("built as %s with notes %v", p.Language, p.Notes)
			}
			wantOutput(t, p, input, answer)
			if runtime.GOOS == "linux" {
				wantOutput(t, p, "300000\n", "twice 600000\n") // deeper than any default stack
			}

			crashes := map[string]string{"1\n": tc.crash}
			if strings.Contains(tc.source, "n == 3") {
				crashes["3\n"] = "stack"
			}
			for input, want := range crashes {
				result := run(t, p, input)
				if got := p.Crash(result); result.Succeeded() || result.Exceeded != proc.None || !strings.Contains(strings.ToLower(got), strings.ToLower(want)) {
					t.Errorf("exceeded %v and crashed with %q, want %q\n%s", result.Exceeded, got, want, result.Stderr)
				}
			}
			if language != "C" {
				if result := run(t, p, "2\n"); result.Exceeded != proc.Memory {
					t.Errorf("a refused allocation exceeded %v\n%s", result.Exceeded, result.Stderr)
				}
			}
			if beside, _ := os.ReadDir(filepath.Dir(path)); len(beside) != 1 {
				t.Errorf("the source's folder holds %v", beside)
			}
		})
	}
}

func TestKotlin(t *testing.T) {
	testenv.Need(t, "kotlinc", "java")
	t.Parallel()
	path := filepath.Join(t.TempDir(), "상범 빌딩.kt")
	writeBeside(t, path, filepath.Base(path), "package boj\nfun main(args: Array<String>) = println(\"twice \" + 2 * readLine()!!.toInt())\n")
	wantOutput(t, build(t, path, probing), input, answer)
}

func TestObstacles(t *testing.T) {
	const korean, chinese = "\xbb\xf3\xb9\xfc \xba\xf4\xb5\xf9", "\xb5\xd8\xc0\xce\x81\x5c" // in MS949 and GBK
	for _, tc := range []struct{ name, file, note, source string }{
		{"C++ that clashes with std::data", "a.cpp", "older-standard",
			"#include <string>\nusing namespace std;\nint data;\n" + strings.Replace(doubleInC, "2 * n", "data + 2 * n", 1)},
		{"C++20", "a.cpp", "?", "template <class T> concept any = true;\n" + doubleInC},
		{"our stand-in for bits/stdc++.h", "a.cpp", "", "#include \"fallback/bits/stdc++.h\"\nstd::queue<int> q;\n" + doubleInC},
		{"freopen unless on a judge", "a.cc", "",
			strings.Replace(doubleInC, "int n;", "int n;\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n", 1)},
		{"old C with gets, implicit int and libm", "a.c", "?",
			"#include <math.h>\n#include <stdio.h>\nmain() { char s[9]; gets(s); printf(\"twice %.0f\\n\", exp(log(2 * atoi(s)))); }"},
		{"C89 that falls off main", "a.c", "older-standard", "int restrict = 0;\n" + doubleInC},
		{"void main", "a.c", "?", strings.Replace(doubleInC, "int main", "void main", 1)},
		{"a comment whose last byte is a backslash", "a.c", "", "// " + chinese + "\n" + doubleInC},
		{"UTF-16", "a.c", "", "\xff\xfe" + strings.Join(strings.Split(doubleInC, ""), "\x00") + "\x00"},
		{"Java in MS949 with CRLF and no public class", "a.java", "", "// " + korean + "\r\nclass Main {}\r\n" +
			`class B { public static void main(String[] a) { System.out.println("twice 42"); } }`},
		{"Latin-1 before an escaped quote", "a.cpp", "", "char s[] = \"\xe9\\\"\"; // \xe9\n" + doubleInC},
		{"Java with names in MS949", "a.java", "", "public class \xbb\xf3\xb9\xfc { // " + chinese + "\n" +
			`public static void main(String[] a) { System.out.println("twice 42"); } }`},
		{"Go in GBK", "a.go", "", "package main // " + chinese + "\nimport \"fmt\"\nfunc main() { fmt.Println(\"twice 42\") }"},
		{"Rust in GBK", "a.rs", "", "// " + chinese + "\nfn main() { println!(\"twice 42\"); }"},
		{"JavaScript in GBK", "a.js", "", "// " + chinese + "\nconsole.log('twice 42')"},
		{"Python in UTF-8 that declares ASCII", "a.py", "", "# coding: ascii\n# 상범\n" + doubleInPython},
		{"Python in MS949", "a.py", "", "# " + korean + "\n" + doubleInPython},
		{"Python that declares MS949", "a.py", "", "# -*- coding: cp949 -*-\n# " + korean + "\n" + doubleInPython},
		{"a byte order mark", "a.py", "", "\uFEFF" + doubleInPython},
		{"an ES module named .js", "a.js", "", `import fs from "fs"; console.log("twice", 2 * fs.readFileSync(0));`},
		{"Rust 2015", "a.rs", "older-standard", `fn main() { let async = 42; println!("twice {}", async); }`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			p := build(t, write(t, tc.file, tc.source), probing)
			wantOutput(t, p, input, answer)
			// A question mark is a note that depends on the compiler's version.
			if got := noteIDs(p); got != tc.note && tc.note != "?" {
				t.Errorf("notes %q, want %q", got, tc.note)
			}
		})
	}
}

func TestFilesBesideTheSource(t *testing.T) {
	for _, tc := range []struct{ file, source, neighbour, content string }{
		{"a.c", "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\\n\", N); }", "n.h", "#define N ?"},
		{"a.rs", `mod n; fn main() { println!("{}", n::N); }`, "n.rs", "pub const N: i32 = ?;"},
		{"a.py", "import sys, n\nprint(n.N)", "n.py", "N = ?"},
		{"a.js", `console.log(require("./n.js"))`, "n.js", "module.exports = ?"},
	} {
		t.Run(tc.file, func(t *testing.T) {
			t.Parallel()
			path := write(t, tc.file, tc.source)
			for _, value := range []string{"1", "2"} { // the second must not come from the cache
				writeBeside(t, path, tc.neighbour, strings.Replace(tc.content, "?", value, 1))
				wantOutput(t, build(t, path, Options{}), "", value+"\n")
			}
			if beside, _ := os.ReadDir(filepath.Dir(path)); len(beside) != 2 {
				t.Errorf("the source's folder holds %v", beside)
			}
		})
	}
}

func TestGarbageIsNotHeldAgainstASolution(t *testing.T) {
	for file, source := range map[string]string{
		"Main.java": `public class Main { static int[][] kept = new int[300][];
			public static void main(String[] a) { for (int i = 0; i < 2000; i++) kept[i % 300] = new int[60000]; } }`,
		"a.js": `const kept = []; for (let i = 0; i < 2000; i++) kept[i % 300] = new Array(30000).fill(i);`,
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			wantOutput(t, build(t, write(t, file, source), Options{}), "", "")
		})
	}
}
