package lang

import (
	_ "embed"
	"go/token"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-go/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed go.scm
var goQuery string

var golang = &Language{
	Name:            "go",
	Aliases:         []string{"golang"},
	Extensions:      []string{".go"},
	Markers:         []string{"go.mod", "go.work"},
	BuildFiles:      []string{"go.mod", "go.work"},
	LockFiles:       []string{"go.sum", "go.work.sum"},
	Grammar:         &syntax.Grammar{Language: grammar.Language, Queries: []string{goQuery}, References: references("go")},
	Tests:           TestMarks{Prefixes: []string{"Test", "Benchmark", "Fuzz", "Example"}},
	Imports:         &imports.Rules{Unit: goPackage, Resolve: resolveGo},
	FolderIsPackage: true,
	ImportsFolders:  true,
	IsExported:      token.IsExported,
}

func goPackage(file string) string {
	if strings.HasSuffix(imports.WithoutExtension(file), "_test") {
		return ""
	}
	return path.Dir(file)
}

func resolveGo(from imports.Importer, written string) []int32 {
	for module := written; module != "." && module != "/"; module = path.Dir(module) {
		if dir, ok := from.Module(module); ok {
			return from.Exactly(path.Join(dir, written[len(module):]))
		}
	}
	return nil
}

// DeclaredModule returns the name under which a manifest, such as go.mod, lets others import its folder.
func DeclaredModule(file, content string) string {
	if path.Ext(file) != ".mod" {
		return ""
	}
	for line := range strings.Lines(content) {
		if words := strings.Fields(line); len(words) >= 2 && words[0] == "module" {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}
