package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// url is a path that some code asks for.
type url struct {
	literal
	path         segments
	method       string
	isRequest    bool // it is given to a function that makes requests
	isWrite      bool // its method is not known, but sends something
	isNavigation bool // it is where a link or a redirect leads
	isUnrooted   bool // it starts with a value, or without a slash
}

var (
	requestCall    = text.Pattern(`(?i)^(get|post|put|patch|del|delete|head|send|ajax|axios|ky|got)(as|from)?(json|string|stream|form|file|bytearray)?(async)?$|fetch|request|query$|mutation$|swr|api|eventsource|websocket|beacon`)
	navigationCall = text.Pattern(`(?i)href|^to$|^action$|^src$|redirect|navigate|^push$|^goto$|^visit$|link(_to)?$|location|url$|uri$|route|endpoint|^form_`)
	// These take a path that is not asked for: a file's, or one that is only compared or cut.
	otherCall = text.Pattern(`(?i)^(import|require|from|mock|join|resolve|open|split|r?strip|includes|indexof|contains|endswith|hassuffix|trim\w*|replaceall|describe|it|test)$|file|dir`)
	localHost = text.Pattern(`^(localhost|127\.0\.0\.1|0\.0\.0\.0|testserver|\x00+)(:[\d\x00]+)?$`)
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
	u.readCall(c, s.Line(lit.line))
	isAsked := u.isRequest || u.isNavigation && (!u.isUnrooted || c.label == "href" || strings.HasPrefix(written, hole))
	if !hasSlash {
		return u, u.isRequest && strings.Contains(strings.ToLower(c.receiver), "client")
	}
	return u, isAsked || !otherCall().MatchString(c.name) && (!u.isUnrooted || strings.HasPrefix(written, hole+"/"))
}

func (u *url) readCall(c call, line string) {
	u.isNavigation = navigationCall().MatchString(c.label) || c.label == "" && navigationCall().MatchString(c.name)
	u.isRequest = requestCall().MatchString(c.name) && (!u.isNavigation || c.label == "url")
	if !u.isRequest {
		u.method = methodOf(option(line, "method"))
		if u.method == "" && (c.label == "href" || c.label == "src" || c.name == "visit" || strings.HasPrefix(c.name, "redirect")) {
			u.method = "GET"
		}
		return
	}
	u.isNavigation = false
	for _, part := range xref.SpellingOf(c.name) {
		if part == "del" {
			part = "delete"
		}
		u.method = cmp.Or(methodOf(part), u.method)
		u.isWrite = u.isWrite || part == "update" || part == "mutation" || part == "beacon"
	}
	for _, word := range wordsOf(c.first) { // as in NewRequest(http.MethodPut, "/a")
		word = strings.TrimPrefix(word, "Method")
		if syntax.IsCapitalised(word) {
			u.method = cmp.Or(methodOf(word), u.method)
		}
	}
	u.method = cmp.Or(methodOf(option(c.rest, "method")), u.method)
}

// allows reports whether a route takes the URL's method, as far as either is known.
func (u url) allows(r *route) bool {
	return r.method == "" || r.method == u.method || u.method == "" && (!u.isWrite || r.method != "GET" && r.method != "DELETE")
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
