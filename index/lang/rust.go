package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed rust.scm
var rustQuery string

var rust = &Language{
	Name:            "rust",
	Aliases:         []string{"rs"},
	Extensions:      []string{".rs"},
	FolderStem:      "mod",
	Markers:         []string{"Cargo.toml"},
	Grammar:         &syntax.Grammar{Language: grammar.Language, Queries: []string{rustQuery}, Finish: finishRust},
	Tests:           TestMarks{Attributes: []string{"#[test", "#[tokio::test", "#[async_std::test", "#[actix_web::test", "#[sqlx::test", "#[rstest", "#[test_case", "#[bench"}},
	Imports:         &imports.Rules{Unit: rustModule, Resolve: resolveRust},
	Constructors:    []string{"new"},
	Receivers:       []string{"self", "Self"},
	StandardLibrary: "std",
}

var rustModule = imports.FileOrFolder("mod", "lib", "main")

func resolveRust(from imports.Importer, written string) []int32 {
	if found := resolveRustPath(from, imports.Slashed(written)); found != nil {
		return found
	}
	return imports.Dotted(from, written)
}

func resolveRustPath(from imports.Importer, name string) []int32 {
	base := rustModule(from.Path)
	if rest, ok := strings.CutPrefix(name, "crate/"); ok {
		if at := strings.LastIndex("/"+from.Path, "/src/"); at >= 0 {
			return from.LongestBelow(from.Path[:at+len("src")], rest)
		}
	}
	name = strings.TrimPrefix(name, "self/")
	if strings.HasPrefix(name+"/", "super/") {
		for strings.HasPrefix(name+"/", "super/") {
			base, name = path.Dir(base), strings.TrimPrefix(name[len("super"):], "/")
		}
		return from.LongestBelow(base, name)
	}
	first, rest, _ := strings.Cut(name, "/")
	if from.Exactly(path.Join(base, first)) != nil {
		return from.LongestBelow(base, name)
	}
	if crate := from.Ending(strings.ReplaceAll(first, "_", "-") + "/src"); crate != nil {
		return from.LongestBelow(path.Dir(from.Files[crate[0]].Path), rest)
	}
	return nil
}

// finishRust writes "a::{self}" and "a::*" as the module a.
func finishRust(b *syntax.Builder) {
	expandImports(b)
	for i, name := range b.Imports {
		b.Imports[i] = strings.TrimSuffix(strings.TrimSuffix(name, "::self"), "::*")
	}
}
