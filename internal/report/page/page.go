// Package page shows results as one HTML page that needs nothing else.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the parts of the page
	"encoding/base64"
	"fmt"
	"html/template"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed table.js
	tableJS string
	//go:embed viewer.js
	viewerJS string
)

// Tail ends the page.
const Tail = "</table>\n</main>\n</body>\n</html>\n"

// Row returns the part of the page that shows one solution.
func Row(r *result.Record) ([]byte, error) { return execute("row", r) }

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"line":      safe.Line,
		"text":      safe.Text,
		"megabytes": func(kib int64) string { return fmt.Sprintf("%.1f", float64(kib)/1024) },
	}).Parse(pageHTML))
})

// Head starts the page. Its content security policy forbids every request, and every script but its own.
func Head() ([]byte, error) {
	script := viewerJS + tableJS
	sum := sha256.Sum256([]byte(script))
	return execute("head", map[string]any{
		"Style":  template.CSS(pageCSS),
		"Script": template.JS(script),
		"Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" +
			base64.StdEncoding.EncodeToString(sum[:]) + "'",
	})
}

func execute(name string, data any) ([]byte, error) {
	var text bytes.Buffer
	err := templates().ExecuteTemplate(&text, name, data)
	return text.Bytes(), err
}
