// Package calls finds where control goes from some lines of code, and where it comes from.
package calls

import (
	"math"
	"slices"

	"ctxpan/engine/xref"
	"ctxpan/engine/xref/links"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	// A call that may run more functions than this is not followed, nor one whose name has more definitions of any sort.
	maxCallees, maxNamesakes = 12, 36
	// A name is followed back to its callers in at most this many files, and on this many lines of each.
	maxCallers, maxLines = 25, 20
)

// Line is a line of a file.
type Line struct {
	File   index.ID
	Number int
}

// Call leads from a line to the definition that it may run.
type Call struct {
	From, To   Line
	Certainty  float32 // 1 if it can mean nothing else
	IsResolved bool    // the types or imports say so, and not the name alone
	IsRequest  bool    // it goes by a URL or an RPC
}

// Finder finds calls among some files. It serves one goroutine.
type Finder struct {
	linker  *links.Linker
	follows func(index.ID) bool
	bodies  map[xref.Site][]xref.Site // of each method that has been called
}

// New returns a finder of the calls between the files for which follows is true.
func New(resolver *xref.Resolver, follows func(index.ID) bool) *Finder {
	return &Finder{links.New(resolver), follows, map[xref.Site][]xref.Site{}}
}

// From returns the calls in some lines, and the requests that they send themselves or through a value beside them.
func (f *Finder) From(file index.ID, lines text.Range) (calls []Call) {
	for _, ref := range f.linker.References(file, lines) {
		from := Line{file, ref.Line}
		calls = append(calls, f.callsOf(from, ref)...)
		if value := ref.Sites[0]; value.Role == syntax.Value && value.File == file {
			calls = append(calls, f.requests(file, value.Code(), func(int) Line { return from })...)
		}
	}
	return append(calls, f.requests(file, lines, func(line int) Line { return Line{file, line} })...)
}

// To returns the calls of a definition.
func (f *Finder) To(site xref.Site) (calls []Call) {
	if !f.runs(site) {
		return nil
	}
	name := site.Name
	if site.Owner != "" && lang.IsConstructor(name) {
		name = site.Owner
	}
	users := slices.DeleteFunc(slices.Clone(f.linker.Postings(lexical.Uses, name)), func(p index.Posting) bool { return !f.follows(p.File) })
	if len(users) > maxCallers {
		users = slices.DeleteFunc(users, func(p index.Posting) bool { return p.File != site.File })
	}
	for _, user := range users {
		lines := f.linker.Outline(user.File).LinesUsing(name)
		for _, line := range lines[:min(len(lines), maxLines)] {
			for _, call := range f.callsOf(Line{user.File, int(line)}, f.linker.At(user.File, int(line), name)) {
				if call.To == start(site) {
					calls = append(calls, call)
				}
			}
		}
	}
	return calls
}

func start(site xref.Site) Line { return Line{site.File, site.Signature.Start} }

func (f *Finder) callsOf(from Line, ref xref.Reference) (calls []Call) {
	if len(ref.Sites) > maxNamesakes {
		return nil
	}
	var sites []xref.Site
	for _, site := range ref.Sites {
		sites = append(sites, f.bodiesOf(site, ref.IsCall)...)
	}
	sites = slices.DeleteFunc(sites, func(site xref.Site) bool { return !f.runs(site) })
	if len(sites) > maxCallees {
		return nil
	}
	for _, site := range sites {
		calls = append(calls, Call{From: from, To: start(site), Certainty: certainty(ref, len(sites)), IsResolved: ref.Kind == xref.Certain && len(sites) == 1})
	}
	return calls
}

// certainty is how sure it is that a reference runs one of its meanings.
func certainty(ref xref.Reference, meanings int) float32 {
	sure := 1 / float32(meanings)
	if terms.IsCompound(ref.Name) { // namesakes of a long name are seldom a coincidence: they are the handlers of one hook
		sure = float32(math.Sqrt(float64(sure)))
	} else if ref.Kind != xref.Certain {
		sure /= 2
	}
	if !ref.IsCall && !terms.IsCompound(ref.Name) { // a property, more often than a callback
		sure /= 3
	}
	return sure
}

func (f *Finder) requests(file index.ID, lines text.Range, from func(line int) Line) (calls []Call) {
	for _, link := range f.linker.From(file, lines, links.Route, links.RPC) {
		if handler := link.Targets[0].Site; f.follows(handler.File) {
			calls = append(calls, Call{From: from(link.Line), To: start(handler), Certainty: 1, IsResolved: link.Kind == xref.Certain, IsRequest: true})
		}
	}
	return calls
}

// runs reports whether a definition is code to run: a function, or a value at the top of a file that is built from others.
func (f *Finder) runs(site xref.Site) bool {
	if site.IsTest || !f.follows(site.File) {
		return false
	}
	isLongValue := site.Role == syntax.Value && site.Owner == "" && site.Code().Len() > 3
	return site.Role == syntax.Function || isLongValue && len(f.linker.Outline(site.File).UsesIn(site.Code())) > 1
}

// bodiesOf returns the code that a reference to a definition may run: its implementations, or a type's constructor.
func (f *Finder) bodiesOf(site xref.Site, isCall bool) []xref.Site {
	switch {
	case site.Role == syntax.Type && isCall:
		var constructors []xref.Site
		for _, def := range f.linker.Outline(site.File).Definitions {
			if def.Owner == site.Name && (def.Name == site.Name || lang.IsConstructor(def.Name)) {
				constructors = append(constructors, xref.Site{File: site.File, Definition: def})
			}
		}
		return constructors
	case slices.Contains(lang.Named(f.linker.Files[site.File].Language).Constructors, site.Name): // a call by this name is to a base's, and never runs a subtype's
		return []xref.Site{site}
	case site.Owner != "" && (site.Role == syntax.Function || site.Role == syntax.Declaration):
		if f.bodies[site] == nil {
			f.bodies[site] = append(f.linker.Implementations(site), site)
		}
		return f.bodies[site]
	}
	return []xref.Site{site}
}
