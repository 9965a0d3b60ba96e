package lang

import (
	_ "embed"

	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"ctxpan/index/syntax"
)

//go:embed typescript.scm
var typescriptQuery string

var typescript = &Language{
	Name:       "typescript",
	Aliases:    []string{"ts"},
	Family:     "javascript",
	Includes:   "javascript",
	Extensions: []string{".ts", ".mts", ".cts"},
	Headers:    []string{".d.ts"},
	Markers:    []string{"package.json", "tsconfig.json"},
	Grammar:    &syntax.Grammar{Language: grammar.LanguageTypescript, Queries: []string{ecmascriptQuery, typescriptQuery}, References: references("ecmascript"), Finish: dropImportNames},
	Imports:    scriptImports,
}

var tsx = &Language{
	Name:       "tsx",
	DialectOf:  "typescript",
	Family:     "javascript",
	Extensions: []string{".tsx"},
	Grammar:    &syntax.Grammar{Language: grammar.LanguageTSX, Queries: []string{ecmascriptQuery, typescriptQuery, jsxQuery}, References: references("ecmascript"), Finish: dropImportNames},
	Imports:    scriptImports,
}
