package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// searchColumn lists what declares a column, and its name in the code that works with its table. Without a table, it takes any.
func (l *Linker) searchColumn(table, column string, found *Listing) {
	items := l.schemaItems(table, column)
	if items == nil {
		return
	}
	found.Definitions = append(found.Definitions, targetsIn(items)...)
	var tables, spellings []string
	for _, item := range items {
		tables, spellings = append(tables, item.table, singular(item.table), folded(item.Owner)), append(spellings, item.Name)
	}
	slices.Sort(spellings)
	for _, written := range slices.Compact(spellings) {
		isWanted := func(file *index.File) bool { return file.Kind != kind.Generated && !holdsKeys(file) }
		for _, s := range l.read(l.withAll(written, isWanted)) {
			for o := range s.occurrences(written) {
				if certainty, isUse := l.kindOfColumn(s, o, tables, written == column); isUse {
					found.add(s, o.line, certainty)
				}
			}
		}
	}
}

func (l *Linker) kindOfColumn(s *source, o occurrence, tables []string, isAsWritten bool) (certainty xref.Kind, isUse bool) {
	if !s.isCode() && s.language != "sql" || isComment(s.Line(o.line)) {
		return xref.Mention, false
	}
	qualifier := ""
	if before, isQualified := strings.CutSuffix(strings.TrimRight(o.before, "\\\"`["), "."); isQualified {
		qualifier = lastWord(strings.TrimRight(before, "\\\"`]?"))
	}
	lines := l.queryAround(s, o.line)
	isDeclared := func(item schemaItem) bool { return item.Is == Column && item.Signature.Start == o.line }
	if slices.ContainsFunc(l.schemas[s.id], isDeclared) {
		return xref.Mention, false
	}
	queried := s.tablesQueried(lines)
	isSQL := s.isInSQL(o, lines) && (len(queried) > 0 || s.language == "sql")
	if table, isKnown := queried[qualifier]; isSQL && isKnown {
		return xref.Certain, slices.Contains(tables, table)
	}
	ours, others := 0, 0
	for _, table := range queried {
		if slices.Contains(tables, table) {
			ours++
		} else {
			others++
		}
	}
	if isSQL && ours > 0 {
		return kindOf(others == 0 && qualifier == ""), true
	}
	if qualifier != "" && slices.Contains(tables, folded(qualifier)) {
		return xref.Possible, true
	}
	if qualifier != "" && o.isInString() {
		return xref.Mention, false // a part of a key
	}
	isAbout := func(table string) bool { return table != "" && strings.Contains(folded(s.path), table) }
	return xref.Possible, isAsWritten && others == 0 && slices.ContainsFunc(tables, isAbout) || !isSQL && ours > 0
}

// qualifiesColumn reports whether a table's name stands before a column's, in a query of that table.
func (l *Linker) qualifiesColumn(s *source, o occurrence, table string) bool {
	if !strings.HasPrefix(strings.TrimLeft(o.after, "\\\"`"), ".") || hasAnySuffix(o.before, "{", ".") {
		return false
	}
	lines := l.queryAround(s, o.line)
	return s.isInSQL(o, lines) && s.tablesQueried(lines)[table] == folded(table)
}

// queryAround returns the definition that holds a line or, if that is long enough to hold many queries, the lines nearby.
func (l *Linker) queryAround(s *source, line int) text.Range {
	const maxLines, nearby = 200, 20
	lines := xref.Enclosing(l.Outline(s.id), line).Lines
	if lines.Start == 0 || lines.End > s.Count() || lines.Len() > maxLines {
		return text.Range{Start: line, End: line}.Widen(nearby, s.All())
	}
	return lines
}

// isInSQL reports whether a word is in a file of SQL, or in a string that starts within some lines.
func (s *source) isInSQL(o occurrence, lines text.Range) bool {
	above := s.Text[s.Offset(lines.Start):s.Offset(o.line)]
	return s.language == "sql" || o.isInString() || strings.Count(above, "`")%2 == 1 || strings.Count(above, `"""`)%2 == 1
}

// tablesQueried returns the tables that some lines name, folded, by their names and aliases.
func (s *source) tablesQueried(lines text.Range) map[string]string {
	tables, code, previous := map[string]string{}, s.Slice(lines), ""
	for at, word := range wordsOf(code) {
		line := 0
		if isTableKeyword(previous) && !isTableKeyword(word) {
			line = s.lineAt(s.Offset(lines.Start) + at)
		}
		previous = word
		if line == 0 || !s.isTableUse(line, code[:at], s.around(line)) {
			continue
		}
		tables[word] = folded(word)
		after := strings.TrimLeft(code[at+len(word):], "\"` ")
		alias := firstWord(strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(after, "AS "), "as "), "\"`"))
		if alias != "" {
			tables[alias] = folded(word)
		}
	}
	return tables
}
