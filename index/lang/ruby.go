package lang

import (
	_ "embed"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed ruby.scm
var rubyQuery string

var ruby = &Language{
	Name:         "ruby",
	Aliases:      []string{"rb"},
	Extensions:   []string{".rb", ".rake", ".ru"},
	Interpreters: []string{"ruby"},
	Markers:      []string{"Gemfile", "*.gemspec"},
	BuildFiles:   []string{"rakefile", "gemfile", ".gemspec"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{rubyQuery}, Finish: finishRuby},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.WithoutExtension, Resolve: resolveRuby},
	Constructors: []string{"initialize"},
	Receivers:    []string{"self"},
}

func resolveRuby(from imports.Importer, written string) []int32 {
	return from.NearOrAnywhere(strings.TrimSuffix(written, ".rb"))
}

// finishRuby takes the colon off the names that are given as symbols.
func finishRuby(b *syntax.Builder) {
	for i := range b.Found {
		b.Found[i].Name = strings.TrimPrefix(b.Found[i].Name, ":")
	}
}
