package links

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/lang"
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
			if members[l.Files[id].Language] && isProductCode(&l.Files[id]) {
				files = append(files, id)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
