package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// handler is how a route names the code that serves it. One way is set.
type handler struct {
	isFile   bool
	isAround bool   // the definition that holds the route's line
	code     string // the arguments after the path
	class    string // with name
	file     string // with name: the end of a controller's path
	name     string
}

// routeTargets returns the handlers of some routes, and then the lines that declare the routes outside them.
func (l *Linker) routeTargets(routes []*route) []Target {
	var handlers, declarations []Target
	for _, r := range routes {
		found := l.handlersOf(r)
		handlers = append(handlers, found...)
		if !r.handler.isFile && !slices.ContainsFunc(found, func(t Target) bool { return t.File == r.file && t.Lines.Has(r.line) }) {
			declarations = append(declarations, linesTarget(Route, r.path, r.file, l.source(r.file).block(r.line)))
		}
	}
	return distinct(append(handlers, declarations...))
}

func (l *Linker) handlersOf(r *route) []Target {
	h := r.handler
	switch {
	case h.isFile:
		return []Target{l.fileHandler(r)}
	case h.isAround:
		return l.handlerAround(r)
	case h.file != "":
		return targetsOf(Handler, l.controllerAction(r))
	case h.class != "":
		return targetsOf(Handler, l.member(r.file, h.class, h.name))
	case inlineCode().MatchString(h.code):
		return nil
	}
	if class := controllerIn(h.code); class != "" {
		_, after, _ := strings.Cut(h.code, class)
		words := slices.DeleteFunc(wordList(after), func(word string) bool { return word == "class" })
		if len(words) > 0 {
			return targetsOf(Handler, l.member(r.file, class, words[0]))
		}
	}
	return targetsOf(Handler, l.namedHandler(r))
}

func (l *Linker) handlerAround(r *route) []Target {
	outline := l.Outline(r.file)
	def := annotated(outline, r.line)
	if def.Name == "" {
		def = xref.Enclosing(outline, r.line)
	}
	site := xref.Site{File: r.file, Definition: def}
	switch {
	case def.Name == "":
		return nil
	case l.Files[r.file].Language == "protobuf":
		return l.rpcTargets(site)
	}
	return []Target{{site, Handler}}
}

// fileHandler returns a file's default export or, failing that, all of it.
func (l *Linker) fileHandler(r *route) Target {
	s := l.source(r.file)
	for o := range s.occurrences("export default") {
		if def := xref.Enclosing(l.Outline(r.file), o.line); def.Name != "" && def.Role != syntax.Scope {
			return Target{xref.Site{File: r.file, Definition: def}, Handler}
		}
	}
	return linesTarget(Handler, r.path, r.file, text.Range{Start: 1, End: max(s.Count(), 1)})
}

func controllerIn(code string) string {
	for _, word := range wordsOf(code) {
		if strings.HasSuffix(word, "Controller") && syntax.IsCapitalised(word) {
			return word
		}
	}
	return ""
}

// member returns a method of a class or, if the class only inherits it, the class.
func (l *Linker) member(from index.ID, class, name string) (sites []xref.Site) {
	var files []index.ID
	for _, p := range slices.Concat(l.Definers(class), l.Definers(name)) {
		if l.hasTerm(p.File, class) && !slices.Contains(files, p.File) {
			files = append(files, p.File)
		}
	}
	for _, file := range files {
		sites = append(sites, l.definedIn(file, func(def syntax.Definition) bool {
			return def.Name == class || def.Name == name && strings.HasSuffix(def.Owner, class)
		})...)
	}
	sites = best(sites, func(site xref.Site) int { return l.nearness(site.File, from) })
	return prefer(sites, func(site xref.Site) bool { return site.Name == name })
}

func (l *Linker) controllerAction(r *route) (sites []xref.Site) {
	for _, p := range l.Definers(r.handler.name) {
		if strings.HasSuffix(l.Files[p.File].Path, "controllers/"+r.handler.file) {
			sites = append(sites, l.definedIn(p.File, func(def syntax.Definition) bool { return def.Name == r.handler.name })...)
		}
	}
	return sites
}

func (l *Linker) definedIn(file index.ID, isWanted func(syntax.Definition) bool) (sites []xref.Site) {
	for _, def := range l.Outline(file).Definitions {
		if def.IsSymbol() && isWanted(def) {
			sites = append(sites, xref.Site{File: file, Definition: def})
		}
	}
	return sites
}

// namedHandler returns the last of a route's arguments that is the project's own code. Those before it are middleware.
func (l *Linker) namedHandler(r *route) []xref.Site {
	words := wordList(r.handler.code)
	references := l.References(r.file, l.source(r.file).block(r.line))
	for _, ref := range slices.Backward(references) {
		isQualifier := strings.Contains(r.handler.code, ref.Name+".") && !strings.Contains(r.handler.code, ref.Name+".as_view")
		if !isQualifier && ref.Name != "as_view" && slices.Contains(words, ref.Name) && ref.IsLikely() && ref.Sites[0].Noun() != "field" {
			return ref.Sites[:1]
		}
	}
	return nil
}
