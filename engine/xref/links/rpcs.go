package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// rpcsNamed returns the methods of Protobuf's services that have a name, in any spelling.
func (l *Linker) rpcsNamed(name string) []xref.Site {
	return l.allRPCs()[folded(name)]
}

func (l *Linker) allRPCs() map[string][]xref.Site {
	if l.rpcs != nil {
		return l.rpcs
	}
	l.rpcs = map[string][]xref.Site{}
	for _, id := range l.withTerm("rpc") {
		if l.Files[id].Language == "protobuf" {
			for _, site := range l.definedIn(id, isFunction) {
				l.rpcs[folded(site.Name)] = append(l.rpcs[folded(site.Name)], site)
			}
		}
	}
	return l.rpcs
}

// rpcSpellings returns a name as the generators of each language write it.
func rpcSpellings(name string) []string {
	parts := xref.SpellingOf(name)
	pascal := strings.ToUpper(name[:1]) + name[1:]
	if strings.Contains(name, "_") {
		pascal = ""
		for _, part := range parts {
			pascal += strings.ToUpper(part[:1]) + part[1:]
		}
	}
	if pascal == "" {
		return []string{name}
	}
	all := []string{name, pascal, strings.ToLower(pascal[:1]) + pascal[1:], strings.Join(parts, "_"), pascal + "Async"}
	slices.Sort(all)
	return slices.Compact(all)
}

// rpcTargets returns an RPC's handlers, and then the RPC.
func (l *Linker) rpcTargets(rpc xref.Site) []Target {
	return l.cached(RPC, l.Files[rpc.File].Path+":"+rpc.Owner+"."+rpc.Name, func() []Target {
		_, arguments, _ := strings.Cut(l.source(rpc.File).Slice(rpc.Code()), "(")
		request, _, _ := strings.Cut(arguments, ")")
		request = lastWord(strings.TrimSpace(request))
		var handlers []xref.Site
		for _, name := range rpcSpellings(rpc.Name) {
			for _, p := range l.Definers(name) {
				if !isProductCode(&l.Files[p.File]) || l.Files[p.File].Language == "protobuf" {
					continue
				}
				s := l.source(p.File)
				handlers = append(handlers, l.definedIn(p.File, func(def syntax.Definition) bool {
					return def.Name == name && def.Role == syntax.Function && s.serves(def, rpc.Owner, request)
				})...)
			}
		}
		return append(targetsOf(Handler, handlers), Target{rpc, RPC})
	})
}

// serves tells a handler from a function that only has its name: it takes the request or, where types are not written, is the service's.
func (s *source) serves(def syntax.Definition, service, request string) bool {
	if def.Signature.End > s.Count() || strings.Contains(def.Owner, "Client") {
		return false
	}
	signature := s.Slice(def.Signature)
	isUntyped := s.language == "python" || s.language == "ruby" || s.language == "javascript" || s.language == "elixir"
	return slices.Contains(wordList(signature), request) && (request != "Empty" || strings.Contains(s.Text, service)) ||
		isUntyped && strings.Contains(s.Text, service) && containsAny(signature, "req", "call")
}

// kindOfCall judges a word that is spelled like an RPC by what it is called on.
func kindOfCall(before, after string, rpc xref.Site) (certainty xref.Kind, isCall bool) {
	service := folded(strings.TrimSuffix(rpc.Owner, "Service"))
	if strings.HasSuffix(before, rpc.Owner+"/") {
		return xref.Certain, true
	}
	trimmed, isMember := strings.CutSuffix(before, ".")
	if !isMember {
		trimmed, isMember = strings.CutSuffix(before, "->")
	}
	receiver := folded(lastWord(strings.TrimRight(trimmed, " \t\n?!()")))
	isClient := containsAny(receiver, "client", "stub", "rpc") || receiver == "c" || receiver == "cli"
	hasRequest := strings.Contains(after, rpc.Name+"Request")
	switch {
	case !isMember:
		return xref.Possible, false
	case isClient && (strings.Contains(receiver, service) || hasRequest):
		return xref.Certain, true
	}
	return xref.Possible, isClient && len(xref.SpellingOf(rpc.Name)) > 1 || hasRequest || strings.Contains(receiver, service+"service")
}

func (l *Linker) rpcLinks(s *source, lines text.Range) (links []Link) {
	if len(l.allRPCs()) == 0 {
		return nil
	}
	if s.language == "protobuf" {
		for _, rpc := range l.definedIn(s.id, func(def syntax.Definition) bool { return isFunction(def) && lines.Has(def.Signature.Start) }) {
			targets := l.rpcTargets(rpc)
			links = append(links, Link{rpc.Name, rpc.Signature.Start, RPC, xref.Certain, targets[:len(targets)-1]})
		}
		return links
	}
	code := s.Slice(lines)
	for at, word := range wordsOf(code) {
		if at == 0 || strings.IndexByte("./>", code[at-1]) < 0 {
			continue
		}
		for _, rpc := range l.rpcsNamed(strings.TrimSuffix(word, "Async")) {
			line := s.lineAt(s.Offset(lines.Start) + at)
			if certainty, isCall := kindOfCall(code[:at], s.Line(line), rpc); isCall && !isComment(s.Line(line)) {
				links = append(links, Link{word, line, RPC, certainty, l.rpcTargets(rpc)})
			}
		}
	}
	isSettled := func(link Link) bool {
		return slices.ContainsFunc(links, func(other Link) bool {
			return other.Line == link.Line && other.Text == link.Text && other.Kind > link.Kind
		})
	}
	return slices.DeleteFunc(slices.Clone(links), isSettled)
}

// searchRPC lists an RPC, its handlers, and its callers in every language, those that go by its URL included.
func (l *Linker) searchRPC(q xref.Query, found *Listing) {
	for _, rpc := range l.rpcsNamed(q.Name) {
		if q.Owner != "" && folded(q.Owner) != folded(rpc.Owner) || !strings.HasSuffix(l.Files[rpc.File].Path, q.Path) {
			continue
		}
		found.Definitions = append(found.Definitions, l.rpcTargets(rpc)...)
		for _, name := range rpcSpellings(rpc.Name) {
			for _, s := range l.read(l.withAll(name, func(file *index.File) bool { return file.Kind != kind.Generated })) {
				for o := range s.occurrences(name) {
					before := s.Text[:s.Offset(o.line)+len(o.before)]
					if certainty, isCall := kindOfCall(before, o.after, rpc); isCall && s.isCode() && !isComment(s.Line(o.line)) {
						found.add(s, o.line, certainty)
					}
				}
			}
		}
		if strings.Contains(l.source(rpc.File).Slice(rpc.Lines), "api.http") {
			var routes []*route
			for line := rpc.Lines.Start; line <= rpc.Lines.End; line++ {
				routes = append(routes, l.routeTable().at[place{rpc.File, line}]...)
			}
			l.searchRequests(routes, found)
		}
	}
}
