// Package lang holds all that is known of each language.
//
// A language is one Go file, which describes it in a Language value, and its query file if it has a grammar.
// To add one, write those and list it in All. The machinery is in index/syntax and index/imports,
// which know no language.
package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

// All lists the languages. Where the markers of several are in one project, the earliest wins a tie.
var All = []*Language{
	python, typescript, tsx, javascript, golang, rust, java, kotlin, ruby, php, cpp, c,
	csharp, swift, scala, dart, elixir, zig, lua, shell, vue, svelte, astro, terraform,
	sql, protobuf, graphql, prisma, jsonData, yaml, tomlData, markdown, prose, plain, generic,
}

// Language describes a language or a file format. Only Name is required.
type Language struct {
	Name      string
	Aliases   []string // other names, such as the tags of code fences
	DialectOf string   // the language that its files count as in a project's statistics
	Family    string   // shared by languages whose code can refer to each other; empty for Name
	Includes  string   // a language whose code is also valid in this one
	Category  Category

	Extensions   []string
	Interpreters []string // the starts of the program names that a "#!" line may give
	Headers      []string // the endings of files that declare what others define
	FolderStem   string   // the name, less extension, of a file that stands for its folder

	Markers       []string // globs of files that, at a project's root, show that it is in this language
	SharedMarkers []string // another language's markers, which may stand for this one too
	BuildFiles    []string // in lower case; a name that starts with a dot is an extension
	LockFiles     []string
	Generated     []string // the endings of files that a tool writes
	TestStems     []string // the names, less extensions, of test files that follow no common convention
	SourceRoot    string   // the folder below which folders name packages, and say nothing of a file's purpose

	// A file is outlined by the first of these that the language has. With none, its definitions are guessed.
	Grammar *syntax.Grammar
	Tokens  *TokenOutliner
	Scan    func(content string) syntax.Outline

	Tests     TestMarks
	Imports   *imports.Rules
	Manifests []ManifestReader

	Constructors    []string               // besides the name of the type itself
	StandardLibrary string                 // a qualifier that is never the project's own
	IsExported      func(name string) bool // nil if a name's spelling does not tell
}

// Category says what files in a language are for.
type Category uint8

// The categories.
const (
	Code     Category = iota
	Document          // text for people, divided by headings
	Data              // settings, schemas, data, and whatever is not recognised
)

var byName = sync.OnceValue(func() map[string]*Language {
	return indexBy(func(l *Language) []string { return append([]string{l.Name}, l.Aliases...) })
})

var byExtension = sync.OnceValue(func() map[string]*Language {
	return indexBy(func(l *Language) []string { return l.Extensions })
})

func indexBy(keys func(*Language) []string) map[string]*Language {
	languages := map[string]*Language{}
	for _, language := range All {
		for _, key := range keys(language) {
			languages[key] = language
		}
	}
	return languages
}

// Named returns the language of that name or alias, or the generic one.
func Named(name string) *Language { return cmp.Or(byName()[name], generic) }

// Of tells a file's language from its extension or, if it has none, from its "#!" line.
func Of(name, content string) *Language {
	if extension := strings.ToLower(path.Ext(name)); extension != "" {
		return cmp.Or(byExtension()[extension], generic)
	}
	if firstLine, _, _ := strings.Cut(content, "\n"); strings.HasPrefix(firstLine, "#!") {
		for word := range strings.FieldsSeq(firstLine) {
			if at := slices.IndexFunc(All, func(l *Language) bool { return l.isRunBy(path.Base(word)) }); at >= 0 {
				return All[at]
			}
		}
	}
	return generic
}

func (l *Language) isRunBy(program string) bool {
	return slices.ContainsFunc(l.Interpreters, func(start string) bool { return strings.HasPrefix(program, start) })
}

// Canonical turns a name as people write it, such as "golang" or "TSX", into the one that a project's language has.
// An unknown name is only put in lower case.
func Canonical(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if language, known := byName()[name]; known {
		return language.Main()
	}
	return name
}

// Main names the language that l's files count as in a project's statistics.
func (l *Language) Main() string { return cmp.Or(l.DialectOf, l.Name) }

// SameFamily reports whether code in one language can refer to code in the other.
func SameFamily(a, b string) bool { return a == b || Named(a).family() == Named(b).family() }

func (l *Language) family() string { return cmp.Or(l.Family, l.Name) }

// Fence returns the tag of a Markdown code fence around l, or nothing.
func (l *Language) Fence() string {
	if l == prose || l == plain || l == generic {
		return ""
	}
	return l.Name
}
