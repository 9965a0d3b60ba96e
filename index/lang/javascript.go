package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-javascript/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed ecmascript.scm
var ecmascriptQuery string

//go:embed javascript.scm
var javascriptQuery string

//go:embed jsx.scm
var jsxQuery string

var javascript = &Language{
	Name:          "javascript",
	Aliases:       []string{"js", "jsx"},
	Extensions:    []string{".js", ".jsx", ".mjs", ".cjs"},
	Interpreters:  []string{"node"},
	FolderStem:    "index",
	SharedMarkers: []string{"package.json"},
	BuildFiles:    []string{"package.json"},
	LockFiles:     []string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml"},
	Grammar:       &syntax.Grammar{Language: grammar.Language, Queries: []string{ecmascriptQuery, javascriptQuery, jsxQuery}, References: references("ecmascript"), Finish: dropImportNames},
	Imports:       scriptImports,
	Constructors:  []string{"constructor"},
	Receivers:     []string{"this"},
}

var scriptImports = &imports.Rules{Unit: imports.FileOrFolder("index"), Resolve: resolveScript}

func resolveScript(from imports.Importer, written string) []int32 {
	switch path.Ext(written) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx":
		written = imports.WithoutExtension(written)
	}
	written = strings.TrimSuffix(written, "/index")
	if strings.HasPrefix(written, ".") {
		return from.Exactly(path.Join(from.Dir(), written))
	}
	if !strings.Contains(written, "/") {
		return nil // a package
	}
	return from.Ending(strings.TrimLeft(written, "@~#/"))
}
