package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// route is a path that the project serves.
type route struct {
	place
	method   string // in upper case; empty for any
	path     string // as written, with the prefixes that its own file gives it
	router   string // the variable that it is added to
	name     string // by which code asks for its URL
	handler  handler
	isPage   bool       // it is navigated to, and not requested by a script
	patterns []segments // with every prefix
}

// mount puts the routes of a router, a function or a file under a prefix.
type mount struct {
	place
	path, router string
	words        []string // of the code that names what is mounted, and of its import
}

// routeTable is all that a project serves.
type routeTable struct {
	all    []route
	mounts []mount
	named  map[string][]*route
	at     map[place][]*route
}

// routeTerms has, for each family of languages, words of which a file that declares routes has at least one.
var routeTerms = []struct{ language, words string }{
	{"go", "HandleFunc mux router route gin echo fiber chi"},
	{"javascript", "router route express fastify hono koa elysia controller listen"},
	{"python", "urlpatterns router route blueprint fastapi flask"},
	{"ruby", "route sinatra"},
	{"elixir", "router"},
	{"php", "route router"},
	{"csharp", "route HttpGet HttpPost HttpPut HttpDelete MapGet MapPost MapGroup"},
	{"java", "RequestMapping GetMapping PostMapping RestController jakarta javax routing route"},
	{"rust", "route router actix rocket"},
	{"dart", "route router"},
	{"swift", "vapor"},
	{"protobuf", "http"},
}

func (l *Linker) routeTable() *routeTable {
	if l.routes != nil {
		return l.routes
	}
	sources := l.read(l.routeFiles())
	readers := make([]routeReader, len(sources))
	index.InParallel(len(sources), func(at int) {
		readers[at] = routeReader{source: sources[at], snapshot: l.Snapshot}
		readers[at].read()
	})
	table := &routeTable{all: l.fileRoutes(), named: map[string][]*route{}, at: map[place][]*route{}}
	for _, reader := range readers {
		table.all = append(table.all, reader.routes...)
		table.mounts = append(table.mounts, reader.mounts...)
		for _, viewSet := range reader.viewSets {
			table.all = append(table.all, l.viewSetRoutes(viewSet)...)
		}
	}
	mounted := l.placeMounts(table)
	for at := range table.all {
		r := &table.all[at]
		for _, prefix := range mounted.prefixes(r.place, r.router, 0) {
			r.patterns = append(r.patterns, patternsOf(joinPaths(prefix, r.path))...)
		}
		table.at[r.place] = append(table.at[r.place], r)
		if r.name != "" {
			table.named[r.name] = append(table.named[r.name], r)
		}
	}
	l.routes = table
	return table
}

func (l *Linker) routeFiles() (files []index.ID) {
	present := map[string]bool{}
	for id := range l.Files {
		present[l.Files[id].Language] = true
	}
	for _, family := range routeTerms {
		members := map[string]bool{}
		for language := range present {
			if lang.SameFamily(language, family.language) {
				members[language] = true
			}
		}
		if len(members) == 0 {
			continue
		}
		for _, id := range l.withAny(family.words) {
			if members[l.Files[id].Language] && isOwn(&l.Files[id]) {
				files = append(files, id)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// mountPoints says under which mounts the routes of each file are.
type mountPoints map[index.ID][]mountPoint

type mountPoint struct {
	mount
	only  string     // the router that is mounted, if the file has several
	lines text.Range // the function that is mounted
}

// placeMounts finds what each mount names: a router of its own file, a function, or else a file.
func (l *Linker) placeMounts(table *routeTable) mountPoints {
	points := mountPoints{}
	routers := map[index.ID][]string{}
	var files []index.ID
	note := func(file index.ID, router string) {
		if routers[file] == nil {
			files = append(files, file)
		}
		if !slices.Contains(routers[file], router) {
			routers[file] = append(routers[file], router)
		}
	}
	for _, r := range table.all {
		note(r.file, r.router)
	}
	for _, m := range table.mounts {
		note(m.file, m.router)
	}
	for _, m := range table.mounts {
		candidates := best(files, func(file index.ID) int { return l.mountEvidence(m, file, routers[file]) })
		if l.mountEvidence(m, candidates[0], routers[candidates[0]]) == 0 {
			continue
		}
		for _, file := range best(candidates, func(file index.ID) int { return l.nearness(file, m.file) }) {
			point := mountPoint{mount: m, only: m.routerAmong(file, routers[file])}
			point.lines, _ = l.mountedFunction(m, file)
			points[file] = append(points[file], point)
		}
	}
	return points
}

// mountEvidence counts what in a mount's words points to a file.
func (l *Linker) mountEvidence(m mount, file index.ID, routers []string) (points int) {
	name := l.Files[file].Path
	if !lang.SameFamily(l.Files[file].Language, l.Files[m.file].Language) {
		return 0
	}
	if _, found := l.mountedFunction(m, file); found {
		points += 2
	}
	if file == m.file {
		if m.routerAmong(file, routers) != "" {
			points++
		}
		return points
	}
	isNamed := func(part string) bool {
		return !slices.ContainsFunc(wordList(part), func(word string) bool { return !slices.Contains(m.words, word) })
	}
	if !isNamed(xref.Stem(name)) && points == 0 {
		return 0
	}
	for part := range strings.SplitSeq(strings.TrimSuffix(name, path.Ext(name)), "/") {
		if isNamed(part) {
			points += 2
		}
	}
	return points
}

func (m mount) routerAmong(file index.ID, routers []string) string {
	for _, word := range m.words {
		if slices.Contains(routers, word) && (file != m.file || word != m.router) {
			return word
		}
	}
	return ""
}

func (l *Linker) mountedFunction(m mount, file index.ID) (lines text.Range, found bool) {
	if l.sources[file] == nil { // its name is its route
		return lines, false
	}
	for _, def := range l.Outline(file).Definitions {
		isAround := file == m.file && def.Lines.Has(m.line)
		if isFunction(def) && !isAround && slices.Contains(m.words, def.Name) {
			return def.Lines, true
		}
	}
	return lines, false
}

// prefixes returns the paths under which a line of a file is mounted. That is one empty path if it is not.
func (points mountPoints) prefixes(at place, router string, depth int) (prefixes []string) {
	const maxDepth = 4
	for _, p := range points[at.file] {
		isMounted := p.lines.Has(at.line) || p.lines.Start == 0 && (p.only == "" || p.only == router)
		if isMounted && depth < maxDepth && p.place != at && len(prefixes) < maxPatterns {
			for _, outer := range points.prefixes(p.place, p.router, depth+1) {
				prefixes = append(prefixes, joinPaths(outer, p.path))
			}
		}
	}
	if prefixes == nil {
		return []string{""}
	}
	return prefixes
}
