package verdict

import (
	"testing"
)

func TestOutputIsComparedAsAJudgeDoes(t *testing.T) {
	const first = "Escaped in 11 minute(s)."
	for _, c := range []struct {
		got     string
		verdict Verdict
		line    int
	}{
		{first + "\nTrapped!\n", AC, 0},
		{first + " \t\r\nTrapped!", AC, 0},
		{first + "\r\nTrapped! \r\n\r\n \n", AC, 0},
		{first + "Trapped!\n", PE, 0},
		{first + "\n\nTrapped!\n", PE, 1},
		{"\n" + first + "\nTrapped!\n", PE, 0},
		{first + "\n Trapped!\n", PE, 1},
		{"Escaped in  11 minute(s).\nTrapped!\n", PE, 0},
		{"Escaped in 1 minute(s).\nTrapped!\n", WA, 0},
		{"Escaped in 111 minute(s).\nTrapped!\n", WA, 0},
		{first + ".\nTrapped!\n", WA, 0},
		{first + "\ntrapped!\n", WA, 1},
		{first + "\n", WA, 1},
		{first + "\nTrapped!\nTrapped!\n", WA, 1},
		{first + "\nTrapped!\n\x00", WA, 1},
		{"", WA, 0},
	} {
		if verdict, line := compare([]byte(first+"\nTrapped!\n"), []byte(c.got)); verdict != c.verdict || line != c.line {
			t.Errorf("%q: got %s at line %d, want %s at %d", c.got, verdict, line, c.verdict, c.line)
		}
	}
}
