package xref

import (
	"path"
	"slices"
	"strings"
)

// Query is a name as a user writes it: "name", "Owner.name", "path:name" or "path:Owner.name".
type Query struct {
	Written string
	Path    string // a file or a folder from the root, or the end of a file's path
	Owner   string // a type, a namespace, a package or a module
	Name    string
}

// ParseQuery splits a name. An owner may also be written with "::", "#" or "->", and a function with "()".
func ParseQuery(written string) (q Query) {
	q.Written = strings.TrimSuffix(strings.TrimSpace(written), "()")
	written = strings.NewReplacer("::", ".", "->", ".", `\`, ".").Replace(q.Written)
	if at := strings.LastIndexByte(written, ':'); at > 0 {
		q.Path, written = path.Clean(written[:at]), written[at+1:]
	}
	q.Name = written
	if at := strings.LastIndexAny(written, ".#"); at > 0 {
		if written[at-1] == '.' { // a private name, as in "Owner.#name"
			at--
		}
		q.Owner, q.Name = strings.Trim(lastName(written[:at]), "(*)"), written[at+1:]
	}
	return q
}

// Definitions returns the definitions that a query means, by file and line.
// If the owner only inherits the name, they are the ones that it inherits.
func (r *Resolver) Definitions(q Query) []Site {
	found := slices.DeleteFunc(slices.Clone(r.definitions(q.Name)), func(s symbol) bool { return !q.isAt(s.unit.path) })
	found = prefer(found, func(s symbol) bool { return s.unit.path == q.Path })
	if q.Owner == "" {
		return r.sites(found)
	}
	owned := slices.DeleteFunc(slices.Clone(found), func(s symbol) bool { return s.owner() != q.Owner && r.site(s).Owner != q.Owner })
	if len(owned) == 0 {
		owned = r.inherited(q)
	}
	if len(owned) == 0 {
		owned = slices.DeleteFunc(found, func(s symbol) bool {
			return s.isMember() || !slices.Contains([]string{Stem(s.unit.path), path.Base(path.Dir(s.unit.path)), lastName(s.unit.Package)}, q.Owner)
		})
	}
	return r.sites(owned)
}

func (q Query) isAt(file string) bool {
	return q.Path == "" || q.Path == "." || strings.HasPrefix(file+"/", q.Path+"/") || strings.HasSuffix(file, "/"+q.Path)
}

func (r *Resolver) inherited(q Query) (members []symbol) {
	for _, p := range r.Definers(q.Owner) {
		u := r.unit(p.File)
		for _, id := range u.named(q.Owner) {
			if t := (symbol{u, id}); t.isType() && q.isAt(u.path) {
				members = append(members, symbolsOf(r.findMember(value{sort: declared, symbol: t}, wanted{name: q.Name}))...)
			}
		}
	}
	return members
}

func symbolsOf(values []value) (symbols []symbol) {
	for _, v := range values {
		if v.sort == named {
			symbols = append(symbols, v.symbol)
		}
	}
	return symbols
}

// definitions returns every definition of a name, those that no outline has included.
func (r *Resolver) definitions(name string) []symbol {
	found, known := r.defined[name]
	if known {
		return found
	}
	files := append(r.filesWith(name), r.componentsNamed(name)...)
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		u, start := r.unit(file), len(found)
		for _, id := range u.named(name) {
			if s := (symbol{u, id}); r.isDefinition(s) {
				found = append(found, s)
			}
		}
		slices.SortStableFunc(found[start:], func(a, b symbol) int { return a.line() - b.line() })
	}
	r.defined[name] = found
	return found
}
