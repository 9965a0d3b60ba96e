package lang

import (
	"bytes"
	_ "embed"

	grammar "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

//go:embed kotlin.scm
var kotlinQuery string

var kotlin = &Language{
	Name:          "kotlin",
	Aliases:       []string{"kt"},
	Family:        "java",
	Extensions:    []string{".kt", ".kts"},
	Markers:       []string{"build.gradle.kts"},
	SharedMarkers: []string{"pom.xml", "build.gradle"},
	BuildFiles:    []string{"build.gradle.kts", "settings.gradle.kts"},
	SourceRoot:    "main/kotlin/",
	Grammar:       &syntax.Grammar{Language: grammar.Language, Queries: []string{kotlinQuery}, References: references("kotlin"), Prepare: easeKotlin, Finish: expandImports},
	Tests:         junit,
	Imports:       jvmImports,
}

// The grammar loses a whole class at two things that are valid Kotlin.
var (
	// A primary constructor that starts a line with a modifier. The modifiers are blanked.
	constructorModifiers = text.Pattern(`^[ \t]*((?:(?:public|private|protected|internal|actual) )+)constructor\b`)
	// A body on one line, whose last member has no semicolon. The space before the brace becomes one.
	oneLineBody = text.Pattern(`(?:class|object|interface) [^\n{]*\{[^\n]*[^\s{;]( )\}`)
)

func easeKotlin(source []byte) {
	for line := range bytes.Lines(source) {
		if bytes.Contains(line, []byte(" constructor")) {
			if match := constructorModifiers().FindSubmatch(line); match != nil {
				blank(match[1])
			}
		}
		if bytes.Contains(line, []byte("{ ")) {
			if match := oneLineBody().FindSubmatch(line); match != nil {
				match[1][0] = ';'
			}
		}
	}
}
