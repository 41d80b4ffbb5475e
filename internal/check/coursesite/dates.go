package coursesite

import (
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

var (
	onlyNumbers = lazy.Regexp(`^[\d-]*$`)
	// timeOfDay has lost its colon, which a file's name cannot hold.
	timeOfDay = lazy.Regexp(`(\d\d?)(\d\d) ?([AP]M)?$`)
)

// sortable returns an attempt's date or number in a form that sorts naturally, or "" if it cannot be read.
func sortable(attempt string) string {
	if onlyNumbers().MatchString(attempt) {
		return attempt
	}
	attempt = strings.ToUpper(strings.NewReplacer(",", "", ".", "", "Sept ", "Sep ", "Sept. ", "Sep ").Replace(attempt))
	attempt = timeOfDay().ReplaceAllString(strings.Join(strings.Fields(attempt), " "), "$1:$2$3")
	for _, day := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006"} {
		for _, clock := range []string{" 3:04PM", " 15:04"} {
			if when, err := time.Parse(day+clock, attempt); err == nil {
				return when.Format("2006-01-02-15-04")
			}
		}
	}
	return ""
}
