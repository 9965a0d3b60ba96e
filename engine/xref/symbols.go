package xref

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// unit is a compilation unit: a file as the resolver reads it, with what has been worked out of it so far.
type unit struct {
	*refs.File
	*refs.Dialect
	id       index.ID
	path     string
	language *lang.Language
	isRead   bool // its code was parsed, so a word that is no reference is in a string or a comment

	byName   map[string][]refs.SymbolID
	referred map[refs.ExprID][]value
	values   map[refs.ExprID][]value
	locals   map[string]bool
	imports  map[string][]index.ID
}

func (r *Resolver) unit(id index.ID) *unit {
	u := r.units[id]
	if u == nil {
		u = r.read(id)
		r.units[id] = u
	}
	return u
}

// read may be called from any goroutine.
func (r *Resolver) read(id index.ID) *unit {
	file := &r.Files[id]
	u := &unit{File: r.Snapshot.References(id), id: id, path: file.Path, language: lang.Named(file.Language)}
	u.Dialect, u.isRead = u.language.Dialect(), u.File != nil
	if !u.isRead {
		u.File = refs.OfOutline(r.Outline(id).Declared())
	}
	if u.Has(refs.Markup) {
		u.AddComponent(componentName(u.path), lastLine(r.Outline(id)))
	}
	u.byName, u.referred, u.values = map[string][]refs.SymbolID{}, map[refs.ExprID][]value{}, map[refs.ExprID][]value{}
	return u
}

// named returns the file's symbols of a name, extensions included.
func (u *unit) named(name string) []refs.SymbolID {
	ids, known := u.byName[name]
	if known {
		return ids
	}
	if number := u.Lookup(name); number != 0 || name == "" {
		for id := 1; id < len(u.Symbols); id++ {
			if s := &u.Symbols[id]; s.Name == number && (name != "" || s.Kind == refs.Wildcard) {
				ids = append(ids, refs.SymbolID(id))
			}
		}
	}
	u.byName[name] = ids
	return ids
}

// hasLocal reports whether any function of the file has a variable of a name.
func (u *unit) hasLocal(name string) bool {
	if u.locals == nil {
		u.locals = map[string]bool{}
		for i := range u.Exprs {
			if e := &u.Exprs[i]; e.Op == refs.Local && e.Of == refs.Nothing {
				u.locals[u.Names[e.Name]] = true
			}
		}
	}
	return u.locals[name]
}

// symbol is something that a file declares. With id 0 it is the file itself.
type symbol struct {
	unit *unit
	id   refs.SymbolID
}

func (s symbol) data() *refs.Symbol { return &s.unit.Symbols[s.id] }
func (s symbol) kind() refs.Kind    { return s.data().Kind }
func (s symbol) name() string       { return s.unit.Names[s.data().Name] }
func (s symbol) line() int          { return int(s.data().Line) }
func (s symbol) parent() symbol     { return symbol{s.unit, s.data().Parent} }

func (s symbol) isType() bool { return s.kind() == refs.Type || s.kind() == refs.Interface }

// holdsMembers reports whether what is declared in s belongs to a type.
func (s symbol) holdsMembers() bool { return s.isType() || s.kind() == refs.Extension }

func (s symbol) isMember() bool { return s.parent().holdsMembers() }

func (s symbol) isInHeader() bool { return lang.IsHeader(s.unit.path) }

// isAtTop reports whether s is declared at the top of its file, if only as an extension of some type.
func (s symbol) isAtTop() bool {
	return s.parent().id == 0 || s.parent().kind() == refs.Extension && s.parent().parent().id == 0
}

// children returns what s itself declares under a name. The wildcard imports have the empty name.
func (s symbol) children(name string) (children []symbol) {
	for _, id := range s.unit.named(name) {
		if child := (symbol{s.unit, id}); child.parent() == s && child.kind() != refs.Extension {
			children = append(children, child)
		}
	}
	return children
}

// owner names the type or namespace that s belongs to. A literal takes the name of the alias or the variable that it is given to.
func (s symbol) owner() string {
	parent := s.parent()
	if parent.id == 0 || parent.name() != "" {
		return parent.name()
	}
	if parent.parent().kind() == refs.TypeAlias {
		return parent.parent().name()
	}
	for _, other := range s.unit.Symbols[parent.id:] {
		if value := s.unit.Exprs[other.Value]; other.Kind == refs.Variable && value.Op == refs.Declared && value.With == int32(parent.id) {
			return s.unit.Names[other.Name]
		}
	}
	return ""
}

// isDefinition reports whether people would call s a definition. A key of a literal or an import is none.
func (r *Resolver) isDefinition(s symbol) bool {
	parent := s.parent()
	switch s.kind() {
	case refs.Import, refs.Wildcard, refs.Extension, refs.TypeParameter:
		return false
	case refs.Assigned: // it may be inherited, or declared as well
		return slices.ContainsFunc(r.findMember(value{sort: declared, symbol: parent}, wanted{name: s.name()}), func(v value) bool { return v.symbol == s })
	}
	return s.data().Outlined > 0 || parent.kind() != refs.Type || parent.name() != "" || s.kind() == refs.Function
}

// site describes a symbol as its file's outline does.
func (r *Resolver) site(s symbol) Site {
	if at := s.data().Outlined; at > 0 {
		if definitions := r.Outline(s.unit.id).Definitions; int(at) <= len(definitions) { // or the index is damaged, and says so
			return Site{s.unit.id, definitions[at-1]}
		}
	}
	def := syntax.Definition{Name: s.name(), Owner: s.owner(), Role: syntax.Value}
	def.Lines, def.Signature = text.Range{Start: s.line(), End: int(s.data().End)}, text.Range{Start: s.line(), End: s.line()}
	switch s.kind() {
	case refs.Function:
		def.Role = syntax.Function
	case refs.Type, refs.Interface, refs.TypeAlias, refs.Namespace:
		def.Role = syntax.Type
	}
	return Site{s.unit.id, def}
}

func (r *Resolver) sites(symbols []symbol) (sites []Site) {
	for _, s := range symbols {
		if site := r.site(s); !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}

// symbolsAt is the reverse of sites.
func (r *Resolver) symbolsAt(sites []Site) (symbols []symbol) {
	for _, site := range sites {
		u := r.unit(site.File)
		for _, id := range u.named(site.Name) {
			if s := (symbol{u, id}); s.line() == site.Signature.Start && s.kind() != refs.Extension {
				symbols = append(symbols, s)
			}
		}
	}
	return symbols
}

// declarations returns the symbols of a name that the outlines have, in the files that code in from can refer to.
func (r *Resolver) declarations(from *unit, name string, isWanted func(index.ID) bool) (symbols []symbol) {
	for _, p := range r.Definers(name) {
		if !lang.SameFamily(from.language.Name, r.Files[p.File].Language) || !isWanted(p.File) {
			continue
		}
		u := r.unit(p.File)
		for _, id := range u.named(name) {
			if s := (symbol{u, id}); s.kind() != refs.Extension && s.kind() != refs.Import {
				symbols = append(symbols, s)
			}
		}
	}
	return symbols
}

func anyFile(index.ID) bool { return true }
