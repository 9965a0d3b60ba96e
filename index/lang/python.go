package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed python.scm
var pythonQuery string

var python = &Language{
	Name:         "python",
	Aliases:      []string{"py", "python3", "pycon"},
	Extensions:   []string{".py", ".pyi", ".pyw", ".ipynb"},
	Interpreters: []string{"python"},
	Headers:      []string{".pyi"},
	FolderStem:   "__init__",
	Markers:      []string{"requirements.txt", "pyproject.toml", "setup.py", "Pipfile"},
	BuildFiles:   []string{"setup.py", "noxfile.py", "manifest.in"},
	Generated:    []string{"_pb2.py"},
	TestStems:    []string{"conftest"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{pythonQuery}, References: references("python")},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.FileOrFolder("__init__"), Resolve: resolvePython},
	Constructors: []string{"__init__", "__new__"},
	Receivers:    []string{"self", "cls"},
}

func resolvePython(from imports.Importer, written string) []int32 {
	name := strings.TrimLeft(written, ".")
	if dots := len(written) - len(name); dots > 0 {
		return from.LongestBelow(path.Join(from.Dir(), strings.Repeat("../", dots-1)), imports.Slashed(name))
	}
	// "import json" cannot mean a json.py that is inside a package.
	isRoot := func(dir string) bool { return dir == "" || !from.Has(dir+"__init__.py") }
	return imports.Longest(imports.Slashed(written), func(name string) []int32 { return from.EndingBelow(name, isRoot) })
}
