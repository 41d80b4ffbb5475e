package page

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func written(t *testing.T, records ...*result.Record) string {
	t.Helper()
	text, err := Head()
	for _, record := range records {
		row, rowErr := Row(record)
		text, err = append(text, row...), errors.Join(err, rowErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + Tail
}

// The page goes into a frame of testdata/driver.html, which uses it as a person would.
func TestThePageInABrowser(t *testing.T) {
	testenv.Need(t, "chromium")
	const markup = `</pre><img src=x onerror="document.title='owned'"><script>document.title='owned'</script>`
	longest, _ := gen.New(1, gen.Options{Families: []string{"longest"}})
	text := written(t,
		&result.Record{Solution: "김민준.py", Verdict: "AC", Dungeons: 9, CPUMillis: 100},
		&result.Record{Solution: "long.cpp", Verdict: "RE", Dungeons: 9, CPUMillis: 20, Counterexample: &result.Counterexample{Input: longest.Next().String()}},
		&result.Record{
			Solution: markup, Verdict: "WA", Dungeons: 9, CPUMillis: 3, Diagnoses: []result.Note{{ID: "x", Text: markup, Cause: markup}},
			Counterexample: &result.Counterexample{Input: string(plan.Sample().Input), Expected: string(plan.Sample().Expected), Got: markup + "\nTrapped!\n", Dungeon: 1},
		})
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "page.html"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}

	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	// The browser's helpers may still write to the profile as it exits, which would fail t.TempDir's clean-up.
	profile, err := os.MkdirTemp("", "dungeonfuzz-profile-")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(profile) }()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, "chromium", append(args, "--user-data-dir="+profile, filepath.Join(folder, "driver.html"))...).Output()
	got := regexp.MustCompile(`(?s)<pre id="seen">(.*?)</pre>`).FindSubmatch(dom)
	if err != nil || got == nil {
		t.Fatalf("%v\n%s", err, dom)
	}

	const want = `tally: 3 of 3 shown · 1 AC · 1 RE · 1 WA
by time: WA RE AC
by time, reversed: AC RE WA
search: AC
verdict: RE
markup stayed text: true
marked lines: 2
copied: "3 4 5\nS....\n"
sample: 3 levels, Minute 11 of 11, escaped. Cells reached: 16
slider: Minute 2 of 11. Cells reached: 5, repainted: true
second dungeon: 1 levels, Minute 0 of 0, trapped. Cells reached: 1
longest: 30 levels, Minute 13038 of 13038, escaped. Cells reached: 13039
fits a phone: true
requests: 0
`
	if string(got[1]) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got[1], want)
	}
}
