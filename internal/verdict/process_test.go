package verdict

import (
	"fmt"
	"testing"
)

func TestSplitDungeonsEndsEachWithItsLastRow(t *testing.T) {
	for file, want := range map[string]string{
		"2 1 2\nS.\n\n#E\n\n1 1 10\nS........E\n\n0 0 0\n": `["2 1 2\nS.\n\n#E\n" "1 1 10\nS........E\n"]`,
		"1 1 2 \r\nSE \r\n\r\n0 0 0 \r\n":                  `["1 1 2 \r\nSE \r\n"]`,
		"0 0 0\n":                                          `[]`,
	} {
		if got := fmt.Sprintf("%q", SplitDungeons([]byte(file))); got != want {
			t.Errorf("%q: got %s", file, got)
		}
	}
}
