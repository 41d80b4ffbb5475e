package lang

import (
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// Comments as editors in Korea, China, Japan and France save them. Two end in the byte of a backslash.
const inCP949, inGBK, inShiftJIS, inLatin1 = "\xbb\xf3\xb9\xfc", "\xb5\xd8\xc0\xce\x81\x5c", "\x95\x5c", "d\xe9taill\xe9"

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// legacy has a line of comment in each encoding, each followed by code that must not be lost.
func legacy(marker string, code ...string) string {
	var text string
	for i, comment := range []string{inCP949, inLatin1, inShiftJIS, inGBK} {
		text += marker + " " + comment + "\r\n" + code[i] + "\r\n"
	}
	return text
}

func TestCFamilyEncodings(t *testing.T) {
	testObstacles(t, []obstacle{
		{"comments", "a.cpp", "", legacy("//", "int a;", "int b = a;", "int c = b;", "int d = c;") + inC("n = d;")},
		{"Latin-1 before an escaped quote", "a.cpp", "", "char s[] = \"" + inLatin1 + "\\\"\";\n" + doubleInC},
		{"names in CP949", "a.cpp", "", "int " + inCP949 + ";\n" + doubleInC},
		{"a comment that is continued on purpose", "a.c", "", "// 끝\\\nnot code\n" + doubleInC},
		{"a byte order mark", "a.c", "", "\uFEFF" + doubleInC},
		{"UTF-16", "a.c", "", utf16("// 상범\r\n"+doubleInC, unicode.LittleEndian)},
	})
}

func TestEncodings(t *testing.T) {
	const body = ` { public static void main(String[] a) { System.out.println("twice 42"); } }`
	testObstacles(t, []obstacle{
		{"Python", "a.py", "", legacy("#", "a = 21", "b = a", "c = b", "print('twice', 2 * c)")},
		{"Python that declares CP949", "a.py", "", "# -*- coding: cp949 -*-\nassert len('" + inCP949 + "') == 2\n" + doubleInPython},
		{"Python in GBK that declares UTF-8", "a.py", "", "#!/usr/bin/python\n# coding=utf-8\n# " + inGBK + "\n" + doubleInPython},
		{"Python in UTF-8 that declares ASCII", "a.py", "", "# coding: ascii\n상범 = 1\n" + doubleInPython},
		{"Python with a byte order mark", "a.py", "", "\uFEFF" + doubleInPython},
		{"Python in UTF-16", "a.py", "", utf16("# coding: utf-16\r\n"+doubleInPython, unicode.BigEndian)},
		{"Go", "a.go", "", legacy("//", "package main", `import "os"`, `const s = "twice 42\n"`, "func main() { os.Stdout.WriteString(s) }")},
		{"Go with carriage returns only", "a.go", "", "package main // comment\rimport \"os\"\rfunc main() { os.Stdout.WriteString(\"twice 42\\n\") }"},
		{"JavaScript", "a.js", "", legacy("//", "let a = 42", "let b = a", "let c = b", "console.log('twice', c)")},
		{"Java", "a.java", "", legacy("//", "class Main {}", "class B {", "public static void main(String[] a) {", `System.out.println("twice 42"); } }`)},
		{"Rust", "a.rs", "", legacy("//", "fn main() {", "let a = 42;", `println!("twice {}", a);`, "}")},
		{"C#", "a.cs", "", legacy("//", "class A {", "static void Main() {", `System.Console.WriteLine("twice 42");`, "} }")},
		{"Java with names in CP949", "a.java", "", "package " + inCP949 + ";\npublic class BOJ_" + inCP949 + body},
		{"Java with a byte order mark", "a.java", "", "\uFEFFpublic class 상범" + body},
		{"Java with carriage returns only", "a.java", "", "// comment\rpublic class A" + body},
	})
}

func TestATypoInALegacyEncodingIsShownAndNotTheEncoding(t *testing.T) {
	wantCompileError(t, write(t, "a.go", "package main // "+inGBK+"\nfunc main() { missing() }"), Options{}, "a.go:2:", "missing")
}
