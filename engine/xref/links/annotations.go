package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

var (
	annotationName = text.Pattern(`(?:@|\[|, )(\w+)`)
	// These give a path for any method.
	pathAnnotations = text.Set("Route route RequestMapping Path Controller All")
)

// annotation is a decorator or an attribute that declares a route.
type annotation struct {
	line         int
	method, path string
	name         string
	hasPath      bool
}

// readAnnotations reads the routes of controllers: a path on the class, and one on each of its methods.
func (r *routeReader) readAnnotations() {
	if !containsAny(r.Text, "[Http", "[Route", "Mapping", "@Path", "@Controller", "@Route", "#[get", "#[post", "#[route", "@get(", "@post(", "@route(") {
		return
	}
	var class syntax.Definition
	prefix := ""
	for _, def := range r.snapshot.Outline(r.id).Definitions {
		if def.Role == syntax.Type && !class.Lines.Contains(def.Lines) {
			class, prefix = def, r.classPrefix(def, 0)
		}
		if !isFunction(def) {
			continue
		}
		for _, a := range mergeAnnotations(r.annotationsOf(def)) {
			written := strings.TrimPrefix(a.path, "~")
			isAbsolute := r.language == "csharp" && strings.HasPrefix(written, "/")
			if class.Lines.Contains(def.Lines) && !isAbsolute {
				written = joinPaths(prefix, written)
			}
			written = strings.NewReplacer("[controller]", strings.TrimSuffix(class.Name, "Controller"), "[action]", def.Name).Replace(written)
			r.routes = append(r.routes, route{place: place{r.id, a.line}, method: a.method, path: written, name: a.name, handler: handler{isAround: true}})
		}
	}
}

// mergeAnnotations joins a method that has no path, such as @GET, with the path that stands beside it.
func mergeAnnotations(annotations []annotation) []annotation {
	at := slices.IndexFunc(annotations, func(a annotation) bool { return !a.hasPath })
	isBare := func(a annotation) bool { return a.hasPath && a.method == "" }
	if at < 0 || !slices.ContainsFunc(annotations, isBare) {
		return annotations
	}
	for i, a := range annotations {
		if isBare(a) {
			annotations[i].method = annotations[at].method
		}
	}
	return slices.DeleteFunc(annotations, func(a annotation) bool { return !a.hasPath })
}

// classPrefix returns the path of a class or, in C#, the one that it inherits.
func (r *routeReader) classPrefix(class syntax.Definition, depth int) string {
	const maxDepth = 3
	for _, a := range r.annotationsOf(class) {
		if a.hasPath {
			return a.path
		}
	}
	_, bases, _ := strings.Cut(r.Slice(class.Signature), " : ")
	base := firstWord(bases)
	if r.language != "csharp" || base == "" || depth == maxDepth {
		return ""
	}
	definers := r.snapshot.Postings(lexical.Defines, base)
	if len(definers) != 1 {
		return ""
	}
	id := definers[0].File
	outer := routeReader{source: &source{Lines: r.snapshot.Document(id).Lines, id: id, language: r.language}, snapshot: r.snapshot}
	for _, def := range r.snapshot.Outline(id).Definitions {
		if def.Name == base && def.Role == syntax.Type {
			return outer.classPrefix(def, depth+1)
		}
	}
	return ""
}

func (s *source) annotationsOf(def syntax.Definition) (found []annotation) {
	for number := def.Lines.Start; number <= min(def.Signature.Start, s.Count()); number++ {
		line := s.Line(number)
		if !hasAnyPrefix(strings.TrimLeft(line, " \t*"), "@", "[", "#[") {
			continue
		}
		for _, match := range annotationName().FindAllStringSubmatchIndex(line, -1) {
			name := line[match[2]:match[3]]
			a := annotation{line: number, method: methodOf(name)}
			if a.method == "" && !pathAnnotations[name] || line[match[0]] == ',' && !strings.HasPrefix(name, "Http") {
				continue
			}
			rest := s.Text[s.Offset(number)+match[3]:]
			if strings.HasPrefix(rest, "(") {
				a.read(rest[1:max(closing(rest[:min(len(rest), maxCallBytes)], 0), 1)])
			}
			found = append(found, a)
		}
	}
	return found
}

func (a *annotation) read(arguments string) {
	a.name = cmp.Or(option(arguments, "name"), option(arguments, "Name"))
	for _, value := range []string{arguments, optionText(arguments, "value"), optionText(arguments, "path")} {
		value = strings.TrimLeft(value, "{[ \t\n")
		if value != "" && isQuote(value[0]) {
			a.path, a.hasPath = firstString(value), true
		}
	}
	listed := append(optionWords(arguments, "method"), optionWords(arguments, "methods")...)
	listed = slices.DeleteFunc(listed, func(word string) bool { return !methods[word] })
	if len(listed) == 1 {
		a.method = listed[0]
	}
}

func isFunction(def syntax.Definition) bool {
	return def.Role == syntax.Function || def.Role == syntax.Declaration
}

// annotated returns the innermost definition that holds a line, which may be one of its decorators.
func annotated(outline *syntax.Outline, line int) (in syntax.Definition) {
	for _, def := range outline.Definitions {
		if def.Lines.Has(line) && (def.Role == syntax.Type || isFunction(def)) {
			in = def
		}
	}
	return in
}
