package lang

import (
	"path/filepath"
	"regexp"
)

// Helpers returns the absolute paths of the files that the solution at path
// draws in and that are no programs themselves, such as a Java class without main.
func Helpers(path string) []string {
	l := languageOfExtension(path)
	path, err := filepath.Abs(path)
	if err != nil || l == nil || l.dependencies == nil {
		return nil
	}
	j, err := newJob(l, path, Options{})
	if err != nil {
		return nil
	}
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
