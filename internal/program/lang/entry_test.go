package lang

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEntryOfReadsOnlyCode(t *testing.T) {
	const main = "{ int[] a = {1}; public static void main(String[] args) { } }\n"
	for _, c := range []struct {
		name, text string
		want       Entry
	}{
		{"a.java", "package hw.three;\npublic class Main " + main, Entry{Package: "hw.three", MainClass: "Main", PublicClass: "Main"}},
		{"a.java", "// package old;\nclass Cell {}\n  class Maze " + main, Entry{MainClass: "Maze"}},
		{"a.java", "class Try " + main + "public final class Maze " + main, Entry{MainClass: "Maze", PublicClass: "Maze"}},
		{"a.java", "public class Cell {}\nclass Maze " + main, Entry{MainClass: "Maze", PublicClass: "Cell"}},
		{"a.java", "class Outer { public static class Inner " + main + "}", Entry{}},
		{"a.kt", "package maze\nfun main() {}", Entry{Package: "maze"}},
		{"a.go", "package main\nfunc main() {}", Entry{}},
		{"a.c", "void\nmain() {}", Entry{VoidMain: true}},
		{"a.c", "/* void main() */ int main() {}", Entry{}},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := EntryOf(path); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.text, got, c.want)
		}
	}
}
