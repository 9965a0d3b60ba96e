package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// In a path, these stand for what is known only at run time.
const (
	hole     = "\x00" // a parameter of a route, or a value put into a URL
	catchAll = "\x01" // any number of segments
)

// segments is a path cut at its slashes, in lower case.
type segments []string

func segmentsOf(written string) segments {
	return strings.FieldsFunc(strings.ToLower(written), func(r rune) bool { return r == '/' })
}

// A route's optional parts expand to at most this many patterns.
const maxPatterns = 16

// patternsOf reads the path of a route, in any framework's notation. Each optional part doubles the result.
func patternsOf(written string) (patterns []segments) {
	for _, variant := range expand(strings.NewReplacer("^", "", "/?$", "", `\.`, ".", "{$}", "").Replace(written)) {
		patterns = append(patterns, segmentsOf(strings.TrimSuffix(variant, "$")))
	}
	return patterns
}

func expand(written string) []string {
	variants := []string{""}
	for at := 0; at < len(written); {
		size, choices := parameter(written, at)
		if len(variants)*len(choices) > maxPatterns {
			choices = choices[:1]
		}
		var longer []string
		for _, choice := range choices {
			for _, variant := range variants {
				longer = append(longer, variant+choice)
			}
		}
		variants, at = longer, at+size
	}
	return variants
}

// parameter reads one piece of a route's path, and returns its length and what it may stand for.
func parameter(written string, at int) (size int, choices []string) {
	rest := written[at:]
	switch rest[0] {
	case '{', '[', '(':
		if end := closing(rest, 0); end > 0 {
			return end + 1, bracketed(rest[0], rest[1:end])
		}
	case '<':
		if end := strings.IndexByte(rest, '>'); end > 0 {
			return end + 1, bracketed('<', rest[1:end])
		}
	case '*':
		return 1 + len(firstWord(rest[1:])), []string{catchAll}
	case ':', '$':
		name := firstWord(rest[1:])
		if name == "" || at > 0 && strings.IndexByte("/~@.-(", written[at-1]) < 0 {
			break
		}
		size = 1 + len(name)
		if strings.HasPrefix(rest[size:], `(\`) { // a constraint
			size += closing(rest[size:], 0) + 1
		}
		switch {
		case strings.HasPrefix(rest[size:], "?"):
			return size + 1, []string{hole, ""}
		case hasAnyPrefix(rest[size:], "*", "+"):
			return size + 1, []string{catchAll}
		}
		return size, []string{hole}
	}
	size = 1 + len(firstWord(rest[1:]))
	return size, []string{rest[:size]}
}

func bracketed(open byte, inside string) []string {
	_, template, isTemplate := strings.Cut(inside, "=")
	switch {
	case open == '(' && hasAnyPrefix(inside, "/", ".:", ":"):
		return append(expand(inside), "")
	case open == '{' && isTemplate && !strings.Contains(inside, ":"): // {name=shelves/*/books/*}
		return []string{strings.NewReplacer("**", catchAll, "*", hole).Replace(template)}
	case strings.Contains(inside, "..") || hasAnyPrefix(inside, "*", "path:") || hasAnySuffix(inside, ":path", ".*", ".+"):
		return []string{catchAll}
	case strings.HasSuffix(inside, "?") || open == '[' && strings.HasPrefix(inside, "["):
		return []string{hole, ""}
	}
	return []string{hole}
}

// withHoles replaces what a string interpolates or formats.
func withHoles(value string) string {
	var out strings.Builder
	for at := 0; at < len(value); {
		size := holeSize(value[at:])
		if size > 0 {
			out.WriteString(hole)
		} else {
			out.WriteByte(value[at])
		}
		at += max(size, 1)
	}
	return out.String()
}

func holeSize(rest string) int {
	if size := interpolation(rest); size > 0 {
		return size
	}
	switch {
	case rest[0] == '{':
		return closing(rest, 0) + 1
	case hasAnyPrefix(rest, `\(`, "%{"):
		return closing(rest, 1) + 1
	case hasAnyPrefix(rest, "%s", "%d", "%v", "%@"):
		return 2
	case rest[0] == '$' && firstWord(rest[1:]) != "":
		return 1 + len(firstWord(rest[1:]))
	}
	return 0
}

// How well a segment of a URL fits one of a route. A route's own word counts for more than a parameter, as it does in a router.
const (
	noFit        = -1
	guessedFit   = 0 // a value where the route has a word
	catchAllFit  = 1
	parameterFit = 2
	valueFit     = 3 // a value where the route has a parameter
	wordFit      = 5
)

// fit is how well a URL fits a route.
type fit struct {
	points  int
	words   int  // the segments that both spell out, besides such as "api"
	isLoose bool // it takes a guess
}

var (
	// A client often has these in its base URL, and a server in a prefix that is set elsewhere.
	isBase  = text.Pattern(`^(api|rest|v\d+\w*)$`)
	formats = text.Set(".json .html .xml .rss .atom .csv")
)

// fitOf compares whole paths.
func fitOf(url, route segments) (f fit, fits bool) {
	for at, wanted := range route {
		if wanted == catchAll {
			f.points += catchAllFit
			return f, at == len(route)-1
		}
		if at >= len(url) {
			return f, false
		}
		points := segmentFit(url[at], wanted)
		if points == noFit && at == len(url)-1 && formats[path.Ext(url[at])] {
			points = segmentFit(strings.TrimSuffix(url[at], path.Ext(url[at])), wanted) - 1
		}
		if points <= noFit || points == guessedFit && at < len(url)-1 {
			return f, false
		}
		if points >= wordFit-1 && !isBase().MatchString(wanted) {
			f.words++
		}
		f.points += points
		f.isLoose = f.isLoose || points == guessedFit
	}
	return f, len(url) == len(route)
}

func segmentFit(given, wanted string) int {
	wanted = strings.ReplaceAll(wanted, catchAll, hole)
	start, _, hasParameter := strings.Cut(wanted, hole)
	end := wanted[strings.LastIndex(wanted, hole)+1:]
	switch {
	case wanted == hole && given == hole:
		return valueFit
	case wanted == hole:
		return parameterFit
	case given == wanted, strings.TrimRight(given, hole) == wanted: // a value at the end is often the query
		return wordFit
	case hasParameter && len(given) > len(start+end) && strings.HasPrefix(given, start) && strings.HasSuffix(given, end):
		return wordFit - 1
	case given == hole && !hasParameter:
		return guessedFit
	}
	return noFit
}

// bestFit also tries the paths without the base that only one of them has. That counts for less, and is a guess.
func bestFit(url, route segments) (f fit, fits bool) {
	const penalty = 1
	f, fits = fitOf(url, route)
	if fits && f.words > 0 {
		return f, true
	}
	shortURL, shortRoute := withoutBase(url), withoutBase(route)
	switch {
	case len(shortURL) == len(url) && len(shortRoute) < len(route):
		f, fits = fitOf(url, shortRoute)
	case len(shortURL) < len(url) && len(shortRoute) == len(route):
		f, fits = fitOf(shortURL, route)
	case len(url)-len(shortURL) < len(route)-len(shortRoute): // "/v1/users" and "/api/v1/users"
		f, fits = fitOf(url, route[len(route)-len(shortRoute)-(len(url)-len(shortURL)):])
	default:
		return f, fits && slices.Equal(url, route) && !slices.Contains(url, hole)
	}
	f.points, f.isLoose = f.points-penalty, true
	return f, fits && f.words > 0
}

func withoutBase(s segments) segments {
	for len(s) > 0 && (s[0] == "api" || s[0] == "rest" || s[0][0] == 'v' && isBase().MatchString(s[0])) {
		s = s[1:]
	}
	return s
}

func joinPaths(prefix, rest string) string {
	return strings.TrimRight(prefix, "/") + "/" + strings.TrimLeft(rest, "/^")
}
