package lang

import (
	"path/filepath"
	"regexp"
)

// IsProgram reports whether the file at path is a source that can be started: a script, or one with a main.
func IsProgram(path string) bool {
	l := languageOfExtension(path)
	if l == nil {
		return false
	}
	text, err := readSource(path)
	return err == nil && (l.interpreted || anyMain().Match(l.codeOnly(decodeSource(text))))
}

// NeedsOthers reports whether the source at path draws in any other file of the user's.
func NeedsOthers(path string) bool {
	j := readJob(path)
	return j != nil && len(j.dependencies) > 0
}

// readJob returns nil unless path is a source that can be read.
func readJob(path string) *job {
	l := languageOfExtension(path)
	path, err := filepath.Abs(path)
	if err != nil || l == nil {
		return nil
	}
	j, _ := newJob(l, path, Options{})
	return j
}

// Helpers returns the absolute paths of the files that the solution at path
// draws in and that are no programs themselves, such as a Java class without main.
func Helpers(path string) []string {
	j := readJob(path)
	if j == nil || len(j.dependencies) == 0 {
		return nil
	}
	l := j.language
	entryPoint := mainFunction()
	if l.interpreted {
		entryPoint = topLevelStatement()
	}
	if !entryPoint.Match(l.codeOnly(j.source)) {
		return nil // two files that only name each other are both broken solutions
	}
	var helpers []string
	for _, file := range j.dependencies {
		if !entryPoint.Match(l.codeOnly(file.text)) {
			helpers = append(helpers, file.name)
		}
	}
	return helpers
}

var (
	mainFunction      = pattern(`\bmain\s*\(`)
	anyMain           = pattern(`(?:\b[mM]|\b_tm)ain\s*\(`) // C# and Visual C++ have their own spellings
	topLevelStatement = pattern(`(?m)^(?:(?:while|for|if|try|with|do|await)\b|[\w.]*\()`)
)

// followReferences reads the files that the job's source refers to, directly
// or not. references returns the paths that one file may be referring to.
func (j *job) followReferences(references func(from sourceFile) []string) []sourceFile {
	const most = 1000 // ends a cycle through symbolic links
	files := []sourceFile{{j.path, j.source}}
	seen := map[string]bool{j.path: true}
	for i := 0; i < len(files) && len(files) < most; i++ {
		for _, path := range references(files[i]) {
			if seen[path] {
				continue
			}
			seen[path] = true
			if text, err := readSource(path); err == nil {
				files = append(files, sourceFile{path, decodeSource(text)})
			}
		}
	}
	return files[1:]
}

// firstGroups returns the first group of each match.
func firstGroups(expression *regexp.Regexp, text []byte) []string {
	var groups []string
	for _, match := range expression.FindAllSubmatch(text, -1) {
		groups = append(groups, string(match[1]))
	}
	return groups
}

// withDependencies returns the source under a new name and its dependencies,
// laid out as the user has them, so that relative references still hold.
func (j *job) withDependencies(r recipe, name string) []sourceFile {
	files := append([]sourceFile{{filepath.Join(filepath.Dir(j.path), name), j.source}}, j.dependencies...)
	root := filepath.Dir(j.path)
	for _, file := range files {
		for !filepath.IsLocal(relative(root, file.name)) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	for i, file := range files {
		files[i] = sourceFile{relative(root, file.name), r.text(file.text)}
	}
	// A helper may itself be called solution.rs or solution.cjs.
	for _, file := range files[1:] {
		if file.name == files[0].name {
			return j.withDependencies(r, "main_"+name)
		}
	}
	return files
}

// relative is filepath.Rel, with the bare name for a file on another drive.
func relative(folder, path string) string {
	if name, err := filepath.Rel(folder, path); err == nil {
		return name
	}
	return filepath.Base(path)
}
