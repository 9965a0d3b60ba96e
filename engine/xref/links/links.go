// Package links joins code that shares only a string: a URL and its route, a query and its table, a call and its RPC,
// a key and where it is set.
//
// Nothing is stored. The text index says which files may be on the other side, and those are read by the conventions
// that frameworks have in common. What is read is cached, so a Linker should be kept for as long as its resolver.
package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Noun says what sort of thing a string stands for.
type Noun string

// The things that are linked.
const (
	Route    Noun = "route"
	Handler  Noun = "handler" // the code that serves a route, an RPC or a GraphQL field
	RPC      Noun = "rpc"     // also a GraphQL field
	Table    Noun = "table"
	Column   Noun = "column"
	Model    Noun = "model" // the type that stands for a table
	Key      Noun = "key"   // of settings or messages
	Variable Noun = "variable"
)

// Target is a definition on the other side of a link. Where the outline has none, as for a route in a list of routes,
// it is just those lines, named after the string.
type Target struct {
	xref.Site
	Is Noun
}

// Link is a string in the code, and what it stands for.
type Link struct {
	Text    string // as written: it has not been through the guard
	Line    int
	Is      Noun      // Route, RPC, Table, Key or Variable
	Kind    xref.Kind // Certain or Possible
	Targets []Target  // never empty; handlers come first
}

// Linker finds the links of one snapshot. It serves one goroutine.
type Linker struct {
	*xref.Resolver
	sources  map[index.ID]*source
	postings map[string][]index.ID
	targets  map[wanted][]Target
	entries  map[index.ID]entries
	schemas  map[index.ID][]schemaItem
	routes   *routeTable
	rpcs     map[string][]xref.Site
}

type wanted struct {
	is   Noun
	name string
}

// New returns a linker. It reads nothing until it is asked.
func New(resolver *xref.Resolver) *Linker {
	return &Linker{
		Resolver: resolver, sources: map[index.ID]*source{}, postings: map[string][]index.ID{}, targets: map[wanted][]Target{},
		entries: map[index.ID]entries{}, schemas: map[index.ID][]schemaItem{},
	}
}

// From returns the links that start in some lines of a file, in order. A string that comes again is given only once.
// With nouns, only those sorts of link are looked for.
func (l *Linker) From(file index.ID, lines text.Range, nouns ...Noun) []Link {
	s := l.source(file)
	lines = text.Range{Start: max(lines.Start, 1), End: min(lines.End, s.Count())}
	if lines.End < lines.Start {
		return nil
	}
	finders := []struct {
		is   Noun
		find func(*source, text.Range) []Link
	}{{Route, l.urlLinks}, {RPC, l.rpcLinks}, {RPC, l.graphQLLinks}, {Table, l.tableLinks}, {Key, l.keyLinks}, {Variable, l.variableLinks}}
	var found []Link
	for _, finder := range finders {
		if nouns == nil || slices.Contains(nouns, finder.is) {
			found = append(found, finder.find(s, lines)...)
		}
	}
	slices.SortStableFunc(found, func(a, b Link) int { return a.Line - b.Line })
	var links []Link
	for _, link := range found {
		isSame := func(earlier Link) bool {
			return earlier.Text == link.Text && slices.Equal(earlier.Targets, link.Targets)
		}
		if len(link.Targets) > 0 && !slices.ContainsFunc(links, isSame) {
			links = append(links, link)
		}
	}
	return links
}

// cached returns what find returned when it was first asked for a name.
func (l *Linker) cached(is Noun, name string, find func() []Target) []Target {
	targets, known := l.targets[wanted{is, name}]
	if !known {
		targets = find()
		l.targets[wanted{is, name}] = targets
	}
	return targets
}

func linesTarget(is Noun, name string, file index.ID, lines text.Range) Target {
	first := text.Range{Start: lines.Start, End: lines.Start}
	return Target{xref.Site{File: file, Definition: syntax.Definition{Name: name, Role: syntax.Key, Lines: lines, Signature: first}}, is}
}

func lineTarget(is Noun, name string, file index.ID, line int) Target {
	return linesTarget(is, name, file, text.Range{Start: line, End: line})
}

func targetsOf(is Noun, sites []xref.Site) (targets []Target) {
	for _, site := range sites {
		targets = append(targets, Target{site, is})
	}
	return targets
}

// distinct keeps the first of the targets that start on one line.
func distinct(targets []Target) (kept []Target) {
	seen := map[place]bool{}
	for _, t := range targets {
		if at := (place{t.File, t.Signature.Start}); !seen[at] {
			seen[at] = true
			kept = append(kept, t)
		}
	}
	return kept
}

// place is a line of a file.
type place struct {
	file index.ID
	line int
}

// best returns the items that have the highest score.
func best[Item any](items []Item, score func(Item) int) (kept []Item) {
	top := 0
	for _, item := range items {
		points := score(item)
		if kept == nil || points > top {
			kept, top = []Item{item}, points
		} else if points == top {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer returns the items that pass a test or, if none does, all of them.
func prefer[Item any](items []Item, passes func(Item) bool) []Item {
	if !slices.ContainsFunc(items, passes) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !passes(item) })
}

// nearness counts the folders that two files have in common.
func (l *Linker) nearness(a, b index.ID) int {
	return imports.SharedFolders(l.Files[a].Path, l.Files[b].Path)
}

// folded is the same for all spellings of a name.
func folded(name string) string { return strings.ToLower(strings.Map(dropSeparator, name)) }

func dropSeparator(r rune) rune {
	if r == '_' || r == '-' {
		return -1
	}
	return r
}

func comparePlaces(a, b place) int { return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line) }
