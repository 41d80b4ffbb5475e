package problem

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// IsDungeonMaster reports whether the cases and the answers are worded as in Dungeon Master,
// whatever the limits and however a file ends.
func (p *Problem) IsDungeonMaster() bool {
	return p.hasStandardCases() && p.Escaped.String() == "Escaped in {moves} minute(s)." && p.Trapped.String() == "Trapped!"
}

// SizeText returns a size as LxRxC, or as RxC in a flat problem.
func (p *Problem) SizeText(size dungeon.Size) string {
	if p.Flat() {
		return fmt.Sprintf("%dx%d", size.Rows, size.Cols)
	}
	return size.String()
}

// Noun is what the problem calls one case.
func (p *Problem) Noun() string { return p.Reword("dungeon") }

// Marks returns the letters that show the start and the exit in a picture: the problem's own, or ones that it does not use.
func (p *Problem) Marks() (start, exit string) {
	return cmp.Or(p.Letters.Start, p.UnusedLetter("SAs@1")), cmp.Or(p.Letters.Exit, p.UnusedLetter("EGe$2"))
}

// UnusedLetter returns the first of at least five choices that is not one of the problem's letters.
func (p *Problem) UnusedLetter(choices string) string {
	used := p.Letters.Open + p.Letters.Rock + p.Letters.Start + p.Letters.Exit
	return strings.TrimLeft(choices, used)[:1]
}

// Pattern returns a line of output as a statement shows it, such as "Case k: x steps".
func Pattern(line Template) string {
	return line.Fill(func(name string) string {
		return cmp.Or(map[string]string{"case": "k", "levels": "L", "rows": "R", "columns": "C"}[name], "x")
	})
}

var dungeonWords = lazy.Regexp(`"Escaped in x minute\(s\)\."|"Trapped!"|"0 0 0"|'[#.SE]'|\b(?:[Dd]ungeons?|minutes?|cubes?|six|[SE])\b|` +
	`level, row|rows or levels|level or row| within a level|each level|start at 0|counts cells, not moves`)

// Reword puts a sentence about Dungeon Master into the problem's letters and words.
// It must not hold any text of the user's, which would be changed too.
func (p *Problem) Reword(text string) string {
	return p.reword(text, func(word string) string { return word })
}

// Sprintf rewords the format, and leaves the arguments as they are.
func (p *Problem) Sprintf(format string, args ...any) string {
	return fmt.Sprintf(p.reword(format, strings.NewReplacer("%", "%%").Replace), args...)
}

func (p *Problem) reword(text string, escape func(string) string) string {
	if p.IsDungeonMaster() {
		return text
	}
	words := map[string]string{
		"dungeon": "maze", "dungeons": "mazes", "Dungeon": "Maze", "Dungeons": "Mazes", "minute": "move", "minutes": "moves",
		"S": endName("start", p.Letters.Start), "E": endName("exit", p.Letters.Exit),
		"'#'": "'" + p.Letters.Rock + "'", "'.'": "'" + p.Letters.Open + "'",
		"'S'": "'" + cmp.Or(p.Letters.Start, p.Letters.Open) + "'", "'E'": "'" + cmp.Or(p.Letters.Exit, p.Letters.Open) + "'",
		`"Escaped in x minute(s)."`: `"` + Pattern(p.Escaped) + `"`, `"Trapped!"`: "no route", `"0 0 0"`: "the end of the file",
	}
	if p.Trapped != nil {
		words[`"Trapped!"`] = `"` + Pattern(p.Trapped) + `"`
	}
	if p.Terminator != "" {
		words[`"0 0 0"`] = `"` + p.Terminator + `"`
	}
	if p.Flat() {
		maps.Copy(words, map[string]string{
			"cube": "square", "cubes": "squares", "six": "four",
			"level, row": "row", "rows or levels": "rows", "level or row": "row", " within a level": " within the grid", "each level": "each grid",
		})
	}
	if surplus := p.Surplus(); surplus != 0 {
		words["start at 0"], words["counts cells, not moves"] = fmt.Sprint("start at ", surplus), "also counts cells off the route"
	}
	return dungeonWords().ReplaceAllStringFunc(text, func(word string) string { return escape(cmp.Or(words[word], word)) })
}

// endName is the end's letter, unless it has none that could be read as a name.
func endName(end, letter string) string {
	if len(letter) == 1 && 'A' <= letter[0] && letter[0] <= 'Z' {
		return letter
	}
	return "the " + end
}
