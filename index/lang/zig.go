package lang

import (
	_ "embed"
	"path"

	grammar "github.com/tree-sitter-grammars/tree-sitter-zig/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed zig.scm
var zigQuery string

var zig = &Language{
	Name:            "zig",
	Extensions:      []string{".zig"},
	Markers:         []string{"build.zig"},
	BuildFiles:      []string{"build.zig", ".zon"},
	Grammar:         &syntax.Grammar{Language: grammar.Language, Queries: []string{zigQuery}, References: references("zig"), Finish: dropImportNames},
	Imports:         &imports.Rules{Unit: imports.WholePath, Resolve: resolveZig},
	Constructors:    []string{"init"},
	StandardLibrary: "std",
}

// resolveZig follows the paths. Any other name is a module's, which only running build.zig would resolve.
func resolveZig(from imports.Importer, written string) []int32 {
	return from.Exactly(path.Join(from.Dir(), written))
}
