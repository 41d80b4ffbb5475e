package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

const (
	indent    = "  "
	gutter    = 3
	reachable = 'o'
)

var arrows = map[string]byte{"east": '>', "west": '<', "north": '^', "south": 'v', "up": 'u', "down": 'd'}

// Maze draws the maze with that index, from 0, of a file: its answer, its levels side by side,
// and the shortest route or the region that the start can reach.
func (t *Terminal) Maze(p *problem.Problem, index int, m problem.Maze) {
	cells, route := markCells(m)
	title := p.Sprintf("Dungeon %d (%s):", index+1, p.SizeText(m.Size()))
	fmt.Fprintln(t.Out, t.paint(title, color.Bold), p.Line(index, m, dungeon.Answer(len(route)-1)))
	fmt.Fprintln(t.Out, strings.Join(t.picture(p, m, cells), "\n"))
	if len(route) > 1 {
		const shownLegs = 12
		t.paragraph("Route:", geometry.Legs(route, shownLegs))
	}
}

// A panel is one level, or a band of the columns of a level that is too wide.
type panel struct {
	title              string
	level, first, cols int
}

func (t *Terminal) picture(p *problem.Problem, m problem.Maze, cells []byte) []string {
	size, letters := m.Size(), lettersOf(p)
	panels := panelsOf(size, t.Width-len(indent), p.Flat())
	width := max(panels[0].cols, len(panels[len(panels)-1].title))
	sideBySide := max(1, (t.Width-len(indent)+gutter)/(width+gutter))

	var lines []string
	for band := range slices.Chunk(panels, sideBySide) {
		for row := -1; row < size.Rows; row++ {
			line := indent
			for _, part := range band {
				text, shown := t.paint(part.title, color.Faint), len(part.title)
				if first := (dungeon.Point{Level: part.level, Row: row, Col: part.first}); row >= 0 {
					text, shown = t.paintCells(cells[size.Index(first):][:part.cols], letters), part.cols
				}
				line += text + strings.Repeat(" ", max(width+gutter-shown, 1))
			}
			if row >= 0 || band[0].title != "" {
				lines = append(lines, strings.TrimRight(line, " "))
			}
		}
	}
	if key := legend(p, m, cells); key != "" {
		lines = append(lines, indent+t.paint(key, color.Faint))
	}
	return lines
}

func panelsOf(size dungeon.Size, room int, flat bool) []panel {
	title := "level %d"
	if size.Cols < len("level 1") && size.Levels*(len("level 1")+gutter) > room+gutter {
		title = "L%d"
	}
	var panels []panel
	for level := range size.Levels {
		for first := 0; first < size.Cols; first += room {
			p := panel{fmt.Sprintf(title, level+1), level, first, min(room, size.Cols-first)}
			switch {
			case flat && size.Cols > room:
				p.title = fmt.Sprintf("C%d-%d", first+1, first+p.cols)
			case flat:
				p.title = ""
			case size.Cols > room:
				p.title = fmt.Sprintf("L%d C%d-%d", level+1, first+1, first+p.cols)
			}
			panels = append(panels, p)
		}
	}
	return panels
}

// markCells returns a mark for each cell, in reading order and in the letters of Dungeon Master, and the route.
func markCells(m problem.Maze) (cells []byte, route []dungeon.Point) {
	size, proof := m.Size(), &oracle.Certificate{Path: []dungeon.Point{m.Start()}}
	if d, isDungeon := m.(*dungeon.Dungeon); isDungeon {
		proof = oracle.Certify(d)
	}
	for cell := range geometry.Cells(size) {
		switch {
		case !m.Open(cell):
			cells = append(cells, '#')
		case len(proof.Path) == 0 && proof.Labels[len(cells)] != oracle.Unreached:
			cells = append(cells, reachable)
		default:
			cells = append(cells, '.')
		}
	}
	for i := 1; i+1 < len(proof.Path); i++ {
		cells[size.Index(proof.Path[i])] = arrows[geometry.Direction(proof.Path[i], proof.Path[i+1])]
	}
	cells[size.Index(m.Exit())], cells[size.Index(m.Start())] = 'E', 'S'
	return cells, proof.Path
}

// lettersOf has the marks that a problem shows otherwise.
func lettersOf(p *problem.Problem) map[byte]string {
	start, exit := p.Marks()
	return map[byte]string{'#': p.Letters.Rock, '.': p.Letters.Open, 'S': start, 'E': exit, reachable: p.UnusedLetter("o*+~:")}
}

var cellStyles = map[byte][]color.Attribute{
	'#': {color.Faint}, 'S': {color.Bold, color.ReverseVideo}, 'E': {color.Bold, color.ReverseVideo},
	'u': {color.FgMagenta, color.Bold}, 'd': {color.FgMagenta, color.Bold},
}

func (t *Terminal) paintCells(cells []byte, letters map[byte]string) string {
	var text strings.Builder
	for _, cell := range cells {
		letter := cmp.Or(letters[cell], string(cell))
		if cell == '.' || !t.Colour {
			text.WriteString(letter)
		} else if style, special := cellStyles[cell]; special {
			text.WriteString(t.paint(letter, style...))
		} else {
			text.WriteString(t.paint(letter, color.FgCyan, color.Bold))
		}
	}
	return text.String()
}

// legend explains the marks that the picture uses and the input does not.
func legend(p *problem.Problem, m problem.Maze, cells []byte) string {
	var parts []string
	letters := lettersOf(p)
	switch {
	case problem.IsSameCell(m):
		parts = append(parts, letters['S']+" the start, which is the exit")
	case p.Letters.Start == "" || p.Letters.Exit == "":
		parts = append(parts, letters['S']+" the start", letters['E']+" the exit")
	}
	for _, mark := range [][2]string{
		{"><^v", "> < ^ v the route"},
		{"u", "u up to the next level"},
		{"d", "d down to the previous one"},
		{string(reachable), letters[reachable] + p.Reword(" reachable from S")},
	} {
		if strings.ContainsAny(string(cells), mark[0]) {
			parts = append(parts, mark[1])
		}
	}
	return strings.Join(parts, ", ")
}
