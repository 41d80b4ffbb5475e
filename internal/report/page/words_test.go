package page

import (
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

func TestCodeIsShownAsCode(t *testing.T) {
	for text, want := range map[string]string{
		"change `a<b` to `puts(\"x\")` & go": "change <code>a&lt;b</code> to <code>puts(&#34;x&#34;)</code> &amp; go",
		"it prints \"`1`\", and a ` alone":   "it prints &#34;`1`&#34;, and a ` alone",
		"`<img>\x1b`":                        `<code>&lt;img&gt;\x1b</code>`,
	} {
		if got := string(prose(text)); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestEverySeedOfMergedResultsIsNamed(t *testing.T) {
	merger := result.Merger{}
	for _, seed := range []uint64{9, 3, 1, 2, 4, 8, 3} {
		merger.Add(&result.Record{Solution: "a.c", Verdict: "AC", Seed: seed, Dungeons: 10})
	}
	merger.Add(&result.Record{Solution: "a.c", Error: "no compiler", Seed: 20})
	if text := words(singlePage(t, merger.Records()[0])); !strings.Contains(text, "after 60 dungeons with seeds 1 to 4, 8 and 9.") {
		t.Error(text)
	}
}
