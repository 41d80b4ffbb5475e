package problem

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// Nonsense stands for a number that no maze has as its answer: negative, or too large to hold.
const Nonsense dungeon.Answer = -2

// Claims returns the answers that a solution's output gives, whatever its punctuation, case and spacing.
// A line that could be either, as "#1 0" is for swea5105, is read as [dungeon.Trapped].
func (p *Problem) Claims(output []byte) (answers []dungeon.Answer) {
	for _, match := range p.claims().FindAllSubmatch(output, -1) {
		if match[1] == nil {
			answers = append(answers, dungeon.Trapped)
		} else {
			answers = append(answers, p.Claim(strings.ReplaceAll(string(match[1]), ",", "")))
		}
	}
	return answers
}

// Claim returns the answer that a number stands for in the line for an escape.
func (p *Problem) Claim(number string) dungeon.Answer {
	length, err := strconv.Atoi(number)
	if moves := length - p.Surplus(); err == nil && moves >= 0 {
		return dungeon.Answer(moves)
	}
	return Nonsense
}

// IsAnswer reports whether a line is in the exact words of an answer, whatever its numbers.
func (p *Problem) IsAnswer(line []byte) bool {
	return p.Escaped.Matches(line) || p.Trapped != nil && p.Trapped.Matches(line)
}

// HasWordsIn reports whether a source has a word of each line of output that has words, and some line has.
func (p *Problem) HasWordsIn(source string) (has bool) {
	for _, lines := range [][2]Template{{p.Escaped, p.Trapped}, {p.Trapped, p.Escaped}} {
		if stem, place := telltale(lines[0], lines[1]); place < 0 {
			continue
		} else if has = regexp.MustCompile("(?i)" + stem).MatchString(source); !has {
			return false
		}
	}
	return has
}

// Surplus is what the line for an escape adds to the number of moves: 1 for {cells}, -1 for {between}.
func (p *Problem) Surplus() int {
	first := slices.IndexFunc(p.Escaped, isLength)
	return slices.Index(lengthNames[:], p.Escaped[first].Name) - 1
}

func isLength(piece Piece) bool { return slices.Contains(lengthNames[:], piece.Name) }

// claimPattern finds either line of output. Its one group is the length of the route.
func claimPattern(escaped, trapped Template) *regexp.Regexp {
	pattern := loosePattern(escaped, trapped)
	if trapped != nil {
		pattern = loosePattern(trapped, escaped) + "|" + pattern
	}
	return regexp.MustCompile("(?im)" + pattern)
}

// loosePattern matches a line by its numbers and the start of one word that the other line lacks.
// A line with no such word could be anything, so it must then be matched whole.
func loosePattern(line, other Template) string {
	const (
		gap         = `[^\d\n]*?`
		punctuation = `[^\d\n\pL-]*`
	)
	stem, place := telltale(line, other)
	var parts []string
	for i, piece := range line {
		switch {
		case i == slices.IndexFunc(line, isLength):
			parts = append(parts, `(-?\d+(?:,\d{3})*)`)
		case piece.Name != "":
			parts = append(parts, `\d+(?:[^\d\n]|$)`)
		case i == place:
			parts = append(parts, stem)
		case place < 0:
			for _, word := range regexp.MustCompile(`\pL+|-?\d+`).FindAllString(piece.Text, -1) {
				parts = append(parts, regexp.QuoteMeta(word))
			}
		}
	}
	if place >= 0 {
		return strings.Join(parts, gap)
	}
	if len(parts) == 0 { // it is all signs, such as "-"
		return `^\s*?` + regexp.QuoteMeta(strings.TrimSpace(line.String())) + `[ \t\r]*$`
	}
	return "^" + punctuation + strings.Join(parts, "-*?"+punctuation) + punctuation + "$"
}

// telltale returns the pattern of a word that only line has, and the index of its piece, or -1.
func telltale(line, other Template) (pattern string, place int) {
	const stemLetters = 4
	blank := func(string) string { return " " }
	if strings.ContainsAny(line.Fill(blank), "0123456789") {
		return "", -1 // only the whole line tells its own digits from those of a placeholder
	}
	for i, piece := range line {
		for _, word := range regexp.MustCompile(`\pL+`).FindAllString(strings.ToLower(piece.Text), -1) {
			letters := []rune(word)
			switch stem := string(letters[:min(len(letters), stemLetters)]); {
			case strings.Contains(strings.ToLower(other.Fill(blank)), stem):
			case len(word) < stemLetters && len(word) == len(letters):
				return stem + `\b`, i // "no" is not in "node"
			default:
				return stem, i
			}
		}
	}
	return "", -1
}
