package coursesite

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const metadataFile = "submission_metadata.yml"

// The keys are Ruby's symbols.
type submission struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		ID    string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

// readSubmitters gives an entry to each member of each submission, even of one whose folder is missing.
// A folder that has no members is left to be a student under its own name.
func readSubmitters(f folder, folders []entry) (entries []entry, err error) {
	if !slices.Contains(f.names, metadataFile) {
		return nil, nil
	}
	submissions, err := readMetadata(filepath.Join(f.path, metadataFile))
	if err != nil {
		return nil, fmt.Errorf("%s, which has the students' names, cannot be read: %w", metadataFile, err)
	}
	parts := map[string]Part{}
	for _, e := range folders {
		parts[e.Path] = e.Part
	}
	for _, name := range slices.Sorted(maps.Keys(submissions)) {
		for _, member := range submissions[name].Submitters {
			entries = append(entries, entry{
				Part: parts[name], student: Student{Name: member.Name, ID: member.ID},
				key:     cmp.Or(member.Email, member.ID, name+member.Name), // a name alone may be two students'
				attempt: strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_."),
			})
		}
	}
	return entries, nil
}

func readMetadata(path string) (submissions map[string]submission, err error) {
	const maxBytes = 200 << 20 // it holds the output of every test of every attempt
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, fmt.Errorf("it must be a file of at most %d MB", maxBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = yaml.Unmarshal(text, &submissions)
	}
	return submissions, err
}
