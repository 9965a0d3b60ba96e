package lang

import (
	_ "embed"

	grammar "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed java.scm
var javaQuery string

var java = &Language{
	Name:            "java",
	Extensions:      []string{".java"},
	Markers:         []string{"pom.xml", "build.gradle"},
	SharedMarkers:   []string{"build.gradle.kts"},
	BuildFiles:      []string{"pom.xml", "gradlew", "mvnw", ".gradle"},
	SourceRoot:      "main/java/",
	Grammar:         &syntax.Grammar{Language: grammar.Language, Queries: []string{javaQuery}, References: references("java")},
	Tests:           junit,
	Imports:         jvmImports,
	Receivers:       []string{"this"},
	FolderIsPackage: true,
}

var jvmImports = &imports.Rules{Unit: imports.WithoutExtension, Resolve: imports.Dotted}

var junit = TestMarks{Prefixes: []string{"test"}, Attributes: []string{"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory"}}
