package lang

import (
	_ "embed"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-c/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed c.scm
var cQuery string

var c = &Language{
Name: "c",
Extensions: []string{".c"},
Headers: []string{".h"},
Markers: []string{"meson.build", "configure.ac"},
SharedMarkers: []string{"CMakeLists.txt"},
BuildFiles: []string{"meson.build", "configure", "configure.ac", ".am", ".m4"},
Grammar: &syntax.Grammar{Language: grammar.Language, Queries: []string{cQuery}},
Imports: includes,
}

var includes = &imports.Rules{Unit: imports.WholePath, Resolve: resolveInclude}

func resolveInclude(from imports.Importer, written string) []int32 {
return from.NearOrAnywhere(strings.Trim(written, "<>"))
}
