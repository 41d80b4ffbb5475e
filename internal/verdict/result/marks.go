package result

// The groups of tests that earn points.
const (
	GroupWording  = "wording"
	GroupSmall    = "small dungeons"
	GroupSeveral  = "several in a file"
	GroupFullSize = "full size"
	GroupSpeed    = "speed"
)

// A GroupMark is the points earned on one named group of tests.
type GroupMark struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Of     int    `json:"of"`
}

// MarkingScheme returns the groups, with no points earned. They are worth 100 in all.
func MarkingScheme() []GroupMark {
	return []GroupMark{{GroupWording, 0, 10}, {GroupSmall, 0, 30}, {GroupSeveral, 0, 20}, {GroupFullSize, 0, 25}, {GroupSpeed, 0, 15}}
}

// Award gives the record a share, from 0 to 1, of each group's points, rounded down.
func (r *Record) Award(shares map[string]float64) {
	r.Points, r.Groups = new(int), MarkingScheme()
	for i, group := range r.Groups {
		r.Groups[i].Points = int(shares[group.Name] * float64(group.Of))
		*r.Points += r.Groups[i].Points
	}
}
