package lang

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// standardHeaders lists the names that contest code takes from each header.
// Older libraries included many of them by way of others.
var standardHeaders = []struct{ cpp, c, names string }{
	{"cstdio", "stdio.h", "scanf printf sscanf sprintf snprintf fscanf fprintf getchar putchar getc putc fgetc fputc ungetc puts fputs " +
		"fgets fread fwrite fflush freopen fopen fclose feof setbuf setvbuf getchar_unlocked stdin stdout stderr EOF FILE BUFSIZ"},
	{"cstring", "string.h", "memset memcpy memmove memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp strchr strrchr strstr strtok bzero"},
	{"cstdlib", "stdlib.h", "malloc calloc realloc free exit abort atoi atol atoll atof strtol abs labs llabs qsort bsearch rand srand system " +
		"EXIT_SUCCESS EXIT_FAILURE NULL size_t"},
	{"climits", "limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX SHRT_MAX SHRT_MIN USHRT_MAX CHAR_MAX UCHAR_MAX"},
	{"cstdint", "stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT16_MAX INT32_MAX INT64_MAX UINT16_MAX UINT32_MAX UINT64_MAX SIZE_MAX"},
	{"cmath", "math.h", "sqrt pow fabs floor ceil round log log2 log10 exp sin cos acos atan atan2 hypot fmin fmax INFINITY M_PI"},
	{"cctype", "ctype.h", "isdigit isspace isalpha isalnum isupper islower isgraph isprint toupper tolower"},
	{"cfloat", "float.h", "DBL_MAX FLT_MAX"},
	{"cassert", "assert.h", "assert"},
	{"ctime", "time.h", "time clock clock_t time_t CLOCKS_PER_SEC"},
	{"", "stdbool.h", "bool true false"},
	{"algorithm", "", "min max minmax clamp swap sort stable_sort fill fill_n copy copy_n reverse find find_if count count_if remove remove_if " +
		"replace unique for_each transform all_of any_of none_of min_element max_element lower_bound upper_bound binary_search " +
		"next_permutation make_heap push_heap pop_heap"},
	{"iostream", "", "cin cout cerr endl ios ios_base"},
	{"string", "", "string getline to_string stoi stol stoll"},
	{"utility", "", "pair make_pair exchange"},
	{"tuple", "", "tuple make_tuple tie get"},
	{"queue", "", "queue priority_queue"},
	{"sstream", "", "stringstream istringstream ostringstream"},
	{"fstream", "", "fstream ifstream ofstream"},
	{"functional", "", "function greater less"},
	{"numeric", "", "accumulate iota gcd"},
	{"iterator", "", "back_inserter istream_iterator ostream_iterator"},
	{"iomanip", "", "setw setfill setprecision"},
	{"memory", "", "unique_ptr shared_ptr make_unique make_shared"},
	{"stdexcept", "", "runtime_error logic_error out_of_range invalid_argument"},
	{"limits", "", "numeric_limits"},
	{"map", "", "map multimap"},
	{"set", "", "set multiset"},
	{"optional", "", "optional nullopt"},
	{"vector", "", "vector"}, {"array", "", "array"}, {"deque", "", "deque"}, {"stack", "", "stack"}, {"list", "", "list"},
	{"bitset", "", "bitset"}, {"unordered_map", "", "unordered_map"}, {"unordered_set", "", "unordered_set"},
	{"string_view", "", "string_view"}, {"chrono", "", "chrono"},
}

var (
	// missingName matches the errors of GCC and Clang that a header can mend, and quotedName finds their subject.
	missingName = pattern(`not (?:been )?declared|undeclared|not a member of|does not name|no (?:member|template|type) named|unknown type name|` +
		`incomplete type|undefined template|no arguments to|no matching function for call to .(?:min|max|find|count|remove|copy|get|tie)\b`)
	quotedName  = pattern(`error: [^'‘]*['‘](?:const )?(?:std::)?(?:__\w+::)?(?:basic_)?(\w+)`)
	inStd       = pattern(`\bstd::(\w+)`)
	includeLine = pattern(`(?m)^\s*#\s*include\s*(["<][^">\n]+)`)
)

// withMissingHeader adds the header for the first error that names something
// of the library's, if any does. Later errors may only follow from that one.
func withMissingHeader(j *job, r recipe, d diagnostics) recipe {
	included := firstGroups(includeLine(), j.source)
	for _, line := range d.errors() {
		name := quotedName().FindStringSubmatch(line)
		if name == nil || !missingName().MatchString(line) {
			continue
		}
		if name[1] == "std" { // with no C++ header at all, Clang does not get as far as the name
			name[1] = cmp.Or(firstGroups(inStd(), j.language.codeOnly(j.source))...)
		}
		for _, row := range standardHeaders {
			header := row.cpp
			if j.language.name == "C" {
				header = row.c
			}
			has := strings.Contains(r.Headers, "<"+header+">") || slices.Contains(included, "<"+header) || slices.Contains(included, "<bits/stdc++.h")
			if header != "" && !has && slices.Contains(strings.Fields(row.names), name[1]) {
				r.Headers = strings.TrimSpace(r.Headers + " <" + header + ">")
				return r
			}
		}
	}
	return r
}

// suppliedHeaders is a file that is read before the source, which so keeps its line numbers.
func suppliedHeaders(r recipe) sourceFile {
	var text []byte
	for header := range strings.FieldsSeq(r.Headers) {
		text = fmt.Appendf(text, "#include %s\n", header)
	}
	return sourceFile{"fallback/supplied.h", text}
}

// includedHeaders finds the user's own headers: beside the file that includes
// them, in a folder named by a flag, or in a project's folder of headers.
func includedHeaders(j *job) []sourceFile {
	var searched []string
	for _, flag := range j.opts.Flags {
		for _, prefix := range []string{"-I", "-iquote", "-isystem"} {
			flag = strings.TrimPrefix(flag, prefix)
		}
		if flag != "" && flag[0] != '-' {
			searched = append(searched, flag)
		}
	}
	return j.followReferences(func(from sourceFile) (paths []string) {
		for _, name := range firstGroups(includeLine(), from.text) {
			folders, header := searched, name[1:]
			if filepath.IsAbs(header) {
				folders = []string{""}
			} else if name[0] == '"' {
				folders = append([]string{filepath.Dir(from.name), filepath.Dir(j.path)}, searched...)
				folders = append(folders, j.projectHeaderFolders()...)
			}
			for _, folder := range folders {
				paths = append(paths, filepath.Join(folder, header))
			}
		}
		return paths
	})
}

// projectHeaderFolders are those that a student's Makefile would name with -I.
func (j *job) projectHeaderFolders() (folders []string) {
	for _, name := range []string{"include", "../include", "inc", "../inc", "src"} {
		folders = append(folders, filepath.Join(filepath.Dir(j.path), name))
	}
	return folders
}

// headerFolders are where the compiler must look for the user's headers, since it is given copies of the sources.
// A source that has none gets no folder, so that equal ones share a build wherever they are.
func (j *job) headerFolders() (folders []string) {
	if len(j.dependencies) == 0 {
		return nil
	}
	folders = append(folders, filepath.Dir(j.path))
	for _, part := range j.parts {
		folders = append(folders, filepath.Dir(part.name))
	}
	if !j.hasFlag("-I") && !j.hasFlag("-iquote") { // these would come before the user's own
		folders = append(folders, j.projectHeaderFolders()...)
	}
	return folders
}
