package lang

import (
	_ "embed"
	"path"
	"slices"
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
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{rubyQuery}, References: references("ruby"), Finish: finishRuby},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.WithoutExtension, Resolve: resolveRuby},
	Constructors: []string{"initialize"},
}

// resolveRuby looks on the usual load path, and so does not take require "json" for lib/shop/json.rb.
func resolveRuby(from imports.Importer, written string) []int32 {
	name := strings.TrimSuffix(written, ".rb")
	if strings.HasPrefix(name, ".") {
		return from.Exactly(path.Join(from.Dir(), name))
	}
	return from.EndingBelow(name, func(dir string) bool {
		isRails := path.Base(path.Dir(path.Clean(dir))) == "app"
		return dir == "" || isRails || slices.Contains([]string{"lib", "test", "spec"}, path.Base(dir))
	})
}

// finishRuby takes the colon off the names that are given as symbols, and writes require_relative "a" as ./a.
func finishRuby(b *syntax.Builder) {
	for i := range b.Found {
		b.Found[i].Name = strings.TrimPrefix(b.Found[i].Name, ":")
	}
	for i, call := range b.Imports {
		b.Imports[i] = syntax.Unquote(call[max(strings.IndexAny(call, `"'`), 0):])
		if strings.HasPrefix(call, "require_relative") && !strings.HasPrefix(b.Imports[i], ".") {
			b.Imports[i] = "./" + b.Imports[i]
		}
	}
}
