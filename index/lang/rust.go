package lang

import (
	"cmp"
	_ "embed"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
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
	Grammar:         &syntax.Grammar{Language: grammar.Language, Queries: []string{rustQuery}, References: references("rust"), Finish: finishRust},
	Tests:           TestMarks{Attributes: []string{"#[test", "#[tokio::test", "#[async_std::test", "#[actix_web::test", "#[sqlx::test", "#[rstest", "#[test_case", "#[bench"}},
	Imports:         &imports.Rules{Unit: rustModule, Resolve: resolveRust},
	Manifests:       []ManifestReader{{"Cargo.toml", readCargo}},
	Constructors:    []string{"new"},
	StandardLibrary: "std",
}

var rustModule = imports.FileOrFolder("mod", "lib", "main")

// resolveRust finds the file of the innermost module that a path goes through.
func resolveRust(from imports.Importer, written string) []int32 {
	name := imports.Slashed(strings.TrimPrefix(written, "::"))
	first, rest, _ := strings.Cut(name, "/")
	module := rustModule(from.Path)
	if isCrateRoot(from) {
		module = from.Dir()
	}
	switch first {
	case "crate":
		return rustFile(from, crateRoot(from), rest)
	case "self":
		return rustFile(from, module, rest)
	case "super":
		for first == "super" {
			module, name = path.Dir(module), rest
			first, rest, _ = strings.Cut(name, "/")
		}
		return rustFile(from, module, name)
	}
	if from.Exactly(path.Join(module, first)) != nil {
		return rustFile(from, module, name)
	}
	if renamed := from.Nearest("Cargo.toml").Expand(first); renamed != nil {
		first = renamed[0]
	}
	if crate := from.Module("Cargo.toml", first); crate.Exists() {
		library := path.Join(crate.Dir, crate.Base)
		if found := rustFile(from, path.Dir(library), rest); found != nil {
			return found
		}
		return from.First(library)
	}
	return nil
}

// isCrateRoot reports whether Cargo builds a file as a crate of its own, whose modules are beside it.
func isCrateRoot(from imports.Importer) bool {
	folder := path.Base(from.Dir())
	isTarget := slices.Contains([]string{"tests", "examples", "benches"}, folder) && from.Has(path.Join(from.Dir(), "../Cargo.toml"))
	return isTarget || folder == "bin" || from.Has(path.Join(from.Dir(), "Cargo.toml"))
}

// crateRoot returns the folder of the importer's lib.rs or main.rs, or of the tests or examples that it is among.
func crateRoot(from imports.Importer) string {
	for dir := range imports.Folders(from.Dir()) {
		isRoot := from.First(path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")) != nil
		if isRoot || from.Has(path.Join(path.Dir(dir), "Cargo.toml")) {
			return dir
		}
	}
	return from.Dir()
}

// rustFile is LongestBelow, but of a folder's lib.rs and main.rs it takes the library, which sorts first.
func rustFile(from imports.Importer, module, name string) []int32 {
	found := from.LongestBelow(module, path.Clean(name))
	return found[:min(len(found), 1)]
}

// readCargo gives the crate's name as code spells it, its library's file as Base, and an alias for each renamed dependency.
func readCargo(content string) *imports.Manifest {
	var cargo struct {
		Package      struct{ Name string }
		Lib          struct{ Name, Path string }
		Dependencies map[string]any // a version, or a table
	}
	if err := toml.Unmarshal([]byte(content), &cargo); err != nil {
		return nil
	}
	inCode := strings.NewReplacer("-", "_").Replace
	manifest := imports.Manifest{Name: inCode(cmp.Or(cargo.Lib.Name, cargo.Package.Name)), Base: cmp.Or(cargo.Lib.Path, "src/lib.rs")}
	for _, name := range slices.Sorted(maps.Keys(cargo.Dependencies)) {
		table, _ := cargo.Dependencies[name].(map[string]any)
		if crate, isRenamed := table["package"].(string); isRenamed {
			manifest.Aliases = append(manifest.Aliases, imports.Alias{Pattern: inCode(name), Targets: []string{inCode(crate)}})
		}
	}
	return &manifest
}

// finishRust writes "a::{self}" and "a::*" as the module a.
func finishRust(b *syntax.Builder) {
	expandImports(b)
	for i, name := range b.Imports {
		b.Imports[i] = strings.TrimSuffix(strings.TrimSuffix(name, "::self"), "::*")
	}
}
