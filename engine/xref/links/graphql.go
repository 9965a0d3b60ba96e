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

// field is a field of a GraphQL type, where a schema declares it or an operation selects it.
type field struct {
	owner, name string // the owner of a nested selection is not known
	line        int
	isSelected  bool
}

var (
	// GraphQL is recognised by its syntax, since it stands in files of its own and in the strings of any language.
	graphQLBlock = text.Pattern("(?m)(?:^|[`\"'])[ \\t]*(?:(query|mutation|subscription)\\b(?: +\\w+)? *(?:\\([^)]*\\))?|(?:extend )?type +(\\w+)(?: implements [\\w &,]+)?|fragment \\w+ on (\\w+)|(?:gql|graphql)\\(?`\\s*)[ \\t]*\\{")
	rootTypes    = text.Set("Query Mutation Subscription")
	resolverMark = text.Pattern(`(?i)resolver?|query|mutation|subscription|strawberry|SchemaMapping|\bfield\b`)
)

// graphQLFields returns the fields that are declared or selected in some lines.
func (s *source) graphQLFields(lines text.Range) (fields []field) {
	code := s.Slice(lines)
	if s.language != "graphql" && (!containsAny(code, "gql", "graphql", "GraphQL", "query ", "mutation ", "subscription ", "type Query") || !s.isCode()) {
		return nil
	}
	for _, match := range graphQLBlock().FindAllStringSubmatchIndex(code, -1) {
		group := func(n int) string { return code[max(match[2*n], 0):max(match[2*n+1], 0)] }
		owner, isSelected := group(2)+group(3), group(2) == ""
		if owner == "" {
			owner = "Query"
		}
		if operation := group(1); operation != "" {
			owner = strings.ToUpper(operation[:1]) + operation[1:]
		}
		body := code[match[1]:max(closing(code, match[1]-1), match[1])]
		for at, depth := 0, 0; at < len(body); at++ {
			switch b := body[at]; {
			case b == '{':
				depth++
			case b == '}':
				depth--
			case b == '(':
				at = max(closing(body, at), at)
			case strings.HasPrefix(body[at:], `"""`):
				at += strings.Index(body[at+3:], `"""`) + len(`""""`) + 1
			case b == '#' || b == '"' || b == ':' && !isSelected:
				at += max(strings.IndexByte(body[at:], '\n'), 0)
			case xref.IsWordByte(b):
				f := field{owner, firstWord(body[at:]), s.lineAt(s.Offset(lines.Start) + match[1] + at), isSelected}
				isOther := hasAnySuffix(body[:at], "@", "...", "... ", "on ", "$", "${") || isSelected && strings.HasPrefix(body[at+len(f.name):], ":")
				if depth > 0 {
					f.owner = ""
				}
				if !isOther {
					fields = append(fields, f)
				}
				at += len(f.name) - 1
			}
		}
	}
	return fields
}

// graphQLFiles returns the files that have a name, and may have GraphQL.
func (l *Linker) graphQLFiles(name string) []index.ID {
	files := l.withAll(name, func(file *index.File) bool { return file.Kind != kind.Vendored })
	return slices.DeleteFunc(files, func(id index.ID) bool { return !l.hasGraphQL(id) })
}

// graphQLTerms are the words of which a file with GraphQL in a string has at least one.
const graphQLTerms = "gql graphql typeDefs"

func (l *Linker) hasGraphQL(id index.ID) bool {
	return l.Files[id].Language == "graphql" || l.hasAnyTerm(id, graphQLTerms)
}

// fieldTargets returns a field's resolvers, and then where the schema declares it. With no owner, it takes the field of any type.
func (l *Linker) fieldTargets(owner, name string) []Target {
	return l.cached(RPC, owner+"."+name, func() []Target {
		var declared []Target
		owners := []string{owner}
		for _, s := range l.read(l.graphQLFiles(name)) {
			for _, f := range s.graphQLFields(s.All()) {
				if !f.isSelected && f.name == name && (owner == "" || f.owner == owner) && s.kind != kind.Test {
					target := linesTarget(RPC, name, s.id, s.block(f.line))
					target.Owner, owners = f.owner, append(owners, f.owner)
					declared = append(declared, target)
				}
			}
		}
		if owner == "" && declared == nil {
			return nil
		}
		return distinct(append(l.resolvers(owners, name), declared...))
	})
}

// resolvers finds a function or a key that is named after a field, and that its type, its decorator or the object around it marks as a resolver.
func (l *Linker) resolvers(owners []string, name string) (targets []Target) {
	spellings := rpcSpellings(name)
	for _, written := range spellings {
		spellings = append(spellings, "resolve_"+written)
	}
	isMarked := func(marks string) bool {
		return resolverMark().MatchString(marks) && slices.ContainsFunc(owners, func(owner string) bool {
			return owner != "" && strings.Contains(strings.ToLower(marks), strings.ToLower(owner))
		})
	}
	for _, written := range spellings {
		for _, s := range l.read(l.withAll(written, isProductCode)) {
			if !s.isCode() {
				continue
			}
			for o := range s.occurrences(written) {
				def := annotated(l.Outline(s.id), o.line)
				before := strings.TrimSpace(o.before)
				switch {
				case def.Name == written && def.Signature.Start == o.line && def.Role == syntax.Function:
					if isMarked(def.Owner + " " + written + " " + s.Slice(text.Range{Start: def.Lines.Start, End: o.line}) + s.parentLine(o.line)) {
						targets = append(targets, Target{xref.Site{File: s.id, Definition: def}, Handler})
					}
				case (before == "" || before == "async" || before == "field :") && hasAnyPrefix(o.after, ":", "(", ",") && !s.isInGraphQL(o.line):
					if parent := s.parentLine(o.line); !strings.Contains(parent, "type ") && isMarked(parent+" "+xref.Stem(s.path)) {
						targets = append(targets, linesTarget(Handler, written, s.id, s.block(o.line)))
					}
				}
			}
		}
	}
	return targets
}

func (s *source) isInGraphQL(line int) bool {
	return slices.ContainsFunc(s.graphQLFields(s.All()), func(f field) bool { return f.line == line })
}

// parentLine returns the nearest line above that is indented less.
func (s *source) parentLine(line int) string {
	for above := line - 1; above > 0; above-- {
		if content := s.Line(above); strings.TrimSpace(content) != "" && indentation(content) < indentation(s.Line(line)) {
			return content
		}
	}
	return ""
}

func (l *Linker) graphQLLinks(s *source, lines text.Range) (links []Link) {
	searched := lines
	if s.language == "graphql" {
		searched = s.All()
	}
	for _, f := range s.graphQLFields(searched) {
		if rootTypes[f.owner] && lines.Has(f.line) {
			targets := slices.DeleteFunc(slices.Clone(l.fieldTargets(f.owner, f.name)), func(t Target) bool { return t.File == s.id && t.Lines.Has(f.line) })
			links = append(links, Link{f.name, f.line, RPC, xref.Certain, targets})
		}
	}
	return links
}

// searchField lists a GraphQL field, its resolvers, and the operations that select it.
func (l *Linker) searchField(q xref.Query, found *Listing) {
	files := l.graphQLFiles(q.Name)
	if len(files) == 0 {
		return
	}
	targets := l.fieldTargets(q.Owner, q.Name)
	found.Definitions = append(found.Definitions, targets...)
	for _, s := range l.read(files) {
		for _, f := range s.graphQLFields(s.All()) {
			isOurs := slices.ContainsFunc(targets, func(t Target) bool { return t.Owner == f.owner }) || f.owner == q.Owner
			isNested := f.owner == "" && !rootTypes[q.Owner]
			if targets != nil && f.isSelected && f.name == q.Name && (isNested || isOurs && f.owner != "") {
				found.add(s, f.line, kindOf(!isNested))
			}
		}
	}
}
