package lang

import (
	_ "embed"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed php.scm
var phpQuery string

var php = &Language{
Name: "php",
Extensions: []string{".php"},
Interpreters: []string{"php"},
Markers: []string{"composer.json"},
BuildFiles: []string{"composer.json"},
Grammar: &syntax.Grammar{Language: grammar.LanguagePHP, Queries: []string{phpQuery}},
Imports: &imports.Rules{Unit: imports.WithoutExtension, Resolve: resolvePHP},
Constructors: []string{"__construct"},
Receivers: []string{"this", "self"},
}

func resolvePHP(from imports.Importer, written string) []int32 {
if strings.HasSuffix(written, ".php") {
return from.NearOrAnywhere(imports.WithoutExtension(written))
}
// The first name of a namespace maps to a folder of any name.
if _, rest, ok := strings.Cut(imports.Slashed(written), "/"); ok {
return from.Ending(rest)
}
return imports.Dotted(from, written)
}
