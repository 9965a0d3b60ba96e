package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// Listing is where something is defined and used, by file and line.
type Listing struct {
	Definitions []Target // one that no link added has no noun
	Uses        []xref.Use
}

func (found *Listing) add(s *source, line int, sureness xref.Kind) {
	found.Uses = append(found.Uses, xref.Use{File: s.id, Line: line, Kind: sureness, Text: s.Line(line)})
}

// IsString reports whether a query can be no name in code: it is a URL, perhaps after its method, or a command's option.
func IsString(written string) bool {
	method, rest, _ := strings.Cut(written, " ")
	return hasAnyPrefix(written, "/", "-", "http://", "https://") || methods[method] && strings.HasPrefix(rest, "/")
}

// Search adds the other side of a query's links to the definitions and uses that the resolver found.
// A name that code defines, and no schema does, is left as it is unless allSpellings is set.
func (l *Linker) Search(q xref.Query, sites []xref.Site, uses []xref.Use, allSpellings bool) Listing {
	found := Listing{targetsOf("", sites), uses}
	isIn := func(languages ...string) bool {
		return slices.ContainsFunc(sites, func(site xref.Site) bool { return slices.Contains(languages, l.Files[site.File].Language) })
	}
	isCode := slices.ContainsFunc(sites, func(site xref.Site) bool { return site.IsSymbol() && !maySetVariables(&l.Files[site.File]) })
	isOpen := allSpellings || !isCode
	switch {
	case strings.HasPrefix(q.Written, "-"):
		l.searchOption(q.Written, &found)
	case IsString(q.Written):
		l.searchURL(q.Written, &found)
	case isOpen || isIn("sql", "prisma", "protobuf", "graphql") || isVariableName(q.Written):
		l.searchName(q, isOpen, isIn("sql", "prisma"), &found)
		if allSpellings {
			l.searchSpellings(q.Name, &found)
		}
	default:
		return found
	}
	l.finish(&found)
	return found
}

func (l *Linker) searchName(q xref.Query, isOpen, isInSchema bool, found *Listing) {
	if isVariableName(q.Written) {
		if isOpen || slices.ContainsFunc(found.Uses, func(use xref.Use) bool { return strings.Contains(strings.ToLower(use.Text), "env") }) {
			l.searchVariable(q.Written, found)
		}
		return
	}
	if firstWord(q.Name) == q.Name {
		l.searchRPC(q, found)
		l.searchField(q, found)
	}
	if (isOpen || isInSchema) && q.Path == "" && firstWord(q.Name) == q.Name {
		if q.Owner == "" {
			l.searchTable(q.Name, found)
		}
		l.searchColumn(q.Owner, q.Name, found)
	}
	if isOpen || q.Owner != "" {
		l.searchKey(q.Written, found)
	}
	if isOpen && len(found.Definitions) == 0 && len(found.Uses) > 0 {
		l.searchRouteName(q.Written, found)
	}
}

// finish orders a listing, keeps the surest of each line, and adds the definitions around the uses.
func (l *Linker) finish(found *Listing) {
	placeOf := func(t Target) place { return place{t.File, t.Signature.Start} }
	slices.SortStableFunc(found.Definitions, func(a, b Target) int {
		return cmp.Or(comparePlaces(placeOf(a), placeOf(b)), strings.Compare(string(b.Is), string(a.Is)))
	})
	found.Definitions = distinct(found.Definitions)
	defined := map[place]bool{}
	for _, t := range found.Definitions {
		defined[placeOf(t)] = t.Is != ""
	}
	slices.SortStableFunc(found.Uses, func(a, b xref.Use) int {
		return cmp.Or(comparePlaces(place{a.File, a.Line}, place{b.File, b.Line}), cmp.Compare(b.Kind, a.Kind))
	})
	found.Uses = slices.CompactFunc(found.Uses, func(a, b xref.Use) bool { return a.File == b.File && a.Line == b.Line })
	found.Uses = slices.DeleteFunc(found.Uses, func(use xref.Use) bool { return defined[place{use.File, use.Line}] })
	for at, use := range found.Uses {
		found.Uses[at].In = xref.Enclosing(l.Outline(use.File), use.Line)
	}
}

// searchURL lists the routes that serve a URL, or that are written so, and whatever asks for them.
func (l *Linker) searchURL(written string, found *Listing) {
	asked := url{isUnrooted: true}
	if method, rest, hasMethod := strings.Cut(written, " "); hasMethod {
		asked.method, written = method, rest
	}
	written, _ = pathOf(written)
	asked.path = patternsOf(written)[0]
	routes, _ := l.routesFor(nil, asked)
	found.Definitions = append(found.Definitions, l.routeTargets(routes)...)
	l.searchRequests(routes, found)
	if strings.Trim(written, "/") == "" {
		return
	}
	for _, s := range l.read(l.withAll(written, anyFile)) {
		for o := range s.occurrences(strings.TrimPrefix(written, "/")) {
			if s.isMentionOfURL(o, routes != nil) {
				found.add(s, o.line, xref.Mention)
			}
		}
	}
}

// isMentionOfURL leaves out a longer path and, if the URL has a route, the strings in code: those that lead to it are already listed.
func (s *source) isMentionOfURL(o occurrence, hasRoute bool) bool {
	before, hasSlash := strings.CutSuffix(o.before, "/")
	isLonger := strings.HasPrefix(o.after, "-") || hasAnyPrefix(o.after, "/", ".") && firstWord(o.after[1:]) != "" || hasAnyPrefix(o.after, "/{", "/$", "/:", "/<", "/%", "/[")
	word := before[strings.LastIndexAny(before, " \"'`(=")+1:]
	_, afterScheme, hasScheme := strings.Cut(word, "//")
	isWhole := word == "" || strings.HasSuffix(word, "}") || hasScheme && !strings.Contains(afterScheme, "/")
	return hasSlash && !isLonger && isWhole && !(hasRoute && s.isCode() && o.isInString() && !isComment(s.Line(o.line)) && hasAnySuffix(before, `"`, "'", "`"))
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
			for _, r := range l.requests(s, lines, s.literals(lines)) {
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
	for _, use := range found.Uses {
		s, lines := l.source(use.File), text.Range{Start: use.Line, End: use.Line}
		if !s.isCode() {
			continue
		}
		for _, r := range l.requests(s, lines, s.literals(lines)) {
			if r.routes != nil && !strings.Contains(r.text, "/") && (r.text == written || strings.HasSuffix(r.text, ":"+written)) {
				found.Definitions = append(found.Definitions, l.routeTargets(r.routes)...)
				l.searchRequests(r.routes, found)
				return
			}
		}
	}
}

// searchOption lists a command's option in all its spellings. One of a single word would be everywhere, so it must have its dashes or be quoted.
func (l *Linker) searchOption(written string, found *Listing) {
	written, _, _ = strings.Cut(written, "=")
	name := strings.TrimLeft(written, "-")
	if len(xref.SpellingOf(name)) > 1 {
		l.searchSpellings(name, found)
		return
	}
	for _, s := range l.read(l.withAll(name, anyFile)) {
		for o := range s.occurrences(name) {
			hasDashes := strings.HasSuffix(o.before+name, written) && !strings.HasPrefix(o.after, "-")
			isDeclared := o.isQuoted() && containsAny(strings.ToLower(o.before), "flag", "option", "arg", "long", "viper")
			if hasDashes || isDeclared && s.isCode() {
				found.add(s, o.line, s.kindOfSpelling(o.line))
			}
		}
	}
}

// searchSpellings lists a name in every style, alone or inside a longer one.
func (l *Linker) searchSpellings(name string, found *Listing) {
	spelling := xref.SpellingOf(name)
	for _, s := range l.read(l.MayHave(spelling)) {
		lines := spelling.LinesIn(s.Text)
		for _, line := range lines {
			found.add(s, line, s.kindOfSpelling(line))
		}
		if lines == nil {
			continue
		}
		for _, def := range l.Outline(s.id).Definitions {
			if def.IsSymbol() && folded(def.Name) == folded(name) {
				found.Definitions = append(found.Definitions, Target{Site: xref.Site{File: s.id, Definition: def}})
				found.Uses = slices.DeleteFunc(found.Uses, func(use xref.Use) bool { return use.File == s.id && use.Line == def.Signature.Start })
			}
		}
	}
}

func (s *source) kindOfSpelling(line int) xref.Kind {
	if s.isCode() && s.kind != kind.Docs && !isComment(s.Line(line)) {
		return xref.Possible
	}
	return xref.Mention
}
