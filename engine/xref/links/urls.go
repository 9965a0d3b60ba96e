package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/text"
)

// url is a path that some code asks for.
type url struct {
	literal
	path         segments
	method       string
	isRequest    bool // it is given to a function that makes requests
	isNavigation bool // it is where a link or a redirect leads
	isUnrooted   bool // it starts with a value, or without a slash
}

var (
	requestCall    = text.Pattern(`(?i)^(get|post|put|patch|del|delete|head|send|ajax|axios|ky|got)(as|from)?(json|string|stream|form|bytearray)?(async)?$|fetch|request|query$|mutation$|swr|api|eventsource|websocket|beacon`)
	navigationCall = text.Pattern(`(?i)href|^to$|^action$|^src$|redirect|navigate|^push$|^goto$|^visit$|link|location|url$|uri$|route|endpoint`)
	// These take a path that is not asked for: a file's, or one that is only compared or cut.
	otherCall = text.Pattern(`(?i)^(import|require|from|mock|join|resolve|open|split|r?strip|includes|indexof|contains|endswith|hassuffix|trim\w*|replaceall|describe|it|test)$|file|dir`)
	localHost = text.Pattern(`^(localhost|127\.0\.0\.1|0\.0\.0\.0|testserver|\x00+)(:[\d\x00]+)?$`)
	// These take the name of a route.
	namingCalls       = text.Set("reverse reverse_lazy url url_for url_path_for route to_route redirect redirectToRoute generateUrl path resolve_url")
	placeholder       = text.Pattern(`__[A-Z][A-Z0-9_]+__`)
	requestOfVariable = text.Pattern(`\b(?:fetch|sendBeacon|axios(?:\.\w+)?|EventSource|WebSocket)\((\w+)[,)]`)
)

// urlAt reads a string, and the values that are joined to it, as a URL.
func (s *source) urlAt(lit literal) (u url, isURL bool) {
	hasSlash := strings.Contains(lit.value, "/")
	if !hasSlash && (s.language != "csharp" || lit.value == "") {
		return u, false
	}
	before := strings.TrimRight(s.Text[s.Offset(lit.line):lit.start], " ")
	written := withHoles(lit.value) + s.joinedTo(lit)
	if strings.HasSuffix(before, "+") {
		written = hole + written
		if strings.ContainsAny(before, `"'`) && strings.Contains(firstString(before), "/") {
			return u, false // a part of the URL that started earlier
		}
	}
	written, isOurs := pathOf(written)
	if !isOurs || strings.ContainsAny(written, " \t\\<>|^*") || hasAnyPrefix(written, ".", "@", "~") {
		return u, false
	}
	u = url{literal: lit, path: segmentsOf(strings.TrimLeft(written, hole)), isUnrooted: !strings.HasPrefix(written, "/")}
	if !slices.ContainsFunc(u.path, func(segment string) bool { return strings.Trim(segment, hole) != "" }) {
		return u, false
	}
	c := s.callOf(lit)
	if strings.HasSuffix(strings.ToLower(c.name), "printf") || c.name == "format" || c.name == "Format" {
		c = s.callOf(literal{start: s.Offset(c.line) + max(strings.Index(s.Line(c.line), c.receiver+"."+c.name), 0), end: lit.end})
	}
	u.readCall(c)
	isAsked := u.isRequest || u.isNavigation
	if !hasSlash {
		return u, u.isRequest && strings.Contains(strings.ToLower(c.receiver), "client")
	}
	return u, isAsked || !otherCall().MatchString(c.name) && (!u.isUnrooted || strings.HasPrefix(written, hole+"/"))
}

func (u *url) readCall(c call) {
	u.isNavigation = navigationCall().MatchString(c.label) || c.label == "" && navigationCall().MatchString(c.name)
	u.isRequest = requestCall().MatchString(c.name) && (!u.isNavigation || c.label == "url")
	if !u.isRequest {
		return
	}
	u.isNavigation = false
	for _, part := range xref.SpellingOf(c.name) {
		if method := strings.ToUpper(part); methods[method] {
			u.method = method
		} else if part == "del" {
			u.method = "DELETE"
		}
	}
	if method := strings.ToUpper(option(c.rest, "method")); methods[method] {
		u.method = method
	}
}

// joinedTo returns what is added to a string with "+".
func (s *source) joinedTo(lit literal) (joined string) {
	rest := strings.TrimSpace(s.Line(lit.line)[lit.end-s.Offset(lit.line):])
	for strings.HasPrefix(rest, "+") {
		rest = strings.TrimSpace(rest[1:])
		end := 0
		if rest != "" && isQuote(rest[0]) && closingQuote(rest, 0) > 0 {
			end = closingQuote(rest, 0) + 1
			joined += withHoles(rest[1 : end-1])
		} else {
			for ; end < len(rest) && strings.IndexByte("+,;)}", rest[end]) < 0; end++ {
				if rest[end] == '(' {
					end = max(closing(rest, end), end)
				}
			}
			joined += hole
		}
		rest = strings.TrimSpace(rest[end:])
	}
	return joined
}

// pathOf drops a URL's host and query. A named host is someone else's.
func pathOf(written string) (path string, isOurs bool) {
	if end := strings.IndexAny(written, "?#"); end >= 0 {
		written = written[:end]
	}
	_, afterScheme, isAbsolute := strings.Cut(written, "//")
	if !isAbsolute {
		return written, true
	}
	host, path, _ := strings.Cut(afterScheme, "/")
	return "/" + path, localHost().MatchString(host)
}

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
	isAllowed := func(m match) bool { return m.method == u.method || m.method == "" || u.method == "" }
	matches = best(prefer(matches, isAllowed), func(m match) int { return m.points })
	matches = prefer(matches, func(m match) bool { return m.method == u.method && u.method != "" })
	if from != nil {
		matches = best(matches, func(m match) int { return l.nearness(m.file, from.id) })
	}
	var routes []*route
	sureness := xref.Certain
	for _, m := range matches {
		isBare := !u.isRequest && !u.isNavigation && len(u.path) < 2
		if m.isLoose || isBare || !isAllowed(m) || m.file != matches[0].file {
			sureness = xref.Possible
		}
		routes = append(routes, m.route)
	}
	return slices.Compact(routes), sureness
}

// request is a place where code asks for some routes.
type request struct {
	text   string
	line   int
	routes []*route
	kind   xref.Kind
}

// requests returns the URLs and the names of routes in some lines.
func (l *Linker) requests(s *source, lines text.Range, literals []literal) (found []request) {
	for _, lit := range literals {
		if u, isURL := s.urlAt(lit); isURL && !l.declaresRoute(s, lit) {
			routes, sureness := l.routesFor(s, u)
			found = append(found, request{lit.value, lit.line, routes, sureness})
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
		for _, s := range l.read(l.withAll(word, isOwn)) {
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

func (l *Linker) urlLinks(s *source, lines text.Range, literals []literal) (links []Link) {
	for _, r := range slices.Concat(l.requests(s, lines, literals), l.requestsByVariable(s, lines)) {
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
		for _, r := range l.requests(s, statement, s.literals(statement)) {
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
