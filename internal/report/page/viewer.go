package page

import (
	"encoding/json"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

// A viewer is what the script of that name is told, so that it needs to know no problem's text.
type viewer struct {
	Words viewerWords  `json:"words"`
	Flat  bool         `json:"flat"`
	Mazes []viewerMaze `json:"mazes"`
}

type viewerWords struct {
	Maze string `json:"maze"`
	Move string `json:"move"`
	// Start and Exit are the letters in a drawing, and ExitName is for a sentence.
	Start    string `json:"start"`
	Exit     string `json:"exit"`
	ExitName string `json:"exitName"`
}

// A viewerMaze numbers its cells in reading order.
type viewerMaze struct {
	Levels int `json:"levels"`
	Rows   int `json:"rows"`
	Cols   int `json:"cols"`
	Start  int `json:"start"`
	Exit   int `json:"exit"`
	// Open has a bit for each cell, from the lowest of the first byte.
	Open []byte `json:"open"`
}

// viewerJSON returns the viewer of a counterexample's input, or nothing if that cannot be read.
func viewerJSON(p *problem.Problem, input string) (string, error) {
	mazes, _, _ := p.Read(strings.NewReader(input)) // a damaged record still has its text shown
	if len(mazes) == 0 {
		return "", nil
	}
	v := viewer{Words: viewerWords{Maze: p.Noun(), Move: p.Reword("minute"), ExitName: p.Reword("E")}, Flat: p.Flat()}
	v.Words.Start, v.Words.Exit = p.Marks()
	for _, m := range mazes {
		size := m.Size()
		open := make([]byte, (size.Cells()+7)/8)
		for i := range size.Cells() {
			if m.Open(size.Point(i)) {
				open[i/8] |= 1 << (i % 8)
			}
		}
		v.Mazes = append(v.Mazes, viewerMaze{size.Levels, size.Rows, size.Cols, size.Index(m.Start()), size.Index(m.Exit()), open})
	}
	text, err := json.Marshal(v)
	return string(text), err
}
