package lang

import (
	"fmt"
	"slices"
	"strings"
)

// Refused is the ID of a note that the named judge would not take a source that runs here.
const Refused = "judge-refuses"

// judgeRules are what one judge demands of a source, as far as that is known.
type judgeRules struct {
	name      string
	languages []string // nil for all
	javaMain  bool     // it saves the source as Main.java, and starts the class Main
}

var rulesOfJudges = map[string]judgeRules{
	"boj":   {name: "Baekjoon", javaMain: true},
	"luogu": {name: "Luogu", javaMain: true},
	"poj":   {name: "POJ", languages: []string{"C", "C++", "Java", "Pascal", "Fortran"}},
}

func (r judgeRules) refusesLanguage(language string) []Note {
	if r.languages == nil || slices.Contains(r.languages, language) {
		return nil
	}
	return []Note{{Refused, fmt.Sprintf("is in %s, which %s would refuse: it takes only %s", language, r.name, strings.Join(r.languages, ", "))}}
}

// refusesJava takes the qualified name of the class that has main, and the name of the public class.
func (r judgeRules) refusesJava(started, public string) []Note {
	if !r.javaMain {
		return nil
	}
	var changes []string
	if dot := strings.LastIndex(started, "."); dot >= 0 {
		changes = append(changes, fmt.Sprintf("remove the line `package %s;`", started[:dot]))
		started = started[dot+1:]
	}
	switch {
	case strings.Contains(started, "$"):
		changes = append(changes, "move the method `main` to a top-level class `Main`")
	case started != "Main":
		changes = append(changes, fmt.Sprintf("rename the class `%s` to `Main`", started))
	}
	if public != "Main" && public != started && !strings.HasPrefix(started, public+"$") {
		changes = append(changes, fmt.Sprintf("take `public` off the class `%s`", public))
	}
	if changes == nil {
		return nil
	}
	return []Note{{Refused, fmt.Sprintf("would be refused by %s, which runs the class `Main` with no package: %s", r.name, strings.Join(changes, ", and "))}}
}
