package dungeonfuzz_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// shownOutput matches what the README prints, where "..." stands for some lines.
func shownOutput(readme string) *regexp.Regexp {
	_, shown, _ := strings.Cut(readme, "```text\n")
	shown, _, _ = strings.Cut(shown, "```")
	return regexp.MustCompile(`^` + strings.ReplaceAll(regexp.QuoteMeta(shown), "\\.\\.\\.\n", `(?s:.+\n)`) + `$`)
}

// The commands of the go tool run in the checkout, and the installed ones away from it.
func TestTheReadmesCommands(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "sh")
	t.Parallel()
	readme, bin, away := readText(t, "README.md"), t.TempDir(), t.TempDir()
	if err := os.CopyFS(filepath.Join(away, "examples"), dungeonfuzz.Examples()); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(readme, -1) {
		lines = append(lines, strings.Split(block[1], "\n")...)
	}
	if len(lines) < 3 {
		t.Fatalf("found only the commands %q", lines)
	}
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "  ")
		switch fuzz := regexp.MustCompile(`-fuzz (\w+)`).FindStringSubmatch(line); {
		case fuzz != nil: // .ci/run fuzzes every target
			if !strings.Contains(readText(t, "fuzz_test.go"), "func "+fuzz[1]+"(") {
				t.Errorf("there is no target for %s", line)
			}
			continue
		case strings.HasPrefix(line, "go test"):
			if !strings.Contains(readText(t, ".ci/run"), "\n"+line+"\n") {
				t.Errorf(".ci/run does not call %s", line)
			}
			continue
		case i == 0:
			line += " --fix-time 1h" // a busy machine must find the fix too
		}
		command := exec.Command("sh", "-c", line)
		command.Env = append(os.Environ(), "GOBIN="+bin, "DUNGEONFUZZ_CACHE="+bin, "COLUMNS=80", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		if !strings.HasPrefix(line, "go ") {
			command.Dir = away
		}
		var stderr strings.Builder
		command.Stderr = &stderr
		// The first command catches a bug, so it alone fails.
		out, err := command.Output()
		if (err != nil) != (i == 0) || i == 0 && !shownOutput(readme).Match(out) {
			t.Errorf("%s: %v\n%s%s", line, err, out, &stderr)
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "README.md") {
		if page != "README.md" && !strings.Contains(readText(t, "README.md"), "]("+filepath.ToSlash(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./]+)(?:#([\w-]+))?\)`).FindAllStringSubmatch(readText(t, page), -1) {
			target := strings.ToLower(readText(t, filepath.Join(filepath.Dir(page), link[1])))
			if link[2] != "" && !strings.Contains(target, "# "+strings.ReplaceAll(link[2], "-", " ")+"\n") {
				t.Errorf("%s: %s has no such heading", page, link[0])
			}
		}
	}
}
