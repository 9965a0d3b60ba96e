package xref

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// A Vue, Svelte or Astro file defines a component that is named after the file, and its template is not parsed.

// componentName returns the "UserCard" of UserCard.client.vue.
func componentName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// componentsNamed returns the files that define a component of a name.
func (r *Resolver) componentsNamed(name string) []index.ID { return components(r.Snapshot)[name] }

var components = index.OncePerSnapshot(func(s *index.Snapshot) map[string][]index.ID {
	byName := map[string][]index.ID{}
	for id := range s.Files {
		file := &s.Files[id]
		if !lang.Named(file.Language).Dialect().Has(refs.Markup) {
			continue
		}
		if name := componentName(file.Path); strings.Contains(file.Path, name) {
			byName[name] = append(byName[name], index.ID(id))
		}
	}
	return byName
})

// tagsOf returns the lines of templates that use a component, and spell UserCard as user-card.
func (r *Resolver) tagsOf(name string, targets []symbol) (uses []Use) {
	if !slices.ContainsFunc(targets, func(s symbol) bool { return s.unit.Has(refs.Markup) && s.isType() }) {
		return nil
	}
	for _, p := range r.Postings(lexical.Uses, name) {
		u, doc := r.unit(p.File), r.Document(p.File)
		at := slices.IndexFunc(doc.Uses, func(use syntax.Use) bool { return use.Name == name })
		if at < 0 || !u.Has(refs.Markup) {
			continue
		}
		for _, number := range doc.Uses[at].Lines {
			line := occurrence{int(number), doc.Line(int(number))}
			if !strings.Contains(line.text, name) {
				uses = append(uses, Use{File: p.File, Line: line.number, Kind: r.kindInMarkup(u, name, line, targets), Text: line.text})
			}
		}
	}
	return uses
}

// kindInMarkup judges a word in a component's template. Of those the outline knows only the tags, calls and handlers.
func (r *Resolver) kindInMarkup(u *unit, name string, line occurrence, targets []symbol) Kind {
	isUsed := slices.ContainsFunc(r.Outline(u.id).UsesIn(text.Range{Start: line.number, End: line.number}), func(use syntax.Reference) bool { return use.Name == name })
	isMember := strings.Contains(line.text, "."+name)
	isTarget := slices.ContainsFunc(symbolsOf(r.lookup(symbol{unit: u}, wanted{name: name}, false)), func(s symbol) bool { return isAmong(s, targets) })
	switch {
	case isUsed && isTarget && !isMember:
		return Certain
	case strings.HasPrefix(strings.TrimSpace(line.text), "/") || strings.HasPrefix(strings.TrimSpace(line.text), "*"):
		return Mention
	case isUsed || isTarget || isMember || strings.Contains(line.text, "</"+name) || strings.ContainsAny(line.text, "{="):
		return Possible
	}
	return Mention
}

func lastLine(outline *syntax.Outline) (last int) {
	for _, def := range outline.Definitions {
		last = max(last, def.Lines.End)
	}
	return max(last, 1)
}
