package lang

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

const installJDK = "a JDK (Debian and Ubuntu: apt install default-jdk-headless)"

var java = &language{
	name: "Java", extensions: []string{".java"}, runtime: jvm,
	tool:    &tool{names: []string{"javac"}, install: installJDK},
	trivial: "class Main {}\n",
	recipes: oneRecipe, retry: javaRetry, cause: javaCause, dependencies: javaHelpers,
	sources: javaSources, arguments: javaArguments, launch: launchJava,
}

var (
	missingClass = pattern(`cannot find symbol|package .* does not exist`)
	// onlyInJava8 matches complaints about names that were reserved, or packages that were hidden, later.
	onlyInJava8 = pattern(`as of release|restricted (?:identifier|type)|underscore|unnamed variables|yield|is not visible|package javax\.`)
	javaRelease = pattern(`javac (\d+)`)
)

func javaRetry(j *job, r recipe, d diagnostics) []recipe {
	text := strings.Join(d.errors(), "\n")
	if !r.Helpers && len(j.dependencies) > 0 && missingClass().MatchString(text) {
		r.Helpers = true
		return []recipe{r}
	}
	if r.Age != "" || j.hasFlag("--release") || j.hasFlag("-source") || j.hasFlag("--source") {
		return nil
	}
	var recipes []recipe
	if strings.Contains(text, "preview feature") {
		// A preview must name the compiler's own release. Asking costs a JVM, so it waits until now.
		version, _ := ask(j.ctx, j.tool.command, []string{"-version"}) // without an answer, the first error stands
		if release := javaRelease().FindStringSubmatch(version); release != nil {
			recipes = r.under(newer, "--enable-preview --release "+release[1])
		}
	}
	if onlyInJava8().MatchString(text) {
		recipes = append(recipes, r.under(older, "-source 8 -target 8")...)
	}
	return recipes
}

var (
	instanceMain = pattern(`(?m)^void\s+main\s*\(`)
	classicMain  = pattern(`(?:public\s+static|static\s+public)\s+void\s+main\s*\(\s*\w`)
)

func javaCause(j *job, d diagnostics) string {
	if instanceMain().Match(j.source) && strings.Contains(d.firstError(), "class, interface") {
		return "A main method outside any class needs JDK 21 or newer."
	}
	return ""
}

func javaSources(j *job, r recipe) []sourceFile {
	text := r.text(j.source)
	files := []sourceFile{{publicClass(j.language.codeOnly(text)) + ".java", text}}
	if !r.Helpers {
		return files
	}
	for i, file := range j.dependencies {
		name := filepath.Base(file.name)
		if slices.ContainsFunc(files, func(other sourceFile) bool { return other.name == name }) { // of another package
			name = filepath.Join(strconv.Itoa(i), name)
		}
		files = append(files, sourceFile{name, r.text(file.text)})
	}
	return files
}

func javaArguments(j *job, r recipe, sources []string, out string) proc.Spec {
	var flags []string
	for _, flag := range quickJVM {
		flags = append(flags, "-J"+flag)
	}
	flags = append(flags, "-J-Xss64m", "-J-Duser.language=en", "-proc:none", "-nowarn")
	flags = append(flags, "-Xmaxerrs", "100000") // an edit's Output must have all
	encoding := "UTF-8"
	if slices.ContainsFunc(javaSources(j, r), func(file sourceFile) bool { return !utf8.Valid(file.text) }) {
		encoding = "ISO-8859-1" // accepts every byte
	}
	return proc.Spec{Args: slices.Concat(flags, r.flags(), []string{"-encoding", encoding}, j.opts.Flags, []string{"-d", out}, sources)}
}

const javaName = `[\pL\pN\pM_$]+`

var (
	publicType   = pattern(`\bpublic\s+(?:(?:final|abstract|strictfp|sealed|non-sealed)\s+)*(?:class|interface|enum|record)\s+(` + javaName + `)`)
	declaredType = pattern(`\b(?:class|interface|enum|record)\s+(` + javaName + `)`)
	identifier   = pattern(`(` + javaName + `)`)
	packageLine  = pattern(`\bpackage\s+([^\s;]+)`)
	// importedPackage matches up to the last dot, which for a static import is after the class.
	importedPackage = pattern(`\bimport\s+(?:static\s+)?([^\s;]+)\.`)
)

// publicClass returns the name that javac demands for the file.
func publicClass(code []byte) string {
	depth, from := 0, 0
	for _, match := range publicType().FindAllSubmatchIndex(code, -1) {
		between := code[from:match[0]]
		depth, from = depth+bytes.Count(between, []byte("{"))-bytes.Count(between, []byte("}")), match[0]
		if depth == 0 {
			return string(code[match[2]:match[3]])
		}
	}
	return "Main"
}

// javaHelpers finds the files that are named after a name in the code, in its
// own folder and in those of the packages that it imports.
func javaHelpers(j *job) []sourceFile {
	declared := firstGroups(declaredType(), j.language.codeOnly(j.source))
	return j.followReferences(func(from sourceFile) (paths []string) {
		code, root := j.language.codeOnly(from.text), filepath.Dir(from.name)
		folders := []string{root}
		if name := packageLine().FindSubmatch(code); name != nil {
			root = filepath.Join(root, strings.Repeat("../", 1+bytes.Count(name[1], []byte("."))))
		}
		for _, name := range firstGroups(importedPackage(), code) {
			if !strings.HasPrefix(name, "java.") {
				folder := filepath.Join(root, strings.ReplaceAll(name, ".", "/"))
				folders, paths = append(folders, folder), append(paths, folder+".java")
			}
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(firstGroups(identifier(), code)))) {
			for _, folder := range folders {
				if !slices.Contains(declared, name) {
					paths = append(paths, filepath.Join(folder, name+".java"))
				}
			}
		}
		return paths
	})
}

func launchJava(j *job, folder string, p *Program) error {
	code := j.language.codeOnly(p.sources[0].text)
	class, err := mainClass(os.DirFS(folder), publicClass(code), firstGroups(declaredType(), code))
	if err != nil {
		return err
	}
	p.Notes = append(p.Notes, rulesOfJudges[j.opts.Judge].refusesJava(class, publicClass(code))...)
	// Only the compiler's own java is sure to accept its class files.
	launcher := ""
	if javac, err := filepath.EvalSymlinks(j.tool.command[0]); err == nil {
		launcher, _ = exec.LookPath(filepath.Join(filepath.Dir(javac), "java"))
	}
	if launcher == "" {
		found, err := javaLauncher.find(j.ctx)
		if err != nil {
			return err
		}
		launcher = found.command[0]
	}
	p.args = []string{launcher, "-cp", folder, class}
	// From Java 21 to 24, a main that is not static or takes no arguments is a preview too.
	if p.recipe.Age == newer || !classicMain().Match(code) {
		p.args = slices.Insert(p.args, 1, "--enable-preview")
	}
	return nil
}

// mainClass returns the qualified name of the class to start. It looks in the
// class files, whose constants name each method and its signature.
func mainClass(classes fs.FS, public string, declared []string) (string, error) {
	best, bestRank := "", 0
	err := fs.WalkDir(classes, ".", func(file string, _ fs.DirEntry, err error) error {
		name, isClass := strings.CutSuffix(file, ".class")
		if err != nil || !isClass {
			return err
		}
		content, err := fs.ReadFile(classes, file)
		if err != nil || !bytes.Contains(content, []byte("\x01\x00\x04main")) {
			return err
		}
		rank := 1 // since Java 25, main need not take arguments
		if bytes.Contains(content, []byte("([Ljava/lang/String;)V")) {
			rank += 4
		}
		if slices.Contains(declared, path.Base(name)) { // and not by a helper
			rank += 8
		}
		switch path.Base(name) {
		case public:
			rank += 2
		case "Main":
			rank++
		}
		if rank > bestRank {
			best, bestRank = strings.ReplaceAll(name, "/", "."), rank
		}
		return nil
	})
	if err == nil && best == "" {
		err = &CompileError{Message: "no class has the method public static void main(String[] args)"}
	}
	return best, err
}
