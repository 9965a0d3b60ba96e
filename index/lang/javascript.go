package lang

import (
	_ "embed"

	grammar "github.com/tree-sitter/tree-sitter-javascript/bindings/go"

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
	Manifests: []ManifestReader{
		{"package.json", readPackageJSON}, {"pnpm-workspace.yaml", readPnpmWorkspace}, {"lerna.json", readLerna}, {".json", readTSConfig},
	},
	Constructors: []string{"constructor"},
}
