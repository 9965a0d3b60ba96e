package lang

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-elixir/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed elixir.scm
var elixirQuery string

var elixir = &Language{
	Name:         "elixir",
	Aliases:      []string{"ex", "exs"},
	Extensions:   []string{".ex", ".exs"},
	Interpreters: []string{"elixir"},
	Markers:      []string{"mix.exs"},
	BuildFiles:   []string{"mix.exs"},
	TestStems:    []string{"test_helper"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{elixirQuery}, References: references("elixir"), Finish: finishElixir},
	Imports:      &imports.Rules{Resolve: resolveElixir, Sees: ownPackages},
}

// finishElixir makes one definition of the clauses of a function, which follow each other.
// A @doc between two of them starts another function, of another arity.
func finishElixir(b *syntax.Builder) {
	expandImports(b)
	slices.SortFunc(b.Found, func(x, y syntax.Found) int { return cmp.Or(x.Start-y.Start, x.NameAt-y.NameAt) })
	var joined []syntax.Found
	for _, def := range b.Found {
		if last := len(joined) - 1; last >= 0 && isNextClause(b, joined[last], def) {
			joined[last].End = def.End
		} else {
			joined = append(joined, def)
		}
	}
	b.Found = joined
}

func isNextClause(b *syntax.Builder, first, next syntax.Found) bool {
	if first.Role != syntax.Function || next.Role != syntax.Function || first.Name != next.Name || next.Start < first.End {
		return false
	}
	between := b.Text[first.End:next.Start]
	return !strings.Contains(between, "@doc") && !strings.Contains(between, "@spec") &&
		syntax.Indentation(b.Line(b.LineOf(first.Start))) == syntax.Indentation(b.Line(b.LineOf(next.Start)))
}

// resolveElixir looks a module up by its full name, by which every file can reach it.
func resolveElixir(from imports.Importer, written string) []int32 { return from.Defining("", written) }
