package lang

import (
	_ "embed"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-scala/bindings/go"

	"ctxpan/index/syntax"
)

//go:embed scala.scm
var scalaQuery string

var scala = &Language{
	Name:          "scala",
	Family:        "java",
	Extensions:    []string{".scala", ".sc", ".sbt"},
	Markers:       []string{"build.sbt"},
	SharedMarkers: []string{"pom.xml"},
	BuildFiles:    []string{".sbt"},
	SourceRoot:    "main/scala/",
	Grammar:       &syntax.Grammar{Language: grammar.Language, Queries: []string{scalaQuery}, References: references("scala"), Finish: finishScala},
	Tests:         junit,
	Imports:       jvmImports,
}

// finishScala writes wildcards as Java does. A package clause goes on from the one before it, and the file sees them all.
func finishScala(b *syntax.Builder) {
	expandImports(b)
	for i, name := range b.Imports {
		if parent, isWildcard := strings.CutSuffix(name, "._"); isWildcard {
			b.Imports[i] = parent + ".*"
		}
	}
	full := ""
	for _, clause := range b.Packages {
		if full != "" {
			b.Imports = append(b.Imports, full+".*")
			full += "."
		}
		full += clause
	}
	b.Packages = strings.Fields(full)
}
