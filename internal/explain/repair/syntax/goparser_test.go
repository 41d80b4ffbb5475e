package syntax

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// byGoParser lists the statements of a source as "kind start-end", with the condition if there is one.
func byGoParser(t *testing.T, source []byte) (lines []string) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	place := func(n ast.Node) string { return fmt.Sprint(n.Pos()-tree.FileStart, "-", n.End()-tree.FileStart) }
	// The parts of a header are no statements of ours, and a label is a part of its loop.
	skipped, labelled := map[ast.Node]bool{}, map[ast.Node]ast.Node{}
	ast.Inspect(tree, func(n ast.Node) bool {
		if n == nil || skipped[n] {
			return false
		}
		kind, condition, header := Simple, ast.Expr(nil), []ast.Node(nil)
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body == nil { // written in assembly
				return false
			}
			kind = Function
		case *ast.FuncLit:
			kind = Function
		case *ast.BlockStmt:
			kind = Block
		case *ast.IfStmt:
			kind, condition, header = If, n.Cond, []ast.Node{n.Init, n.Cond}
		case *ast.ForStmt:
			kind, condition, header = Loop, n.Cond, []ast.Node{n.Init, n.Cond, n.Post}
		case *ast.RangeStmt:
			kind, header = Loop, []ast.Node{n.X}
		case *ast.SwitchStmt:
			kind, header = Compound, []ast.Node{n.Init, n.Tag}
		case *ast.TypeSwitchStmt:
			kind, header = Compound, []ast.Node{n.Init, n.Assign}
		case *ast.SelectStmt:
			kind = Compound
		case *ast.DeclStmt:
			kind = Declaration
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				kind = Declaration
			}
		case *ast.CommClause:
			skipped[n.Comm] = true
			return true
		case *ast.CaseClause:
			for _, value := range n.List {
				skipped[value] = true
			}
			return true
		case *ast.LabeledStmt:
			labelled[n.Stmt] = n
			return true
		case ast.Stmt:
		default:
			return true
		}
		for _, part := range header {
			skipped[part] = true
		}
		if label := labelled[n]; label != nil && kind == Loop {
			n = label
		}
		line := fmt.Sprint(kind, " ", place(n))
		if condition != nil {
			line += " " + place(condition)
		}
		lines = append(lines, line)
		return true
	})
	return lines
}

func byOurParser(source []byte) (lines []string) {
	f := Parse(string(source), Go)
	place := func(s Span) string {
		if f.Is(s.To-1, ";") { // ours keeps a written semicolon, as in C
			s.To--
		}
		start, end := f.Bytes(s)
		return fmt.Sprint(start, "-", end)
	}
	for _, s := range f.Statements {
		if s.Kind != Function && !f.Runs(s) {
			continue
		}
		line := fmt.Sprint(s.Kind, " ", place(s.Span))
		if s.Condition.Len() > 0 {
			line += " " + place(s.Condition)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestGoTreeAgreesWithGoParser(t *testing.T) {
	var paths []string
	for _, folder := range []string{"examples/*/*", "oracle", "solvers", "shrink", "dungeon", "internal/explain/repair/*"} {
		found, _ := filepath.Glob(filepath.Join("../../../..", folder, "*.go")) // the pattern is well formed
		paths = append(paths, found...)
	}
	if len(paths) < 20 {
		t.Fatalf("found only %d sources", len(paths))
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want, got := byGoParser(t, source), byOurParser(source)
		if !slices.Equal(got, want) {
			same := 0
			for same < min(len(got), len(want)) && got[same] == want[same] {
				same++
			}
			t.Errorf("%s: got %.40s, want %.40s", path, strings.Join(got[same:], ", "), strings.Join(want[same:], ", "))
		}
	}
}
