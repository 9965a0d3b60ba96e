package links

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// mount puts the routes of a router, a function or a file under a prefix.
type mount struct {
	place
	path, router string
	words        []string // of the code that names what is mounted, and of its import
}

func (r *routeReader) addGroup(c call, written string) {
	outer := r.newRoute(c, written)
	if match := assignment().FindStringSubmatch(c.head); match != nil {
		if _, isNested := r.groups[c.receiver]; !isNested && !routerName().MatchString(c.receiver) {
			outer.router = match[1]
		}
		r.groups[match[1]] = group{outer.path, outer.router}
	} else if strings.HasSuffix(c.head, "(") && r.language == "go" {
		r.addMount(c, written, c.head)
	} else {
		r.blocks = append(r.blocks, block{r.block(c.line), outer.path})
	}
}

// readPassedGroups mounts the functions that a group is given to.
func (r *routeReader) readPassedGroups() {
	start := len(r.mounts)
	for variable := range r.groups {
		for o := range r.occurrences(variable) {
			isArgument := hasAnySuffix(o.before, "(", ", ") && hasAnyPrefix(o.after, ")", ",")
			if isArgument && (r.language == "go" || r.language == "csharp") && !strings.Contains(o.before, "func") {
				r.addMount(call{receiver: variable, line: o.line}, "", o.before)
			}
		}
	}
	slices.SortFunc(r.mounts[start:], func(a, b mount) int { return cmp.Or(a.line-b.line, strings.Compare(a.path, b.path)) })
}

func (r *routeReader) addMount(c call, written, code string) {
	outer := r.newRoute(c, written)
	code = strings.TrimPrefix(strings.TrimSpace(code), c.receiver+".")
	words := slices.DeleteFunc(wordList(code), func(word string) bool { return word == c.name || word == "include" })
	for _, word := range slices.Clone(words) {
		for o := range r.occurrences(word) {
			if word != c.receiver && o.line < c.line && !strings.Contains(code, "."+word) {
				words = append(words, wordList(importedFrom(o))...)
			}
		}
	}
	r.mounts = append(r.mounts, mount{outer.place, outer.path, outer.router, words})
}

// importedFrom returns the part of an import that says where a name comes from.
func importedFrom(o occurrence) string {
	line := strings.TrimSpace(o.before)
	switch {
	case strings.HasPrefix(line, "from "):
		module, names, _ := strings.Cut(line, " import")
		if strings.HasSuffix(line, " as") {
			module += " " + lastWord(strings.TrimSuffix(names, " as"))
		}
		return module
	case strings.HasPrefix(line, "import") || strings.Contains(o.after, "require("):
		return firstString(o.after)
	}
	return ""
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

// A router of the mount's own file outweighs any likeness to a path.
const ownRouterPoints = 100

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
		if router := m.routerAmong(file, routers); router != "" && router == m.words[0] {
			points += ownRouterPoints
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
