package xref

import (
	"cmp"
	"slices"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// Reference is a name in the code, and the project's definitions that it means.
type Reference struct {
	Name   string
	Line   int
	IsCall bool
	Kind   Kind   // Certain or Possible
	Sites  []Site // the likeliest first; several are overloads, or the definitions between which nothing decides
}

// If more files than this define a name, such as "get", an unresolved use is matched only with its own file and its imports.
const maxCommonDefiners = 8

// References returns what some lines of a file call or refer to, in order. Local variables and
// what is not the project's are left out. Where a name has the same meaning again, only its first line is given.
func (r *Resolver) References(file index.ID, lines text.Range) (references []Reference) {
	u := r.unit(file)
	seen := map[Site]int{}
	for _, id := range u.referencesIn(lines, "") {
		reference := r.reference(u, id)
		if reference.Sites == nil {
			continue
		}
		at, isSeen := seen[reference.Sites[0]]
		if isSeen {
			first := &references[at]
			first.IsCall, first.Kind = first.IsCall || reference.IsCall, max(first.Kind, reference.Kind)
			continue
		}
		seen[reference.Sites[0]] = len(references)
		references = append(references, reference)
	}
	return references
}

func (u *unit) referencesIn(lines text.Range, name string) (ids []refs.ExprID) {
	number := u.Lookup(name)
	for id := range u.Exprs {
		if e := &u.Exprs[id]; (name == "" || e.Name == number) && lines.Has(int(e.Line)) && e.IsReference() {
			ids = append(ids, refs.ExprID(id))
		}
	}
	slices.SortStableFunc(ids, func(a, b refs.ExprID) int { return cmp.Compare(u.Exprs[a].Line, u.Exprs[b].Line) })
	return ids
}

// At returns what a name on a line means. On a definition's own line that is the definition,
// and in a comment, a string or a document it may be any definition of the name.
func (r *Resolver) At(file index.ID, line int, name string) Reference {
	u, best := r.unit(file), Reference{Name: name, Line: line}
	ids := u.referencesIn(text.Range{Start: line, End: line}, name)
	for _, id := range ids {
		if reference := r.reference(u, id); reference.Kind > best.Kind {
			best = reference
		}
	}
	for _, id := range u.named(name) {
		s := symbol{u, id}
		switch {
		case s.line() != line || best.Kind == Certain:
		case s.kind() == refs.Import:
			best.Sites = r.sites(symbolsOf(r.follow([]symbol{s})))
			best.Kind = Certain
		case r.isDefinition(s):
			best.Kind, best.Sites = Certain, []Site{r.site(s)}
		}
	}
	if best.Kind == unrelated && ids == nil {
		best.Kind, best.Sites = Possible, r.sites(r.byNearness(u, slices.Clone(r.definitions(name))))
	}
	return best
}

func (r *Resolver) reference(u *unit, id refs.ExprID) Reference {
	e := &u.Exprs[id]
	reference := Reference{Name: u.Names[e.Name], Line: int(e.Line), IsCall: e.Arity > 0}
	values := r.refer(u, id)
	symbols := slices.DeleteFunc(symbolsOf(values), func(s symbol) bool { return s.name() == "" || !r.isDefinition(s) })
	isDoubtful := func(v value) bool {
		return v.sort == unknown || v.sort == missing || v.isForeign() && v.receiver == nil
	}
	if len(symbols) == 0 && e.Op != refs.Label && slices.ContainsFunc(values, isDoubtful) {
		symbols = r.guess(u, id)
	}
	if len(symbols) > 0 {
		symbols = r.byNearness(u, symbols)
		reference.Kind, reference.Sites = max(r.judge(u, id, symbols[:1]), Possible), r.sites(symbols)
	}
	return reference
}

// guess returns the definitions that a reference may mean, when the syntax does not tell.
func (r *Resolver) guess(u *unit, id refs.ExprID) []symbol {
	name := u.Names[u.Exprs[id].Name]
	isCommon := len(r.Definers(name)) > maxCommonDefiners
	symbols := r.declarations(u, name, func(file index.ID) bool {
		there := r.Files[file].Kind
		return (there == kind.Source || there == kind.Generated || there == r.Files[u.id].Kind) && (!isCommon || r.distance(u, file) <= imported)
	})
	return slices.DeleteFunc(symbols, func(s symbol) bool { return !r.isDefinition(s) || r.judge(u, id, []symbol{s}) == unrelated })
}

// How far one file is from another.
const (
	sameFile = iota
	imported
	sameFolder
	importedByImported
	far
)

func (r *Resolver) distance(from *unit, file index.ID) int {
	imports := func(importer index.ID) bool {
		_, found := slices.BinarySearch(r.Graph()[importer], file)
		return found
	}
	switch {
	case file == from.id:
		return sameFile
	case imports(from.id):
		return imported
	case r.inFolderOf(from)(file):
		return sameFolder
	case slices.ContainsFunc(r.Graph()[from.id], imports):
		return importedByImported
	}
	return far
}

// byNearness sorts symbols: those with a body before their declarations, then the nearer first.
func (r *Resolver) byNearness(from *unit, symbols []symbol) []symbol {
	rank := func(s symbol) int {
		if r.site(s).Role == syntax.Declaration {
			return far + 1 + r.distance(from, s.unit.id)
		}
		return r.distance(from, s.unit.id)
	}
	slices.SortStableFunc(symbols, func(a, b symbol) int { return rank(a) - rank(b) })
	return symbols
}

// IsLikely reports whether a reference very probably means the first of its sites.
// If the receiver is unknown, the name must have few definitions, and a plain word such as "get" must be a call of a function.
func (ref Reference) IsLikely() bool {
	if len(ref.Sites) == 0 || ref.Kind == Certain {
		return len(ref.Sites) > 0
	}
	return len(ref.Sites) <= 2 && (terms.IsCompound(ref.Name) || ref.IsCall && ref.Sites[0].Role == syntax.Function)
}

// Resolve returns the one definition that a use in a file's outline very probably means.
func (r *Resolver) Resolve(use syntax.Reference, from index.ID) (Site, bool) {
	u := r.unit(from)
	if len(r.Definers(use.Name)) == 0 {
		return Site{}, false
	}
	for _, id := range u.referencesIn(text.Range{Start: use.Line, End: use.Line}, use.Name) {
		if reference := r.reference(u, id); reference.IsLikely() {
			return reference.Sites[0], true
		}
	}
	if u.Has(refs.Markup) {
		if found := symbolsOf(r.lookup(symbol{unit: u}, wanted{name: use.Name}, false)); found != nil {
			return r.site(found[0]), true
		}
	}
	return Site{}, false
}
