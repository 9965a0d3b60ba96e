package lang

import (
	"bytes"
	_ "embed"
	"path"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"ctxpan/index/imports"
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
	Grammar:    &syntax.Grammar{Language: grammar.Language, Queries: []string{csharpQuery}, References: references("csharp"), Prepare: easeCSharp, Finish: finishCSharp},
	Tests:      TestMarks{Attributes: []string{"[Fact", "[Theory", "[Test", "[TestCase", "[TestCaseSource", "[TestMethod", "[DataTestMethod"}},
	Imports:    &imports.Rules{Resolve: resolveUsing, Sees: visibleNamespaces},
	Manifests:  []ManifestReader{{".csproj", readProjectFile}},
}

// The grammar fails at two collection expressions, [] and one such as [type], which it takes for an attribute's target.
var hardCollection = text.Pattern(`^\[(?:type|field|property|method|param|module|assembly)?\]`)

// easeCSharp overwrites those with a discard.
func easeCSharp(source []byte) {
	for at, c := range source {
		if c != '[' {
			continue
		}
		before := bytes.TrimRight(source[:at], " \t\n")
		isSpaced := len(before) < at && (bytes.ContainsAny(before[max(len(before)-1, 0):], "=?:>,{") || bytes.HasSuffix(before, []byte("return")))
		if !isSpaced && !bytes.HasSuffix(before, []byte("(")) {
			continue
		}
		if collection := hardCollection().Find(source[at:]); collection != nil {
			blank(collection)
			collection[0] = '_'
		}
	}
}

var usingDirective = text.Pattern(`^(global\s+)?using\s+(?:static\s+|unsafe\s+|\w+\s*=\s*)*(?:global::)?([\w.]+)`)

// globalUsing starts an import that holds for every file of the project.
const globalUsing = "global "

// finishCSharp writes a using directive as the namespace or type that it names. An attribute also goes by its name less "Attribute".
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
	for _, def := range b.Found {
		if short, isAttribute := strings.CutSuffix(def.Name, "Attribute"); isAttribute && def.Role == syntax.Type {
			b.Exports = append(b.Exports, short)
		}
	}
}

// resolveUsing takes a name for a namespace's or else, as in "using static", for a type's.
func resolveUsing(from imports.Importer, written string) []int32 {
	name := strings.TrimPrefix(written, globalUsing)
	if used := from.UsedIn(name); used != nil {
		return used
	}
	dot := strings.LastIndex(name, ".")
	return from.Defining(name[:max(dot, 0)], name[dot+1:])
}

// visibleNamespaces are the file's own, those around them, and those that its project uses globally.
func visibleNamespaces(from imports.Importer) []string {
	var visible []string
	for _, name := range from.Packages {
		for name != "" {
			visible = append(visible, name)
			name = name[:max(strings.LastIndex(name, "."), 0)]
		}
	}
	project := from.Nearest(".csproj")
	global := from.Remember(globalUsing+project.Dir, func() []string { return globalUsings(from, project) })
	return slices.Concat(visible, []string{""}, global)
}

func globalUsings(from imports.Importer, project imports.Config) []string {
	names := slices.Clone(project.Dependencies)
	for _, file := range from.Files {
		if path.Clean(project.Dir) != "." && !strings.HasPrefix(file.Path, project.Dir+"/") {
			continue
		}
		for _, written := range file.Imports {
			if name, isGlobal := strings.CutPrefix(written, globalUsing); isGlobal {
				names = append(names, name)
			}
		}
	}
	return names
}

var usingElement = text.Pattern(`<Using\s+Include="([\w.]+)"`)

// readProjectFile gives the namespaces that a .csproj makes global as its Dependencies.
func readProjectFile(content string) *imports.Manifest {
	var project imports.Manifest
	for _, match := range usingElement().FindAllStringSubmatch(content, -1) {
		project.Dependencies = append(project.Dependencies, match[1])
	}
	return &project
}
