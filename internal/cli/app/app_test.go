package app

import (
	"regexp"
	"testing"
)

func TestVersionIsTheReleaseAndPerhapsACommit(t *testing.T) {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+( \([0-9a-f]{12}\))?$`).MatchString(Version()) {
		t.Errorf("the version is %q", Version())
	}
}
