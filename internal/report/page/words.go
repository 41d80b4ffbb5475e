package page

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// codeOrQuotation also matches a program's quoted output, in which a backtick is only a character.
var codeOrQuotation = lazy.Regexp("`([^`\n]+)`" + `|"(?:[^"\\\n]|\\.)*"`)

// prose escapes a sentence, and shows what it has between backticks as code.
func prose(text string) template.HTML {
	var html strings.Builder
	text, done := safe.Text(text), 0
	for _, match := range codeOrQuotation().FindAllStringSubmatchIndex(text, -1) {
		if isCode := match[2] >= 0; isCode {
			fmt.Fprintf(&html, "%s<code>%s</code>", template.HTMLEscapeString(text[done:match[0]]), template.HTMLEscapeString(text[match[2]:match[3]]))
			done = match[1]
		}
	}
	return template.HTML(html.String() + template.HTMLEscapeString(text[done:]))
}

// seeds names the seeds that a result's dungeons came from, as in "seeds 1 to 64 and 99".
func seeds(r *result.Record) string {
	if len(r.Seeds) < 2 {
		return fmt.Sprint("seed ", r.Seed)
	}
	return "seeds " + result.Series(r.Seeds)
}
