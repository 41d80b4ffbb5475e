package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

const (
	indent    = "  "
	gutter    = 3
	reachable = 'o'
)

var arrows = map[string]byte{"east": '>', "west": '<', "north": '^', "south": 'v', "up": 'u', "down": 'd'}

// Dungeon draws the numbered dungeon of a file: its answer, its levels side by side,
// and the shortest route or the region that S can reach.
func (t *Terminal) Dungeon(number int, d *dungeon.Dungeon) {
	proof := oracle.Certify(d)
	fmt.Fprintf(t.Out, "%s %v\n", t.paint(fmt.Sprintf("Dungeon %d (%v):", number, d.Size()), color.Bold), proof.Answer())
	fmt.Fprintln(t.Out, strings.Join(t.picture(d, proof), "\n"))
	if proof.Answer() != dungeon.Trapped {
		const shownLegs = 12
		t.paragraph("Route:", geometry.Legs(proof.Path, shownLegs))
	}
}

// A panel is one level, or a band of the columns of a level that is too wide.
type panel struct {
	title              string
	level, first, cols int
}

func (t *Terminal) picture(d *dungeon.Dungeon, proof *oracle.Certificate) []string {
	size, cells := d.Size(), markCells(d, proof)
	panels := panelsOf(size, t.Width-len(indent))
	width := max(panels[0].cols, len(panels[len(panels)-1].title))
	sideBySide := max(1, (t.Width-len(indent)+gutter)/(width+gutter))

	var lines []string
	for band := range slices.Chunk(panels, sideBySide) {
		for row := -1; row < size.Rows; row++ {
			line := indent
			for _, p := range band {
				text, shown := t.paint(p.title, color.Faint), len(p.title)
				if row >= 0 {
					text, shown = t.paintCells(cells[size.Index(dungeon.Point{Level: p.level, Row: row, Col: p.first}):][:p.cols]), p.cols
				}
				line += text + strings.Repeat(" ", max(width+gutter-shown, 1))
			}
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	if key := legend(cells); key != "" {
		lines = append(lines, indent+t.paint(key, color.Faint))
	}
	return lines
}

func panelsOf(size dungeon.Size, room int) []panel {
	title := "level %d"
	if size.Cols < len("level 1") && size.Levels*(len("level 1")+gutter) > room+gutter {
		title = "L%d"
	}
	var panels []panel
	for level := range size.Levels {
		for first := 0; first < size.Cols; first += room {
			p := panel{fmt.Sprintf(title, level+1), level, first, min(room, size.Cols-first)}
			if size.Cols > room {
				p.title = fmt.Sprintf("L%d C%d-%d", level+1, first+1, first+p.cols)
			}
			panels = append(panels, p)
		}
	}
	return panels
}

// markCells returns a character for each cell, in reading order.
func markCells(d *dungeon.Dungeon, proof *oracle.Certificate) []byte {
	size := d.Size()
	cells := make([]byte, size.Cells())
	for i := range cells {
		if cells[i] = d.At(size.Point(i)); cells[i] == '.' && len(proof.Path) == 0 && proof.Labels[i] != oracle.Unreached {
			cells[i] = reachable
		}
	}
	for i := 1; i+1 < len(proof.Path); i++ {
		cells[size.Index(proof.Path[i])] = arrows[geometry.Direction(proof.Path[i], proof.Path[i+1])]
	}
	return cells
}

var cellStyles = map[byte][]color.Attribute{
	'#': {color.Faint}, 'S': {color.Bold, color.ReverseVideo}, 'E': {color.Bold, color.ReverseVideo},
	'u': {color.FgMagenta, color.Bold}, 'd': {color.FgMagenta, color.Bold},
}

func (t *Terminal) paintCells(cells []byte) string {
	var text strings.Builder
	for _, cell := range cells {
		if cell == '.' || !t.Colour {
			text.WriteByte(cell)
		} else if style, special := cellStyles[cell]; special {
			text.WriteString(t.paint(string(cell), style...))
		} else {
			text.WriteString(t.paint(string(cell), color.FgCyan, color.Bold))
		}
	}
	return text.String()
}

// legend explains the marks that the picture uses.
func legend(cells []byte) string {
	var parts []string
	for _, mark := range [][2]string{
		{"><^v", "> < ^ v the route"},
		{"u", "u up to the next level"},
		{"d", "d down to the previous one"},
		{string(reachable), "o reachable from S"},
	} {
		if strings.ContainsAny(string(cells), mark[0]) {
			parts = append(parts, mark[1])
		}
	}
	return strings.Join(parts, ", ")
}
