package lang

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	undefinedSymbol = pattern(`undefined reference|[uU]ndefined symbol`)
	// functionBody matches the start of a definition, as in "static int Maze::bfs(int z) const {".
	functionBody = pattern(`(\bstatic\s[^;(){}]*?)?\b([\w:]+)\s*\([^;(){}]*\)\s*(?:const\s*)?\{`)
	calledName   = pattern(`(?:^|[^\w.>])(\w+)\s*\(`)
	macroName    = pattern(`#\s*define\s+(\w+)`)
)

// cDependencies are the user's headers, and then the other sources of the program with their headers.
func cDependencies(j *job) []sourceFile {
	files := includedHeaders(j)
	candidates := j.sourcesWithoutMain(files)
	if len(candidates) == 0 {
		return files
	}
	program := newLinkage(j, append([]sourceFile{{j.path, j.source}}, files...))
	for {
		next := program.nextPart(candidates)
		if next < 0 {
			return files
		}
		part := candidates[next]
		candidates, j.parts = slices.Delete(candidates, next, next+1), append(j.parts, part[0])
		for _, file := range part {
			if !program.files[file.name] {
				files = append(files, file)
			}
		}
		program.add(part)
	}
}

// sourcesWithoutMain reads the sources that lie with the job's own or its headers. Each is followed by its headers.
func (j *job) sourcesWithoutMain(headers []sourceFile) (found [][]sourceFile) {
	const mostInAProject = 40 // a folder with more holds many people's solutions
	folders := []string{filepath.Dir(j.path)}
	for _, header := range headers {
		folders = append(folders, filepath.Dir(header.name), filepath.Join(filepath.Dir(j.path), "src"))
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, _ := os.ReadDir(folder) // most have no src
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
			extension := strings.ToLower(filepath.Ext(entry.Name()))
			return strings.HasPrefix(entry.Name(), ".") || extension != ".c" && !slices.Contains(j.language.extensions, extension)
		})
		if len(entries) > mostInAProject {
			continue
		}
		for _, entry := range entries {
			other := *j
			other.path = filepath.Join(folder, entry.Name())
			text, err := readSource(other.path)
			if other.source = decodeSource(text); err == nil && other.path != j.path && !mainFunction().Match(j.language.codeOnly(other.source)) {
				found = append(found, append([]sourceFile{{other.path, other.source}}, includedHeaders(&other)...))
			}
		}
	}
	return found
}

// A linkage is what some files of C or C++ define and call, as far as that can be told without compiling them.
type linkage struct {
	language               *language
	files, defined, called map[string]bool
	exported               map[string]bool // defined for other files to call
}

func newLinkage(j *job, files []sourceFile) *linkage {
	l := &linkage{j.language, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	l.add(files)
	return l
}

// add takes a source, followed by its headers.
func (l *linkage) add(files []sourceFile) {
	for _, file := range files {
		l.files[file.name] = true
		code := l.language.codeOnly(file.text)
		for _, name := range firstGroups(calledName(), code) {
			l.called[name] = true
		}
		for _, name := range firstGroups(macroName(), code) {
			l.defined[name] = true
		}
		for _, match := range functionBody().FindAllSubmatch(code, -1) {
			l.defined[string(match[2])] = true
		}
	}
	for _, name := range l.exports(files[0]) {
		l.exported[name] = true
	}
}

// exports returns the functions that a source defines outside any braces, and not as static.
func (l *linkage) exports(source sourceFile) (names []string) {
	code, depth, from := l.language.codeOnly(source.text), 0, 0
	for _, match := range functionBody().FindAllSubmatchIndex(code, -1) {
		between := string(code[from:match[0]])
		depth, from = depth+strings.Count(between, "{")-strings.Count(between, "}"), match[0]
		if isStatic := match[2] >= 0; depth == 0 && !isStatic {
			names = append(names, string(code[match[4]:match[5]]))
		}
	}
	return names
}

// nextPart returns the index of the candidate that most surely belongs to the program, or -1.
func (l *linkage) nextPart(candidates [][]sourceFile) int {
	best, bestRank := -1, 0
	for i, files := range candidates {
		source, exports, rank := files[0], l.exports(files[0]), 0
		if l.files[source.name] || slices.ContainsFunc(exports, func(name string) bool { return l.exported[name] }) {
			continue // it is included already, or is another version of a part
		}
		if slices.ContainsFunc(exports, func(name string) bool { return l.called[name] && !l.defined[name] }) {
			rank += 2
		}
		for _, header := range files[1:] {
			if l.files[header.name] {
				rank |= 1
			}
			if l.files[header.name] && stem(header.name) == stem(source.name) {
				rank |= 4
			}
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// withParts returns the recipe that links the program's other sources too, if the linker lacked a name.
func withParts(j *job, r recipe, d diagnostics) recipe {
	r.Helpers = r.Helpers || len(j.parts) > 0 && slices.ContainsFunc(d.lines, undefinedSymbol().MatchString)
	return r
}

// partSources are the copies of the other sources that a recipe links. They keep their names, for the compiler's messages.
func partSources(j *job, r recipe) (files []sourceFile) {
	if !r.Helpers {
		return nil
	}
	taken := map[string]bool{}
	for _, part := range j.parts {
		name := filepath.Base(part.name)
		for taken[strings.ToLower(name)] || strings.EqualFold(stem(name), "solution") {
			name = "other_" + name
		}
		taken[strings.ToLower(name)] = true
		files = append(files, sourceFile{stem(name) + strings.ToLower(filepath.Ext(name)), r.text(part.text)})
	}
	return files
}
