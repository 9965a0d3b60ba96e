package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/kind"
)

// Listing is where something is defined and used, by file and line.
type Listing struct {
	Definitions []Target // Is is empty for those that the resolver found
	Uses        []xref.Use
}

func (found *Listing) add(s *source, line int, certainty xref.Kind) {
	found.Uses = append(found.Uses, xref.Use{File: s.id, Line: line, Kind: certainty, Text: s.Line(line)})
}

// IsString reports whether a query can be no name in code: it is a URL, perhaps after its method, or a command's option.
func IsString(written string) bool {
	method, rest, _ := strings.Cut(written, " ")
	return hasAnyPrefix(written, "/", "-", "http://", "https://") || methods[method] && strings.HasPrefix(rest, "/")
}

// Search adds the other side of a query's links to the definitions and uses that the resolver found.
// A name that code defines gets the slower searches, for tables, columns and keys, only with allSpellings.
func (l *Linker) Search(q xref.Query, sites []xref.Site, uses []xref.Use, allSpellings bool) Listing {
	found := Listing{targetsOf("", sites), uses}
	switch {
	case strings.HasPrefix(q.Written, "-"):
		l.searchOption(q.Written, &found)
	case IsString(q.Written):
		l.searchURL(q.Written, &found)
	case q.Name != "":
		l.searchName(q, l.meaningsOf(q, sites, uses, allSpellings), &found)
	}
	if allSpellings && !IsString(q.Written) {
		l.searchSpellings(q.Name, &found)
	}
	if len(found.Definitions) > len(sites) || len(found.Uses) != len(uses) {
		l.finish(&found)
	}
	return found
}

// A word that has more lines than this is a keyword or plain English, and no key or column.
const maxStringUses = 5000

// meanings says what a name may be besides a name in code.
type meanings struct{ variable, rpc, field, table, column, key, route bool }

// meaningsOf judges by what the resolver found, and reads nothing.
func (l *Linker) meaningsOf(q xref.Query, sites []xref.Site, uses []xref.Use, allSpellings bool) (may meanings) {
	isIn := func(languages ...string) bool {
		return slices.ContainsFunc(sites, func(site xref.Site) bool { return slices.Contains(languages, l.Files[site.File].Language) })
	}
	isCode := slices.ContainsFunc(sites, func(site xref.Site) bool { return site.IsSymbol() && !maySetVariables(&l.Files[site.File]) })
	mentions, isVariable := 0, isVariableName(q.Written)
	quoted, anyGraphQL := []string{`"` + q.Written + `"`, "'" + q.Written + "'"}, l.withAny(graphQLTerms) != nil
	for at := range uses {
		use := &uses[at]
		if isVariable && containsAny(use.Text, "env", "Env", "ENV") && isProductCode(&l.Files[use.File]) {
			may.variable = may.variable || isVariableRead(use.Text[:max(strings.LastIndex(use.Text, q.Written), 0)])
		}
		if use.Kind != xref.Mention {
			continue
		}
		mentions++
		may.table = may.table || isProductCode(&l.Files[use.File]) && namesTable(use.Text, q.Name)
		may.field = may.field || anyGraphQL && l.hasGraphQL(use.File)
		may.key = may.key || q.Owner != "" && containsAny(use.Text, quoted...)
	}
	isString := allSpellings || !isCode && 2*mentions >= len(uses) && len(uses) <= maxStringUses
	isWord := firstWord(q.Name) == q.Name
	isInSchema := isWord && q.Path == "" && (isString || isIn("sql", "prisma"))
	return meanings{
		variable: isVariable && (may.variable || !isCode),
		rpc:      isWord && (!isCode || allSpellings || isIn("protobuf")),
		field:    isWord && (isString || allSpellings || isIn("graphql") || rootTypes[q.Owner] || may.field),
		table:    q.Owner == "" && q.Path == "" && (isInSchema || may.table),
		column:   isInSchema,
		key:      isString || may.key,
		route:    !isCode && (isString || hasAnySuffix(q.Name, "_path", "_url")),
	}
}

func (l *Linker) searchName(q xref.Query, may meanings, found *Listing) {
	if may.variable {
		l.searchVariable(q.Written, found)
		return
	}
	if may.rpc {
		l.searchRPC(q, found)
	}
	if may.field {
		l.searchField(q, found)
	}
	isTable := may.table && l.tableTargets(q.Name) != nil
	if isTable {
		l.searchTable(q.Name, found)
	} else if may.column {
		l.searchColumn(q.Owner, q.Name, found)
	}
	if may.key {
		l.searchKey(q.Written, found)
	}
	if may.route && len(found.Definitions) == 0 {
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
