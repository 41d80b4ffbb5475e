package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

// A draft is the case being read.
type draft struct {
	numbers map[string]int // by placeholder
	size    dungeon.Size
	grid    *dungeon.Grid // nil for a single cell
	isRock  bool          // of that single cell
	ends    [2][]dungeon.Point
}

func (r *reader) readCase() (Maze, error) {
	d, firstLine := &draft{numbers: map[string]int{}}, r.line
	if err := r.readPieces(d, r.Input); err != nil {
		return nil, err
	}
	m, cause := r.finish(d)
	if cause == "" {
		cause = r.brokenRule(m)
	}
	if cause != "" {
		return nil, &ReadError{firstLine, len(r.mazes) + 1, cause, true}
	}
	return m, nil
}

func (r *reader) readPieces(d *draft, pieces Template) (err error) {
	for _, piece := range pieces {
		switch piece.Name {
		case "":
			err = r.readWords(piece.Text)
		case "grid":
			err = r.readGrid(d)
		default:
			err = r.readNumber(d, piece.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readWords(text string) error {
	for word := range strings.FieldsSeq(text) {
		if r.skipSpace(); !strings.HasPrefix(r.rest, word) {
			return r.fail("expected %q, found %s", word, r.found())
		}
		r.rest = r.rest[len(word):]
	}
	return nil
}

func (r *reader) readNumber(d *draft, name string) error {
	const maxDigits = 9
	r.skipSpace()
	digits := r.rest[:len(r.rest)-len(strings.TrimLeft(r.rest, "0123456789"))]
	number, err := strconv.Atoi(digits)
	if err != nil || len(digits) > maxDigits {
		return r.fail("expected a number for {%s}, found %s", name, r.found())
	}
	if earlier, seen := d.numbers[name]; seen && earlier != number {
		return r.fail("{%s} is %d here, but was %d", name, number, earlier)
	}
	d.numbers[name], r.rest = number, r.rest[len(digits):]
	return nil
}

// sizeOf returns the size that the numbers so far give. A side that they do not give is the least allowed.
func (p *Problem) sizeOf(numbers map[string]int) dungeon.Size {
	sides := geometry.Sides(p.Least)
	for axis, name := range sideNames {
		if side, given := numbers[name]; given {
			sides[axis] = side
			continue
		}
		for _, other := range sideNames[p.FirstAxis():] {
			if side, given := numbers[other]; given && p.Square && axis >= p.FirstAxis() {
				sides[axis] = side
			}
		}
	}
	return geometry.SizeOf(sides)
}

func (r *reader) readGrid(d *draft) error {
	d.size = r.sizeOf(d.numbers)
	if cause := r.brokenRuleOfSize(d.size); cause != "" {
		return r.fail("%s", cause)
	}
	for axis, side := range geometry.Sides(d.size) {
		d.numbers[sideNames[axis]] = side
	}
	if d.size.Cells() > 1 {
		d.grid = dungeon.NewGrid(d.size)
	}
	for row := range d.size.Levels * d.size.Rows {
		if r.nextLine() == "" {
			return r.fail("the file is cut short: it ends after %d of the %d rows", row, d.size.Levels*d.size.Rows)
		}
		if err := r.readRow(d, d.size.Point(row*d.size.Cols)); err != nil {
			return err
		}
	}
	return nil
}

// readRow takes the rest of a line, with or without separators and spaces between its cells.
func (r *reader) readRow(d *draft, at dungeon.Point) error {
	line := r.nextLine()
	for _, char := range line {
		if unicode.IsSpace(char) || strings.ContainsRune(r.Separator, char) {
			continue
		}
		letters := []string{r.Letters.Start, r.Letters.Exit, r.Letters.Open, r.Letters.Rock}
		kind := slices.Index(letters, string(char))
		switch {
		case kind < 0:
			return r.fail("unknown cell %q in row %d, %s: the cells are %s", string(char), at.Row+1, quote(line), strings.TrimSpace(strings.Join(letters, " ")))
		case at.Col >= d.size.Cols:
		case d.grid == nil:
			d.isRock = string(char) == r.Letters.Rock
		default:
			d.grid.Set(at, string(char) != r.Letters.Rock)
		}
		if kind < len(d.ends) {
			if d.ends[kind] = append(d.ends[kind], at); len(d.ends[kind]) > 1 {
				return r.fail("there is a second %s", letters[kind])
			}
		}
		at.Col++
	}
	if at.Col != d.size.Cols {
		return r.fail("row %d, %s, has %d cells, but the number of columns is %d", at.Row+1, quote(line), at.Col, d.size.Cols)
	}
	r.rest, r.hasRow = r.rest[len(line):], true
	return nil
}

// finish places the ends, or says why it cannot.
func (p *Problem) finish(d *draft) (m Maze, cause string) {
	start, cause := p.findEnd(d, "start", p.Letters.Start, d.ends[0], startNames, dungeon.Point{})
	if cause != "" {
		return nil, cause
	}
	exit, cause := p.findEnd(d, "exit", p.Letters.Exit, d.ends[1], exitNames, geometry.FarCorner(d.size))
	if cause != "" {
		return nil, cause
	}
	if start == exit {
		return sameCell{d.grid, start}, ""
	}
	return d.grid.Dungeon(start, exit), ""
}

// findEnd takes an end from its letter, its corner or its coordinates, which must agree.
func (p *Problem) findEnd(d *draft, end, letter string, marked []dungeon.Point, names [3]string, corner dungeon.Point) (at dungeon.Point, cause string) {
	switch {
	case len(marked) > 0:
		at = marked[0]
	case letter != "":
		return at, fmt.Sprintf("there is no %s %s", end, letter)
	case p.Corners:
		at = corner
	}
	coords := geometry.Coords(at)
	for axis, name := range names {
		number, given := d.numbers[name]
		switch last := geometry.Sides(d.size)[axis] - 1 + p.Origin; {
		case !given:
		case number < p.Origin || number > last:
			return at, fmt.Sprintf("{%s} is %d, but must be from %d to %d", name, number, p.Origin, last)
		case (letter != "" || p.Corners) && number != coords[axis]+p.Origin:
			return at, fmt.Sprintf("{%s} is %d, but the %s is at %d", name, number, end, coords[axis]+p.Origin)
		default:
			coords[axis] = number - p.Origin
		}
	}
	if at = geometry.PointOf(coords); d.isRock || d.grid != nil && !d.grid.Open(at) {
		return at, fmt.Sprintf("the %s is on rock", end)
	}
	return at, ""
}

// canStartCase reports whether a legal case could have this as its first line.
func (p *Problem) canStartCase(line string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(p.Input.String()), "\n")
	pieces, _ := parseTemplate(first, slices.Concat(sideNames[:], startNames[:], exitNames[:], []string{"grid"}))
	r, d := &reader{Problem: p, rest: line}, &draft{numbers: map[string]int{}}
	if first == "{grid}" {
		d.size = p.Most
		return r.readRow(d, dungeon.Point{}) == nil
	}
	if r.readPieces(d, pieces) != nil || r.nextLine() != "" {
		return false
	}
	for name, number := range d.numbers {
		if strings.Contains(name, ".") && number < p.Origin {
			return false
		}
	}
	return p.brokenRuleOfSize(p.sizeOf(d.numbers)) == ""
}
