package lang

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-c/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
	"ctxpan/index/tree"
)

//go:embed c.scm
var cQuery string

var c = &Language{
	Name:          "c",
	Extensions:    []string{".c"},
	Headers:       []string{".h"},
	Markers:       []string{"meson.build", "configure.ac"},
	SharedMarkers: []string{"CMakeLists.txt"},
	BuildFiles:    []string{"meson.build", "configure", "configure.ac", ".am", ".m4"},
	Grammar:       &syntax.Grammar{Language: grammar.Language, Queries: []string{cQuery}, References: references("c"), Prepare: blankMacros, Declarator: readDeclarator, Finish: readTestMacros},
	Imports:       includes,
}

var includes = &imports.Rules{Unit: imports.WholePath, Resolve: resolveInclude}

var standardHeaders = text.Set(`assert.h ctype.h dirent.h errno.h error.h fcntl.h float.h glob.h io.h limits.h locale.h malloc.h math.h memory.h poll.h
process.h pthread.h regex.h sched.h semaphore.h signal.h stdint.h stdio.h stdlib.h string.h strings.h syslog.h time.h unistd.h windows.h`)

// resolveInclude cannot know the compiler's search path. A bare name in angle brackets is a system's header,
// unless it is in a folder of the sort that projects put on that path.
func resolveInclude(from imports.Importer, written string) []int32 {
	name := strings.Trim(written, "<>")
	switch {
	case name == written:
		return from.NearOrAnywhere(name)
	case strings.Contains(name, "/"):
		return from.Ending(name)
	case standardHeaders[name]:
		return nil
	}
	return from.EndingBelow(name, func(dir string) bool {
		return strings.HasPrefix(from.Path, dir) || slices.Contains([]string{"include", "inc", "public", "src", "lib"}, path.Base(dir))
	})
}

// readDeclarator goes down through pointers, arrays, parameters, templates and qualifiers to the name.
func readDeclarator(t *tree.Tree, node tree.ID) syntax.Declared {
	var declared syntax.Declared
	for node != tree.None {
		inner := t.Child(node, "declarator")
		switch t.Kind(node) {
		case "identifier", "field_identifier", "type_identifier", "primitive_type", "destructor_name", "operator_name":
			declared.Name = syntax.SpanOf(t, node)
			return declared
		case "operator_cast":
			if inner != tree.None {
				declared.Name, declared.IsFunction = syntax.Span{Start: int(t.Nodes[node].Start), End: int(t.Nodes[inner].Start)}, true
			}
			return declared
		case "function_declarator":
			declared.IsFunction = true
		case "pointer_declarator":
			declared.IsFunction = false // inside the parameters, as in (*callback)(int), it makes a variable
		case "qualified_identifier":
			if scope := t.Child(node, "scope"); scope != tree.None {
				declared.Owner = syntax.SpanOf(t, scope)
				if name := t.Child(scope, "name"); name != tree.None {
					declared.Owner = syntax.SpanOf(t, name)
				}
			}
			inner = t.Child(node, "name")
		case "template_function", "template_type", "template_method":
			inner = t.Child(node, "name")
		case "reference_declarator", "attributed_declarator":
			inner = t.FirstNamedChild(node)
		case "parenthesized_declarator":
			inner = t.LastNamedChild(node)
		}
		node = inner
	}
	return syntax.Declared{}
}
