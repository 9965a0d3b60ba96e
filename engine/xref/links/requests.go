package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/text"
)

var (
	// These take the name of a route.
	namingCalls       = text.Set("reverse reverse_lazy url url_for url_path_for route to_route redirect redirectToRoute generateUrl path resolve_url")
	placeholder       = text.Pattern(`__[A-Z][A-Z0-9_]+__`)
	requestOfVariable = text.Pattern(`\b(?:fetch|sendBeacon|axios(?:\.\w+)?|EventSource|WebSocket)\((\w+)[,)]`)
)

// routesFor returns the routes that fit a URL best, and how sure that is.
func (l *Linker) routesFor(from *source, u url) ([]*route, xref.Kind) {
	type match struct {
		*route
		fit
	}
	var matches []match
	table := l.routeTable()
	for at := range table.all {
		r := &table.all[at]
		for _, pattern := range r.patterns {
			f, fits := bestFit(u.path, pattern)
			// A link in a page is written in full, and so is a lone word that nothing shows to be a URL.
			isTooLoose := f.isLoose && !u.isRequest && !u.isUnrooted && (f.words < 2 || u.isNavigation) && len(pattern) != len(u.path)
			if fits && !isTooLoose && (!r.isPage || !u.isRequest || !f.isLoose) {
				matches = append(matches, match{r, f})
			}
		}
	}
	if u.isRequest || u.isNavigation {
		matches = prefer(matches, func(m match) bool { return m.isPage == u.isNavigation })
	}
	isAllowed := func(m match) bool { return u.allows(m.route) }
	matches = best(prefer(matches, isAllowed), func(m match) int { return m.points })
	matches = prefer(matches, func(m match) bool { return m.method == u.method && u.method != "" })
	if from != nil {
		matches = best(matches, func(m match) int { return l.nearness(m.file, from.id) })
	}
	var routes []*route
	certainty := xref.Certain
	for _, m := range matches {
		isBare := !u.isRequest && !u.isNavigation && len(u.path) < 2
		if m.isLoose || isBare || !isAllowed(m) || !l.areBeside(m.route, matches[0].route) {
			certainty = xref.Possible
		}
		routes = append(routes, m.route)
	}
	return slices.Compact(routes), certainty
}

// areBeside reports whether two routes are in one file or, as a page and its loader are, one route in two files.
func (l *Linker) areBeside(a, b *route) bool {
	return a.file == b.file || a.path == b.path && path.Dir(l.Files[a.file].Path) == path.Dir(l.Files[b.file].Path)
}

// request is a place where code asks for some routes.
type request struct {
	text   string
	line   int
	routes []*route
	kind   xref.Kind
}

// requests returns the URLs and the names of routes in some lines.
func (l *Linker) requests(s *source, lines text.Range) (found []request) {
	for _, lit := range s.literals(lines) {
		if u, isURL := s.urlAt(lit); isURL && !l.declaresRoute(s, lit) {
			routes, certainty := l.routesFor(s, u)
			found = append(found, request{lit.value, lit.line, routes, certainty})
		} else if routes := l.routesNamed(s, lit); routes != nil {
			found = append(found, request{lit.value, lit.line, routes, xref.Certain})
		}
		for _, u := range l.replacements(lit) {
			routes, _ := l.routesFor(s, u)
			found = append(found, request{lit.value, lit.line, routes, xref.Possible})
		}
	}
	if !hasAnySuffix(s.path, ".rb", ".erb", ".haml", ".slim", ".builder", ".jbuilder") {
		return found
	}
	for at, word := range wordsOf(s.Slice(lines)) {
		if hasAnySuffix(word, "_path", "_url") && len(l.Definers(word)) == 0 {
			line := s.lineAt(s.Offset(lines.Start) + at)
			if !isComment(s.Line(line)) {
				found = append(found, request{word, line, l.routeTable().named[word[:strings.LastIndexByte(word, '_')]], xref.Certain})
			}
		}
	}
	return found
}

// declaresRoute reports whether a string is the path of a route or of a mount. Its call may start on the line above.
func (l *Linker) declaresRoute(s *source, lit literal) bool {
	table, c := l.routeTable(), s.callOf(lit)
	isHere := func(at place) bool { return at.file == s.id && (at.line == lit.line || at.line == c.line) }
	isOwn := func(r *route) bool {
		return !r.handler.isFile && strings.Contains(r.path, strings.TrimLeft(lit.value, "/^~"))
	}
	return slices.ContainsFunc(table.at[place{s.id, lit.line}], isOwn) || slices.ContainsFunc(table.at[place{s.id, c.line}], isOwn) ||
		slices.ContainsFunc(table.mounts, func(m mount) bool { return isHere(m.place) }) || groupCalls[strings.ToLower(c.name)]
}

// routesNamed returns the routes of a name such as "shop:cart.show", which is given to a function that makes URLs.
func (l *Linker) routesNamed(s *source, lit literal) []*route {
	if lit.value == "" || strings.ContainsAny(lit.value, " /{") || !containsAny(s.Line(lit.line)+s.Line(max(lit.line-1, 1)), "url", "Url", "oute", "reverse", "redirect", "path(") {
		return nil
	}
	if c := s.callOf(lit); !c.isFirst || c.label != "" || !namingCalls[c.name] || c.name == "path" && s.language == "python" {
		return nil
	}
	namespace, name := "", lit.value
	named := l.routeTable().named
	for _, separator := range []string{":", "."} { // Django's namespaces, and Flask's blueprints
		if at := strings.LastIndex(name, separator); at >= 0 && named[name] == nil {
			namespace, name = name[:at], name[at+1:]
		}
	}
	routes := prefer(named[name], func(r *route) bool { return namespace != "" && strings.Contains(l.Files[r.file].Path, namespace) })
	return best(routes, func(r *route) int { return l.nearness(r.file, s.id) })
}

// replacements returns the URLs that a build puts in place of a word such as __ENDPOINT__.
func (l *Linker) replacements(lit literal) (urls []url) {
	if !strings.Contains(lit.value, "__") {
		return nil
	}
	for _, word := range placeholder().FindAllString(lit.value, -1) {
		for _, s := range l.read(l.withAll(word, isProductCode)) {
			for o := range s.occurrences(word) {
				for _, value := range s.literals(text.Range{Start: o.line, End: o.line}) {
					if u, isURL := s.urlAt(value); isURL && !u.isUnrooted {
						urls = append(urls, u)
					}
				}
			}
		}
	}
	return urls
}

func (l *Linker) urlLinks(s *source, lines text.Range) (links []Link) {
	for _, r := range slices.Concat(l.requests(s, lines), l.requestsByVariable(s, lines)) {
		links = append(links, Link{r.text, r.line, Route, r.kind, l.routeTargets(r.routes)})
	}
	if s.language == "ruby" && strings.Contains(s.path, "config/routes") { // no reference leads to these handlers
		for line := lines.Start; line <= lines.End; line++ {
			if routes := l.routeTable().at[place{s.id, line}]; routes != nil {
				handlers := slices.DeleteFunc(l.routeTargets(routes), func(t Target) bool { return t.Is != Handler })
				links = append(links, Link{routes[0].path, line, Route, xref.Certain, handlers})
			}
		}
	}
	return links
}

// requestsByVariable follows `fetch(endpoint)` to where the variable is set, if that is above the lines.
func (l *Linker) requestsByVariable(s *source, lines text.Range) (found []request) {
	code := s.Slice(lines)
	if !containsAny(code, "fetch(", "sendBeacon(", "axios", "EventSource(", "WebSocket(") {
		return nil
	}
	for _, match := range requestOfVariable().FindAllStringSubmatchIndex(code, -1) {
		variable, line := code[match[2]:match[3]], s.lineAt(s.Offset(lines.Start)+match[0])
		set := 0
		for o := range s.occurrences(variable) {
			if o.line < line && strings.HasPrefix(o.after, " = ") && s.isInScope(o.line, line) {
				set = o.line
			}
		}
		if set == 0 || set >= lines.Start {
			continue
		}
		statement := s.block(set)
		for _, r := range l.requests(s, statement) {
			found = append(found, request{variable, line, r.routes, xref.Possible})
		}
	}
	return found
}

// isInScope reports whether the block that holds a declaration is still open at a line.
func (s *source) isInScope(declaration, line int) bool {
	for between := declaration; between < line; between++ {
		if content := s.Line(between); strings.TrimSpace(content) != "" && indentation(content) < indentation(s.Line(declaration)) {
			return false
		}
	}
	return true
}
