package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

// A schema is one source that holds many candidates, as mutation testers build them.
// Each site becomes a choice between its original text and its variants, made at run time.
type schema struct {
	file     *syntax.File
	dialect  *dialect
	sites    []site
	unusable map[int]bool
	variants map[int][]string // by site
	// inserts are the dialect's own additions, in order.
	inserts []edit.Edit

	text strings.Builder
	// owners says for each line, from 0, whose fault a compile error on it is.
	owners []owner
}

// An owner is a variant, from 1, of a site; or the site itself; or, with site -1, neither.
type owner struct{ site, variant int }

// add returns the line by which the driver picks the choices.
func (s *schema) add(choices []choice) string {
	var picks []string
	for _, c := range choices {
		variant := slices.Index(s.variants[c.site], c.text) + 1
		if variant == 0 {
			s.variants[c.site] = append(s.variants[c.site], c.text)
			variant = len(s.variants[c.site])
		}
		picks = append(picks, fmt.Sprint(c.site, variant))
	}
	return strings.Join(picks, " ")
}

func (s *schema) render() string {
	s.owners = []owner{{-1, 0}}
	s.inserts = s.dialect.inserts(s.file)
	slices.SortStableFunc(s.inserts, func(a, b edit.Edit) int { return a.Start - b.Start })
	s.copyRange(owner{-1, 0}, 0, len(s.file.Text), 0)
	s.copyText(owner{-1, 0}, len(s.file.Text), len(s.file.Text))
	s.write(owner{-1, 0}, "\n"+s.dialect.appended)
	return s.dialect.adapt.Replace(strings.ReplaceAll(s.text.String(), "DF_SITES", fmt.Sprint(len(s.sites)+1)))
}

func (s *schema) write(by owner, text string) {
	s.text.WriteString(text)
	for range strings.Count(text, "\n") {
		s.owners = append(s.owners, by)
	}
}

func (s *schema) copyText(by owner, start, end int) {
	for ; len(s.inserts) > 0 && s.inserts[0].Start <= end; s.inserts = s.inserts[1:] {
		at := max(s.inserts[0].Start, start)
		s.write(by, s.file.Text[start:at]+s.inserts[0].Text)
		start = at
	}
	s.write(by, s.file.Text[start:end])
}

// copyRange writes a range of the source with the sites in it, from next on, and returns the first site after it.
func (s *schema) copyRange(by owner, start, end, next int) int {
	for next < len(s.sites) && s.sites[next].start < end {
		at := s.sites[next]
		// A statement is a site even with no variant, to report that it was reached.
		if s.unusable[next] || at.start < start || at.end > end || len(s.variants[next]) == 0 && (at.kind != statementSite || s.file.Text[at.start] == '{') {
			next++
			continue
		}
		s.copyText(by, start, at.start)
		start, next = at.end, s.writeSite(by, next)
	}
	s.copyText(by, start, end)
	return next
}

func (s *schema) writeSite(outer owner, index int) (next int) {
	at, itself := s.sites[index], owner{index, 0}
	form := s.dialect.forms[at.kind]
	numbered := strings.NewReplacer("SITE", fmt.Sprint(index))
	s.write(itself, numbered.Replace(form.open))
	next = s.copyRange(itself, at.start, at.end, index+1)
	for i, text := range s.variants[index] {
		s.write(owner{index, i + 1}, fmt.Sprintf(numbered.Replace(form.variant), i+1, text))
	}
	s.write(itself, strings.ReplaceAll(form.close, "ORIGINAL", s.file.Text[at.start:at.end]))
	if at.kind != gapSite && s.file.Language != syntax.Go { // Go would take the line's end for the statement's
		s.write(outer, "\n")
	}
	return next
}
