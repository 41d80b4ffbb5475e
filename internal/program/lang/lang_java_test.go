package lang

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

// The tests named TestJava use the javac on the PATH, and .ci/run repeats them with the newest JDK.
func TestJavaInSeveralFiles(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	t.Parallel()
	path := write(t, "Run.java", `package contest; import util.*;
class Run { public static void main(String[] a) { System.out.println("twice " + Twice.of(Tokens.next())); } }`)
	src := filepath.Dir(path)
	path = filepath.Join(src, "contest", "Run.java")
	writeAll(t, src, map[string]string{
		"contest/Tokens.java": "\uFEFFpackage contest; public class Tokens { static int next() { return new java.util.Scanner(System.in).nextInt(); } }",
		"util/Twice.java": "package util; // " + inGBK + "\npublic class Twice { public static int of(int n) { return 2 * n; }\n" +
			"public static void main(String[] a) {} }",
		"contest/Other.java": "package contest; another student's broken solution",
	})
	if err := os.Rename(filepath.Join(src, "Run.java"), path); err != nil {
		t.Fatal(err)
	}
	p := build(t, path, probing)
	wantOutput(t, p, input, answer)
	if noteIDs(p) != "several-files" {
		t.Errorf("notes %v", p.Notes)
	}
	edited := `package contest; class Run { public static void main(String[] a) { System.out.println(Tokens.next()); } }`
	wantOutput(t, build(t, path, Options{Text: []byte(edited), Like: p}), input, input)
}

func TestJavaIgnoresNeighboursThatItDoesNotNeed(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	t.Parallel()
	path := write(t, "Main.java", `import java.util.*;
public class Main { public static void main(String[] a) { Queue<Integer> q = new LinkedList<>(); System.out.println("twice 42"); } }`)
	writeBeside(t, path, "Queue.java", "public class Queue {}")
	p := build(t, path, probing)
	if wantOutput(t, p, input, answer); len(p.Notes) > 0 {
		t.Errorf("notes %v", p.Notes)
	}
}

func TestJavaOfOtherReleases(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "javac")
	program := func(statements string) string {
		return "public class Main { public static void main(String[] a) { " + statements + ` System.out.println("twice 42"); } }`
	}
	obstacles := []obstacle{{"Java 8", "a.java", "older-standard", "class record {}\n" + program("int _ = 0; _++;")}}
	version, _ := ask(t.Context(), []string{"javac"}, []string{"-version"})
	switch release, _ := strconv.Atoi(strings.Join(firstGroups(javaRelease(), []byte(version)), "")); {
	case release >= 23:
		obstacles = append(obstacles,
			obstacle{"a preview", "a.java", "?", program("switch (a.length) { case int n when n > 0 -> {} default -> {} }")},
			obstacle{"no class", "a.java", "?", `void main() { System.out.println("twice 42"); }`})
	case release >= 17 && release < 21:
		obstacles = append(obstacles,
			obstacle{"a preview", "a.java", "newer-standard", program("switch ((Object) a) { case String s -> {} default -> {} }")})
		wantCompileError(t, write(t, "a.java", "void main() {}"), Options{}, "JDK 21")
	}
	testObstacles(t, obstacles)
}
