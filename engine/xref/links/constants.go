package links

import (
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// A constant in the place of a route's path: `path: Paths.HOME`, or `r.Get(homePath, show)`.
var pathConstant = text.Pattern(`(?:\bpath(?:: |=\{)|\.(?:[gG]et|[pP]ost|[pP]ut|[dD]elete|GET|POST|PUT|DELETE|Handle|HandleFunc|Group|use)\()((?:\w+\.)?(\w+))[,})]`)

// paths returns, in order, a file's strings and the constants that stand where a path does, each with its value.
func (r *routeReader) paths() []literal {
	found := r.literals(r.All())
	for number := 1; number <= r.Count(); number++ {
		line := r.Line(number)
		if len(line) > maxLineBytes || !containsAny(line, "path", "Path", "PATH", "oute", "OUTE", "refix", "URL") {
			continue
		}
		for _, match := range pathConstant().FindAllStringSubmatchIndex(line, -1) {
			if value := r.constant(line[match[4]:match[5]]); value != "" {
				found = append(found, literal{r.Offset(number) + match[2], r.Offset(number) + match[3], number, value})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b literal) int { return a.start - b.start })
	return found
}

// constant returns the path that a name is given in the file, or in one that it imports.
func (r *routeReader) constant(name string) string {
	if name != strings.ToUpper(name) && !containsAny(name, "Path", "Route", "Prefix", "URL") {
		return "" // a variable
	}
	if value := r.pathNamed(name); value != "" {
		return value
	}
	having := r.snapshot.Postings(lexical.Body, terms.Whole(name))
	for _, id := range slices.Concat(r.snapshot.ImportTargets(r.id)...) {
		if !slices.ContainsFunc(having, func(p index.Posting) bool { return p.File == id }) {
			continue
		}
		imported := source{Lines: r.snapshot.Document(id).Lines}
		if value := imported.pathNamed(name); value != "" {
			return value
		}
	}
	return ""
}

func (s *source) pathNamed(name string) string {
	for o := range s.occurrences(name) {
		value := strings.TrimLeft(o.after, " :=")
		if len(value) < len(o.after) && len(value) > 1 && isQuote(value[0]) && value[1] == '/' {
			return firstString(value)
		}
	}
	return ""
}
