package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A slip is a wrong program, and the line that is wrong if that is known.
type slip struct {
	path, kind string
	line       int
	problem    string
}

func readIndex(folder string) (slips []slip, err error) {
	index, err := os.ReadFile(filepath.Join(folder, "index.tsv"))
	for row := range strings.Lines(string(index)) {
		fields := append(strings.Split(strings.TrimSpace(row), "\t"), "", "", "")
		line, err := strconv.Atoi(fields[2])
		if err != nil {
			return nil, fmt.Errorf("index.tsv, line %d: expected a file, a kind and a line number, with tabs between", len(slips)+1)
		}
		slips = append(slips, slip{filepath.Join(folder, fields[0]), fields[1], line, cmp.Or(fields[3], problem.Names()[0])})
	}
	return slips, err
}

// plantings are slips for the right examples: a kind, the right code and the wrong.
// Some are of kinds for which repair has no operator.
var plantings = map[string][][3]string{
	"accepted/bfs.cpp": {
		{"operator", "next.row >= rows", "next.row > rows"},
		{"name", "next.column >= columns", "next.column >= rows"},
		{"constant", "{0, -1, 0, 1}", "{0, 1, 0, 1}"},
		{"mark", "            cell = '#';\n", ""},
		{"bound", "next.row < 0 || ", ""},
		{"jump", "if (cell != '.') continue", "if (cell != '.') break"},
		{"output", `minute(s).\n`, `minutes.\n`},
		{"other", "grid[0][0].size()", "grid[0].size()"},
	},
	"accepted/layers.py": {
		{"constant", "width = columns + 1", "width = columns + 0"},
		{"operator", "while layer and", "while layer or"},
		{"name", "area, -area))", "area, -width))"},
		{"mark", "                    cells[cell + move] = rock\n", ""},
		{"output", `"Trapped!"`, `"Trapped"`},
		{"other", `cells.index(b"E")`, `len(cells) - 1`},
	},
	"accepted/Main.java": {
		{"operator", "row <= rows", "row < rows"},
		{"constant", "return minutes[cell] + 1", "return minutes[cell] + 2"},
		{"name", "width * (rows + 2)", "width * (columns + 2)"},
		{"queue", "queue.remove()", "queue.removeLast()"},
		{"mark", "                cells[cell + move] = '#';\n", ""},
		{"jump", "!= '.') continue", "!= '.') break"},
		{"output", `minute(s).\n`, `minute(s)\n`},
		{"operator", "area, -area}", "area, +area}"},
	},
	"accepted/go/main.go": {
		{"constant", "minutes := 1", "minutes := 0"},
		{"operator", "len(layer) > 0", "len(layer) > 1"},
		{"name", "area, -area}", "area, -width}"},
		{"mark", "\t\t\t\t\tcells[cell+move] = '#'\n", ""},
		{"constant", "width := columns + 2", "width := columns + 0"},
		{"output", `"Trapped!"`, `"trapped!"`},
		{"name", "width * (rows + 2)", "width * (levels + 2)"},
		{"surplus", "\t\tlayer = reached\n", "\t\tminutes++\n\t\tlayer = reached\n"},
	},
}

// problemOf returns the built-in problem that a source is named for, or else the default.
func problemOf(source string) string {
	name, _, _ := strings.Cut(path.Base(source), ".")
	return cmp.Or(problem.Builtin(name), problem.Default()).ID
}

// plantSlips writes the wrong copies of right sources, and their index.
func plantSlips(folder string, sources fs.FS, plantings map[string][][3]string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var index strings.Builder
	for _, example := range slices.Sorted(maps.Keys(plantings)) {
		text, err := fs.ReadFile(sources, example)
		if err != nil {
			return err
		}
		for i, planting := range plantings[example] {
			before, after, found := strings.Cut(string(text), planting[1])
			if !found {
				return fmt.Errorf("%s has no %q", example, planting[1])
			}
			name := fmt.Sprint(i+1, "-", path.Base(example))
			if err := os.WriteFile(filepath.Join(folder, name), []byte(before+planting[2]+after), 0o666); err != nil {
				return err
			}
			fmt.Fprintf(&index, "%s\t%s\t%d\t%s\n", name, planting[0], strings.Count(before, "\n")+1, problemOf(example))
		}
	}
	return os.WriteFile(filepath.Join(folder, "index.tsv"), []byte(index.String()), 0o666)
}
