package lang

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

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
	{"내 풀이.cs", "System.DivideByZeroException", `
using System;
class Program {
	static int Twice(int n) { return n == 0 ? 0 : Twice(n - 1) + 2; }
	static void Main() {
		int n = int.Parse(Console.ReadLine());
		if (n == 1) n /= n - 1;
		if (n == 2) throw new OutOfMemoryException();
		Console.WriteLine("twice " + Twice(n));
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
			skipSlowCompiler(t, tc.file)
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
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "kotlinc", "java")
	t.Parallel()
	path := filepath.Join(t.TempDir(), "상범 빌딩.kt")
	writeBeside(t, path, filepath.Base(path), "package boj // "+inGBK+"\nfun main(args: Array<String>) = println(\"twice \" + 2 * readLine()!!.toInt())\n")
	wantOutput(t, build(t, path, probing), input, answer)
}

// obstacle is a right program that does not build as it stands. A note of "?" depends on the compiler.
type obstacle struct{ name, file, note, source string }

func testObstacles(t *testing.T, obstacles []obstacle) {
	for _, tc := range obstacles {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			skipSlowCompiler(t, tc.file)
			p := build(t, write(t, tc.file, tc.source), probing)
			wantOutput(t, p, input, answer)
			if got := noteIDs(p); got != tc.note && tc.note != "?" {
				t.Errorf("notes %v, want %q", p.Notes, tc.note)
			}
		})
	}
}

func TestEditionsAndModules(t *testing.T) {
	testObstacles(t, []obstacle{
		{"an ES module named .js", "a.js", "", `import fs from "fs"; console.log("twice", 2 * fs.readFileSync(0));`},
		{"Rust 2015", "a.rs", "older-standard", `fn main() { let async = 42; println!("twice {}", async); }`},
	})
}

func TestPython2(t *testing.T) {
	path := write(t, "a.py", "print('twice %d' % (2 * int(raw_input())))\n")
	p := build(t, path, probing)
	if got := p.Crash(run(t, p, input)); !strings.Contains(got, "raw_input") || !strings.Contains(got, "Python 2") {
		t.Errorf("under Python 3 it crashed with %q", got)
	}

	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "python2.7")
	t.Setenv("PYTHON", "python2.7")
	for _, comment := range []string{"", "# 상범\n", "\uFEFF# 상범\n", "# " + inGBK + "\n", "# coding: gbk\n# " + inGBK + "\n"} {
		wantOutput(t, build(t, write(t, "a.py", comment+"print 'twice', 2 * int(raw_input())\n"), probing), input, answer)
	}
	if got := wantCompileError(t, write(t, "a.py", "print 1\nif\n"), probing, "line 2"); strings.Contains(got.Message, "Python 2") {
		t.Errorf("Python 2 is blamed under Python 2:\n%s", got.Message)
	}
}

func TestNewerCSharp(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	path := write(t, "a.cs", "Queue<int> q = new();\nq.Enqueue(int.Parse(Console.ReadLine()!));\nConsole.WriteLine($\"twice {2 * q.Sum()}\");\n")
	if _, err := csharp.tool.find(t.Context()); err != nil {
		wantCompileError(t, path, probing, "install the .NET SDK")
	} else {
		wantOutput(t, build(t, path, probing), input, answer)
	}
}

func TestAllowancesFollowTheJudge(t *testing.T) {
	pypy := runtimeOfPython(&installation{command: []string{"python"}, version: "Python 3.10.14\n[PyPy 7.3.17]"})
	for _, tc := range []struct {
		judge   string
		runtime *runtimeTraits
		seconds time.Duration
		memory  int64
	}{
		{"boj", native, 1, 128}, {"boj", golang.runtime, 3, 640}, {"boj", pythonRuntime, 5, 288}, {"boj", pypy, 5, 384},
		{"poj", jvm, 3, 384}, {"luogu", jvm, 1, 128}, {"luogu", pythonRuntime, 1, 128}, {"luogu", sanitizedRuntime, 12, 1024},
	} {
		got := newProgram("", tc.runtime, Options{Judge: tc.judge}).Allow(proc.Limits{CPU: time.Second, Memory: 128 * mebibyte})
		if got.CPU != tc.seconds*time.Second || got.Memory != tc.memory*mebibyte {
			t.Errorf("%s allows %+v, want %d s and %d MB", tc.judge, got, tc.seconds, tc.memory)
		}
	}
}

func TestGarbageIsNotHeldAgainstASolution(t *testing.T) {
	testenv.SkipUnlessThorough(t)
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
