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
	Name:       "go",
	Aliases:    []string{"golang"},
	Extensions: []string{".go"},
	Markers:    []string{"go.mod", "go.work"},
	BuildFiles: []string{"go.mod", "go.work"},
	LockFiles:  []string{"go.sum", "go.work.sum"},
	Grammar:    &syntax.Grammar{Language: grammar.Language, Queries: []string{goQuery}, References: references("go")},
	Tests:      TestMarks{Prefixes: []string{"Test", "Benchmark", "Fuzz", "Example"}},
	Imports:    &imports.Rules{Unit: goPackage, Resolve: resolveGo},
	Manifests:  []ManifestReader{{"go.mod", readGoMod}},
	IsExported: token.IsExported,
}

func goPackage(file string) string {
	if strings.HasSuffix(imports.WithoutExtension(file), "_test") {
		return ""
	}
	return path.Dir(file)
}

func resolveGo(from imports.Importer, written string) []int32 {
	for name := range imports.Folders(written) {
		if module := from.Module("go.mod", name); module.Exists() {
			return from.Exactly(path.Join(module.Dir, strings.TrimPrefix(written, name)))
		}
	}
	return nil
}

func readGoMod(content string) *imports.Manifest {
	for line := range strings.Lines(content) {
		if words := strings.Fields(line); len(words) >= 2 && words[0] == "module" {
			return &imports.Manifest{Name: strings.Trim(words[1], `"`)}
		}
	}
	return nil
}
