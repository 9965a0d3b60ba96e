package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// searchURL lists the routes that serve a URL, or that are written so, and whatever asks for them.
func (l *Linker) searchURL(written string, found *Listing) {
	asked := url{isUnrooted: true}
	if method, rest, hasMethod := strings.Cut(written, " "); hasMethod {
		asked.method, written = method, rest
	}
	written, _ = pathOf(written)
	asked.path = patternsOf(written)[0]
	routes, _ := l.routesFor(nil, asked)
	asked.isRequest = true // a page and an endpoint may both have the path, the second under a base
	endpoints, _ := l.routesFor(nil, asked)
	routes = append(routes, endpoints...)
	found.Definitions = append(found.Definitions, l.routeTargets(routes)...)
	l.searchRequests(routes, found)
	if strings.Trim(written, "/") == "" {
		return
	}
	for _, s := range l.read(l.withAll(written, anyFile)) {
		for o := range s.occurrences(strings.TrimPrefix(written, "/")) {
			if isWholeURL(o) && (asked.method == "" || !s.isCode()) {
				found.add(s, o.line, xref.Mention)
			}
		}
	}
}

// isWholeURL tells a path, found without its first slash, from a part of a longer one.
func isWholeURL(o occurrence) bool {
	before, hasSlash := strings.CutSuffix(o.before, "/")
	isLonger := strings.HasPrefix(o.after, "-") || hasAnyPrefix(o.after, "/", ".") && firstWord(o.after[1:]) != "" || hasAnyPrefix(o.after, "/{", "/$", "/:", "/<", "/%", "/[")
	word := before[strings.LastIndexAny(before, " \"'`(=")+1:]
	_, afterScheme, hasScheme := strings.Cut(word, "//")
	isWhole := word == "" || strings.HasSuffix(word, "}") || hasScheme && !strings.Contains(afterScheme, "/")
	return hasSlash && !isLonger && isWhole
}

// searchRequests lists the code that asks for some routes, by URL or by name.
func (l *Linker) searchRequests(routes []*route, found *Listing) {
	var files []index.ID
	var clues []string
	for _, r := range routes {
		for _, clue := range r.clues() {
			if !slices.Contains(clues, clue) {
				clues = append(clues, clue)
				files = append(files, l.withAll(strings.Join(xref.SpellingOf(clue), " "), func(file *index.File) bool { return file.Kind != kind.Vendored })...)
			}
		}
	}
	files = append(files, l.filesWithPlaceholders(files, clues)...)
	slices.Sort(files)
	for _, s := range l.read(slices.Compact(files)) {
		if !s.isCode() || s.kind == kind.Generated {
			continue
		}
		for line := 1; line <= s.Count(); line++ {
			content := strings.ToLower(s.Line(line))
			if !containsAny(content, clues...) && !strings.Contains(content, "__") {
				continue
			}
			lines := text.Range{Start: line, End: line}
			for _, r := range l.requests(s, lines) {
				if slices.ContainsFunc(r.routes, func(asked *route) bool { return slices.Contains(routes, asked) }) {
					found.add(s, line, r.kind)
				}
			}
		}
	}
}

// clues returns texts in lower case of which a line that asks for a route has one.
func (r *route) clues() (clues []string) {
	if r.name != "" {
		clues = append(clues, strings.ToLower(r.name))
	}
	for _, pattern := range r.patterns {
		for _, segment := range withoutBase(pattern) {
			if word := strings.Trim(segment, hole+catchAll); word != "" && !strings.ContainsAny(word, hole+catchAll) {
				clues = append(clues, word)
				break
			}
		}
	}
	return clues
}

// filesWithPlaceholders returns the files that have a word such as __ENDPOINT__, which stands beside a clue in one of files.
func (l *Linker) filesWithPlaceholders(files []index.ID, clues []string) (found []index.ID) {
	for _, s := range l.read(files) {
		if !strings.Contains(s.Text, "__") {
			continue
		}
		for _, match := range placeholder().FindAllStringIndex(s.Text, -1) {
			if containsAny(s.Line(s.lineAt(match[0])), clues...) {
				found = append(found, l.withAll(s.Text[match[0]:match[1]], anyFile)...)
			}
		}
	}
	return found
}

// searchRouteName takes a query for the name of a route, such as "shop:cart.show" or "cart_path".
func (l *Linker) searchRouteName(written string, found *Listing) {
	for _, s := range l.read(l.withAll(written, anyFile)) {
		for o := range s.occurrences(written) {
			if !hasAnyPrefix(o.after, `"`, "'") && !hasAnySuffix(written, "_path", "_url") {
				continue
			}
			lines := text.Range{Start: o.line, End: o.line}
			for _, r := range l.requests(s, lines) {
				if s.isCode() && r.routes != nil && strings.HasSuffix(":"+r.text, ":"+written) {
					found.Definitions = append(found.Definitions, l.routeTargets(r.routes)...)
					l.searchRequests(r.routes, found)
					return
				}
			}
		}
	}
}
