package lang

import (
	_ "embed"

	grammar "github.com/tree-sitter/tree-sitter-cpp/bindings/go"

	"ctxpan/index/syntax"
)

//go:embed cpp.scm
var cppQuery string

// A .h file is parsed as C++, whose grammar also reads C.
var cpp = &Language{
	Name:          "cpp",
	Aliases:       []string{"c++"},
	Family:        "c",
	Includes:      "c",
	Extensions:    []string{".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".cu"},
	Markers:       []string{"CMakeLists.txt"},
	SharedMarkers: []string{"meson.build", "configure.ac"},
	BuildFiles:    []string{"cmakelists.txt", ".cmake", ".vcxproj", ".vcproj"},
	Grammar: &syntax.Grammar{
		Language: grammar.Language, Queries: []string{cQuery, cppQuery}, References: references("c"),
		Prepare: blankMacros, Declarator: readDeclarator, Finish: readTestMacros,
	},
	Imports:         includes,
	StandardLibrary: "std",
}
