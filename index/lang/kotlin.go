package lang

import (
	_ "embed"


	grammar "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"

	"ctxpan/index/syntax"
)

//go:embed kotlin.scm
var kotlinQuery string

var kotlin = &Language{
Name: "kotlin",
Aliases: []string{"kt"},
Family: "java",
Extensions: []string{".kt", ".kts"},
Markers: []string{"build.gradle.kts"},
SharedMarkers: []string{"pom.xml", "build.gradle"},
BuildFiles: []string{"build.gradle.kts", "settings.gradle.kts"},
SourceRoot: "main/kotlin/",
Grammar: &syntax.Grammar{Language: grammar.Language, Queries: []string{kotlinQuery}},
Imports: jvmImports,
Receivers: []string{"this"},
FolderIsPackage: true,
}
