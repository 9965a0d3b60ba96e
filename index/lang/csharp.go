package lang

import (
	_ "embed"

	grammar "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

//go:embed csharp.scm
var csharpQuery string

var csharp = &Language{
	Name:       "csharp",
	Aliases:    []string{"c#", "cs"},
	Extensions: []string{".cs", ".csx"},
	Markers:    []string{"*.sln", "*.slnx", "*.csproj"},
	BuildFiles: []string{".csproj", ".sln", ".slnx", ".props", ".targets"},
	LockFiles:  []string{"packages.lock.json"},
	Generated:  []string{".designer.cs", ".g.cs", ".g.i.cs"},
	Grammar:    &syntax.Grammar{Language: grammar.Language, Queries: []string{csharpQuery}, Finish: finishCSharp},
	Tests:      TestMarks{Attributes: []string{"[Fact", "[Theory", "[Test", "[TestCase", "[TestCaseSource", "[TestMethod", "[DataTestMethod"}},
	Receivers:  []string{"this"},
}

var usingDirective = text.Pattern(`^(global\s+)?using\s+(?:static\s+|unsafe\s+|\w+\s*=\s*)*(?:global::)?([\w.]+)`)

// globalUsing starts an import that holds for every file of the project.
const globalUsing = "global "

// finishCSharp writes a using directive as the namespace or type that it names.
func finishCSharp(b *syntax.Builder) {
	var names []string
	for _, directive := range b.Imports {
		switch match := usingDirective().FindStringSubmatch(directive); {
		case match == nil:
		case match[1] != "":
			names = append(names, globalUsing+match[2])
		default:
			names = append(names, match[2])
		}
	}
	b.Imports = names
}
