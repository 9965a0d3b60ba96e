package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/text"
)

// routeReader reads the routes that one file declares.
type routeReader struct {
	*source
	snapshot *index.Snapshot
	routes   []route
	mounts   []mount
	viewSets []route
	groups   map[string]group // by variable
	blocks   []block
}

// group is a router that is a prefix of another.
type group struct{ path, router string }

// block is some lines whose routes share a prefix.
type block struct {
	lines text.Range
	path  string
}

var (
	methods = text.Set("GET POST PUT PATCH DELETE HEAD OPTIONS")
	// These take a path and a handler, whatever the method.
	routeCalls = text.Set("handle handlefunc handlerfunc any all route add_url_rule add_api_route add_route websocket ws match live resource map")
	groupCalls = text.Set("group mapgroup pathprefix basepath prefix scope grouped party")
	mountCalls = text.Set("use mount nest route forward include_router register_blueprint register")

	routerName  = text.Pattern(`(?i)^(app|r|e|g|m|mux|srv|bp|fastify|v\d)$|(router|routes?|group|server|mux|app|blueprint)$`)
	inlineCode  = text.Pattern(`^\s*,[^{]*?(\bfunc\b|\bfunction\b|=>|\bfn\b|\|\w*\|)`)
	assignment  = text.Pattern(`(\w+)\s*(?::[^=]*)?=[^=>]*$`)
	protoMethod = text.Pattern(`\b(get|post|put|patch|delete)\s*:\s*"(/[^"]*)"`)
)

func (r *routeReader) read() {
	switch {
	case r.language == "protobuf":
		r.readHTTPOptions()
	case r.language == "ruby" && containsAny(r.Text, "routes.draw", ".routes.append") || strings.Contains(r.path, "config/routes/"):
		r.readRails()
	default:
		r.groups = map[string]group{}
		r.readAnnotations()
		for _, lit := range r.paths() {
			if !strings.Contains(lit.value, " ") || methods[firstWord(lit.value)] {
				r.readCall(lit, r.callOf(lit))
			}
		}
		r.readPassedGroups()
	}
}

func (r *routeReader) readHTTPOptions() {
	for _, match := range protoMethod().FindAllStringSubmatchIndex(r.Text, -1) {
		at := place{r.id, r.lineAt(match[0])}
		if !isComment(r.Line(at.line)) {
			method := strings.ToUpper(r.Text[match[2]:match[3]])
			r.routes = append(r.routes, route{place: at, method: method, path: r.Text[match[4]:match[5]], handler: handler{isAround: true}})
		}
	}
}

func (r *routeReader) readCall(lit literal, c call) {
	name := strings.ToLower(c.name)
	isPrefix := (c.label == "prefix" || c.label == "url_prefix") && (strings.HasPrefix(lit.value, "/") || name == "group")
	switch {
	case isPrefix && mountCalls[name]:
		r.addMount(c, lit.value, r.Text[r.Offset(c.line):lit.start])
	case isPrefix || c.isFirst && groupCalls[name] && r.isGroup(lit, c):
		r.addGroup(c, lit.value)
	case c.label == "path" && !c.isAnnotation:
		r.readRouteObject(lit, c)
	case !c.isFirst || c.isAnnotation && c.receiver == "" || c.label != "" && !c.isAnnotation:
	case r.language == "python" && (name == "path" || name == "re_path" || name == "url") && c.receiver == "":
		r.readDjango(lit, c)
	case name == "register" && r.language == "python" && routerName().MatchString(c.receiver):
		viewSet := r.newRoute(c, lit.value)
		viewSet.name = option(c.rest, "basename")
		r.viewSets = append(r.viewSets, viewSet)
	case name == "resources" || c.receiver == "Route" && strings.HasSuffix(name, "resource"):
		r.addResource(c, lit.value)
	case name == "route" && !c.isAnnotation && (inlineCode().MatchString(c.rest) && r.language == "go" || strings.HasSuffix(c.tail, "{")):
		r.addGroup(c, lit.value)
	case mountCalls[name] && strings.HasPrefix(lit.value, "/") && !c.isAnnotation && isMounted(name, c.rest):
		r.addMount(c, lit.value, c.rest)
	case r.isRoute(lit, c):
		r.addRoute(lit, c)
	}
}

func (r *routeReader) isGroup(lit literal, c call) bool {
	return strings.HasPrefix(lit.value, "/") || c.receiver == "Route" || c.name == "prefix" || routerName().MatchString(c.receiver)
}

// isMounted tells `route("/a", sub)` from `route("/a", get(show))` and `route("/a").get(show)`.
func isMounted(name, rest string) bool {
	words := wordList(rest)
	return len(words) > 0 && !inlineCode().MatchString(rest) && (name != "route" || len(words) == 1)
}

// isRoute tells a server's `app.get("/a", show)` from a client's `http.get("/a", options)`.
func (r *routeReader) isRoute(lit literal, c call) bool {
	name := strings.ToLower(c.name)
	if methodOf(c.name) == "" && !routeCalls[name] {
		return false
	}
	_, isGroup := r.groups[c.receiver]
	isRouter := isGroup || routerName().MatchString(c.receiver)
	hasHandler := strings.HasPrefix(strings.TrimSpace(c.rest), ",")
	isPath := strings.HasPrefix(lit.value, "/") || methods[firstWord(lit.value)] && strings.Contains(lit.value, " /")
	switch {
	case c.isAnnotation:
		return isPath || lit.value == "" && isRouter
	case c.receiver == "Route", isGroup && hasHandler:
		return true
	case !isPath:
		return hasHandler && strings.HasPrefix(c.name, "Map")
	case c.receiver == "" && c.head == "": // a block in Ruby or Kotlin, a line in Elixir, or a link in a chain
		isChained := strings.HasPrefix(strings.TrimSpace(r.Line(c.line)), ".")
		return hasAnySuffix(strings.TrimSpace(c.rest+c.tail), " do", "do", "{") || hasHandler && (isChained || r.language == "elixir")
	case name == "route" || name == "resource":
		return isRouter || hasHandler || c.receiver == "web"
	}
	isServerCall := r.language == "go" && (methods[c.name] || strings.HasPrefix(name, "handle"))
	return hasHandler && (isRouter || isServerCall || strings.HasPrefix(c.name, "Map") || r.isMadeRouter(c.receiver))
}

// isMadeRouter reports whether a variable is assigned a new router.
func (r *routeReader) isMadeRouter(variable string) bool {
	for o := range r.occurrences(variable) {
		if hasAnyPrefix(strings.TrimSpace(o.after), "=", ":") && containsAny(o.after, "Router", "express(", "Hono", "astify", "Elysia", "fiber.") {
			return true
		}
	}
	return false
}

// methodOf returns the HTTP method that a function such as get, MapGet, HttpGet or GetMapping is named after.
func methodOf(name string) string {
	name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "Map"), "Http"), "Mapping")
	if upper := strings.ToUpper(name); methods[upper] {
		return upper
	}
	return ""
}

// newRoute gives a path the prefixes of its router and of the blocks around it.
func (r *routeReader) newRoute(c call, written string) route {
	added := route{place: place{r.id, c.line}, router: c.receiver, handler: handler{code: c.rest, isAround: c.isAnnotation}}
	if g, found := r.groups[c.receiver]; found {
		added.path, added.router = g.path, g.router
	}
	for _, b := range r.blocks {
		if b.lines.Has(c.line) {
			added.path = b.path // the innermost is the last, and has the others' prefixes
		}
	}
	added.path = joinPaths(added.path, written)
	return added
}

func (r *routeReader) addRoute(lit literal, c call) {
	method, written := methodOf(c.name), lit.value
	if first, rest, found := strings.Cut(written, " "); found {
		method, written = first, rest
	}
	added := r.newRoute(c, written)
	added.name = cmp.Or(option(c.rest, "name"), option(c.rest, "endpoint"), chainedString(c.tail, "name("), chainedString(c.tail, "Name("))
	if c.isAnnotation && added.name == "" {
		added.name = annotated(r.snapshot.Outline(r.id), c.line).Name
	}
	if c.rest == "" {
		added.handler.code = c.tail
	}
	listed := append(optionWords(c.rest, "methods"), chainedString(c.tail, "Methods("))
	listed = slices.DeleteFunc(listed, func(word string) bool { return !methods[word] })
	added.method = method
	if len(listed) == 1 {
		added.method = listed[0]
	}
	r.routes = append(r.routes, added)
}

func chainedString(tail, call string) string {
	_, arguments, _ := strings.Cut(tail, call)
	return firstString(arguments)
}

func (r *routeReader) readDjango(lit literal, c call) {
	if _, included, isMount := strings.Cut(c.rest, "include("); isMount {
		r.addMount(c, lit.value, included)
	} else if strings.HasPrefix(strings.TrimSpace(c.rest), ",") {
		added := r.newRoute(c, lit.value)
		added.name = option(c.rest, "name")
		r.routes = append(r.routes, added)
	}
}

// readRouteObject reads a browser's route, such as {path: "/a", component: A} or <Route path="/a" element={<A/>}>.
func (r *routeReader) readRouteObject(lit literal, c call) {
	c.line, c.receiver = lit.line, ""
	lines := r.block(lit.line)
	if strings.HasPrefix(strings.TrimSpace(r.Line(lit.line)), "path") && lit.line > 1 {
		lines = r.block(lit.line - 1)
	}
	code := r.Slice(lines)
	own, _, _ := strings.Cut(code, "children")
	for _, name := range []string{"element", "component", "Component", "loadComponent", "handler", "builder"} {
		c.rest, _, _ = strings.Cut(optionText(own, name), "\n")
		if c.rest != "" {
			break
		}
	}
	if c.rest == "" && own == code {
		return
	}
	added := r.newRoute(c, lit.value)
	if strings.HasPrefix(lit.value, "/") {
		added.path = lit.value
	}
	added.isPage, added.method = optionText(own, "handler") == "", strings.ToUpper(option(own, "method"))
	r.blocks = append(r.blocks, block{lines, added.path})
	if c.rest != "" {
		r.routes = append(r.routes, added)
	}
}
