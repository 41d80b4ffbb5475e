package lang

import "bytes"

// An Entry is where a source starts. Build starts any of them, but a judge may not.
type Entry struct {
	// Package is the one that a Java or Kotlin source declares.
	Package string
	// MainClass is the top-level Java class that declares main. PublicClass is the one that its file must be named for.
	MainClass, PublicClass string
	// VoidMain says that a C program's main returns nothing, so that its exit status is garbage.
	VoidMain bool
}

// EntryOf reads the entry of the source at path. It is zero for a file that is no readable source.
func EntryOf(path string) Entry {
	l := languageOfExtension(path)
	text, err := readSource(path)
	if l == nil || err != nil {
		return Entry{}
	}
	code := l.codeOnly(decodeSource(text))
	entry := Entry{VoidMain: l == c && voidMain().Match(code)}
	if name := packageLine().FindSubmatch(code); name != nil && (l == java || l == kotlin) {
		entry.Package = string(name[1])
	}
	if l == java {
		entry.MainClass, entry.PublicClass = topLevelClasses(code)
	}
	return entry
}

// topLevelClasses returns the class that declares main, which is the public one if several do, and the public one.
func topLevelClasses(code []byte) (withMain, public string) {
	depth, class := 0, ""
	for head := range bytes.SplitAfterSeq(code, []byte("{")) {
		depth -= bytes.Count(head, []byte("}"))
		if name := declaredType().FindSubmatch(head); depth == 0 && name != nil {
			class = string(name[1])
			if publicType().Match(head) {
				public = class
			}
		}
		if depth == 1 && voidMain().Match(head) && (withMain == "" || class == public) {
			withMain = class
		}
		depth++
	}
	return withMain, public
}
