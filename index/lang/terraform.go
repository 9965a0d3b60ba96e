package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter-grammars/tree-sitter-hcl/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed terraform.scm
var terraformQuery string

var terraform = &Language{
	Name:       "terraform",
	Aliases:    []string{"hcl", "tf"},
	Extensions: []string{".tf", ".tfvars", ".hcl"},
	LockFiles:  []string{".terraform.lock.hcl"},
	Grammar:    &syntax.Grammar{Language: grammar.Language, Queries: []string{terraformQuery}},
	Imports:    &imports.Rules{Unit: path.Dir, Resolve: resolveTerraform},
}

// resolveTerraform follows a module whose source is a local folder.
func resolveTerraform(from imports.Importer, written string) []int32 {
	if !strings.HasPrefix(written, ".") {
		return nil
	}
	return from.Exactly(path.Join(from.Dir(), written))
}
