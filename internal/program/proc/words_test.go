package proc

import (
	"slices"
	"testing"
)

func TestSplitWords(t *testing.T) {
	for _, c := range []struct {
		system, line string
		want         []string
	}{
		{"linux", `-O2  -I"my dir" -I'a "b"' -Ic\ d`, []string{"-O2", "-Imy dir", `-Ia "b"`, "-Ic d"}},
		{"linux", "-DN=(1<<5) -DM=a|b;c&d $HOME `id` #1", []string{"-DN=(1<<5)", "-DM=a|b;c&d", "$HOME", "`id`", "#1"}},
		{"windows", `-IC:\tools\new "-LC:\my libs" \\host\share\`, []string{`-IC:\tools\new`, `-LC:\my libs`, `\\host\share\`}},
		{"windows", `-DNAME=\"x\"`, []string{`-DNAME="x"`}},
		{"linux", `-I"my dir`, nil},
		{"linux", `-Idir\`, nil},
	} {
		if got, err := splitWords(c.line, c.system); !slices.Equal(got, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%s on %s: %q, %v, want %q", c.line, c.system, got, err, c.want)
		}
	}
}
