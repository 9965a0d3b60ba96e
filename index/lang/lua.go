package lang

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	grammar "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed lua.scm
var luaQuery string

var lua = &Language{
	Name:         "lua",
	Extensions:   []string{".lua"},
	Interpreters: []string{"lua"},
	BuildFiles:   []string{".rockspec"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{luaQuery}, References: references("lua"), Finish: dropImportNames},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.FileOrFolder("init"), Resolve: resolveLua},
	Constructors: []string{"new"},
}

// resolveLua looks where package.path usually does: below the root, a folder of sources, or a folder around the importer.
func resolveLua(from imports.Importer, written string) []int32 {
	return from.EndingBelow(imports.Slashed(written), func(dir string) bool {
		isSourceFolder := slices.Contains([]string{"lua", "src", "lib"}, path.Base(dir))
		return dir == "" || isSourceFolder || strings.HasPrefix(from.Path, dir) && !strings.Contains("/"+dir, "/lua/")
	})
}
