package page

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

// A tab uses a browser as a person would, and fails its test at the first surprise.
type tab struct {
	*testing.T
	browser browser
}

// helpers are in scope for every expression that a test evaluates.
const helpers = `
const $ = (selector) => document.querySelector(selector);
const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
const text = (selector) => shown(selector).map((e) => e.innerText.replace(/\s+/g, " ").trim()).join(" | ");
const box = (selector) => $(selector).getBoundingClientRect();
const within = (inner, outer) => ["top", "left"].every((side) => box(inner)[side] >= box(outer)[side]) &&
	["bottom", "right"].every((side) => box(inner)[side] <= box(outer)[side]);
// A click lands on what was last painted, so this waits until a scroll has ended and been painted.
const centred = async (selector) => {
	const place = () => ["x", "y", "width", "height"].map((key) => box(selector)[key]).join();
	for (let before; before !== place();) {
		$(selector).scrollIntoView({block: "center"});
		before = place();
		for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
	}
	return place();
};
`

func (b tab) try(expression string) (string, error) {
	return b.browser.evaluate("(async () => {" + helpers + "return String(await (" + expression + "))})()")
}

func (b tab) eval(expression string) string {
	b.Helper()
	value, err := b.try(expression)
	must(b, err)
	return value
}

// expect waits for an expression to have a value, since pages load and timers fire in their own time.
func (b tab) expect(expression, want string) {
	b.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for {
		got, err := b.try(expression)
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s\n got: %s\nwant: %s\nerror: %v", expression, got, want, err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (b tab) expectText(selector, want string) {
	b.Helper()
	b.expect(fmt.Sprintf("text(%q)", selector), want)
}

// open saves a page, and loads it from its file:// address.
func (b tab) open(page []byte, fragment string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "page.html")
	must(b, os.WriteFile(path, page, 0o666))
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	must(b, b.browser.navigate(address+fragment))
	b.expect(`location.href.split("#")[0] + " " + document.readyState`, address+" complete")
}

func (b tab) click(selector string) {
	b.Helper()
	var x, y, width, height float64
	_, err := fmt.Sscanf(b.eval(fmt.Sprintf(`centred(%q)`, selector)), "%g,%g,%g,%g", &x, &y, &width, &height)
	must(b, err)
	must(b, b.browser.click(x+width/2, y+height/2))
}

func (b tab) focus(selector string) {
	b.Helper()
	b.eval(fmt.Sprintf("$(%[1]q).focus(), $(%[1]q).select?.()", selector))
}

// press presses keys one after another.
func (b tab) press(keys ...string) {
	b.Helper()
	for _, key := range keys {
		must(b, b.browser.press(key))
	}
}

// print returns a function that runs one of Poppler's commands on the printed page.
func (b tab) print() func(command ...string) string {
	testenv.Need(b, "pdftotext", "pdftoppm")
	pdf, err := b.browser.pdf()
	must(b, err)
	return func(command ...string) string {
		process := exec.Command(command[0], command[1:]...)
		process.Stdin = bytes.NewReader(pdf)
		output, err := process.Output()
		must(b, err)
		return string(output)
	}
}
