package lang

import (
	_ "embed"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-java/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed java.scm
var javaQuery string

var java = &Language{
	Name:          "java",
	Extensions:    []string{".java"},
	Markers:       []string{"pom.xml", "build.gradle"},
	SharedMarkers: []string{"build.gradle.kts"},
	BuildFiles:    []string{"pom.xml", "gradlew", "mvnw", ".gradle"},
	SourceRoot:    "main/java/",
	Grammar:       &syntax.Grammar{Language: grammar.Language, Queries: []string{javaQuery}, References: references("java")},
	Tests:         junit,
	Imports:       jvmImports,
}

// Java, Kotlin and Scala go by the package that a file declares, whatever its folder.
var jvmImports = &imports.Rules{Resolve: resolveJVM, Sees: ownPackages}

func resolveJVM(from imports.Importer, written string) []int32 {
	name, isWildcard := strings.CutSuffix(written, ".*")
	if isWildcard {
		return append(from.UsedIn(name), from.Qualified(name, ".")...) // of a package, or of a type's members
	}
	return from.Qualified(name, ".")
}

var junit = TestMarks{Prefixes: []string{"test"}, Attributes: []string{"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory"}}
