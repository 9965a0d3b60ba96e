package links

import (
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/text"
)

var (
	// What stands before a table's name in SQL, and in the calls of a query builder.
	beforeTable  = text.Pattern("(?i)\\b(from|join|into|update|table|exists|references|truncate)\\s+[\\\\\"`\\[]*(\\w+[\"`\\]]?\\.[\"`\\[]?)?$")
	tableUser    = text.Pattern(`(?:\b(?:knex|trx|table|from|From|into|Into|selectFrom|insertInto|updateTable|deleteFrom|\w*[jJ]oin)\(["']|\b(?:prisma|tx)\.(?:client\.)?)$`)
	sqlStatement = text.Pattern(`(?is)\bselect\b.*\bfrom\b|\b(insert|replace)\b.*\binto\b|\bupdate\b.*\bset\b|\bdelete\s+from\b|\b(alter|drop|truncate)\s+table\b|\bjoin\b.*\bon\b`)
	sqlKeywords  = text.Set("from join into update table exists references truncate")
)

// isTableUse reports whether the text before a word shows it to be a table.
func (s *source) isTableUse(line int, before string, statement func() string) bool {
	const window = 60
	before = before[max(len(before)-window, 0):]
	if isComment(s.Line(line)) || hasAnyPrefix(strings.TrimSpace(s.Line(line)), "import ", "export ", "} from") || strings.Contains(s.Line(line), " import ") {
		return false
	}
	if match := beforeTable().FindStringSubmatch(before); match != nil {
		return s.language == "sql" || match[1] == strings.ToUpper(match[1]) || sqlStatement().MatchString(statement()) && !isProse(before)
	}
	return tableUser().MatchString(before)
}

// isProse tells "unable to update user" from SQL.
func isProse(before string) bool {
	return containsAny(before, " to ", " the ", " not ", "ailed", "rror", "annot", "n't ")
}

// around returns the text near a line, in which a statement that holds it is expected to start and to go on.
func (s *source) around(line int) func() string {
	const above, below = 40, 3
	return func() string { return s.Slice(text.Range{Start: max(line-above, 1), End: min(line+below, s.Count())}) }
}

func (l *Linker) tableLinks(s *source, lines text.Range) (links []Link) {
	if !s.isCode() && s.language != "sql" {
		return nil
	}
	code, previous := s.Slice(lines), [2]string{}
	for at, word := range wordsOf(code) {
		isCandidate := isTableKeyword(previous[0]) || isTableKeyword(previous[1]) && code[at-1] == '.'
		previous = [2]string{word, previous[0]}
		if !isCandidate || isTableKeyword(word) || len(word) < 2 {
			continue
		}
		line := s.lineAt(s.Offset(lines.Start) + at)
		if s.isTableUse(line, code[:at], s.around(line)) && !makesTable(s.Line(line)) {
			targets := slices.DeleteFunc(slices.Clone(l.tableTargets(word)), func(t Target) bool { return t.File == s.id && t.Lines.Overlaps(lines) })
			links = append(links, Link{word, line, Table, xref.Certain, l.currentSchema(s, targets)})
		}
	}
	return links
}

// makesTable reports whether a line starts a table's definition, in SQL or in a migration's call.
func makesTable(line string) bool {
	return containsAny(line, "CREATE TABLE", "create table", "create_table", "reateTable", "Schema::create", "@@map", "__tablename__", "db_table")
}

// namesTable reports whether a line has a name right after a word that makes it a table's.
func namesTable(line, name string) bool {
	before, _, _ := strings.Cut(line, name)
	keyword := strings.TrimRight(before, " \\\"'`[(:=")
	isQuoted := hasAnySuffix(before, `"`, "'", ":")
	return hasAnySuffix(keyword, "TABLE", "create table", "NOT EXISTS", "not exists") ||
		isQuoted && hasAnySuffix(keyword, "table", "Table", "::create", "@@map", "__tablename__")
}

var builderWords = text.Set("knex trx selectFrom insertInto updateTable deleteFrom leftJoin innerJoin prisma tx client")

func isTableKeyword(word string) bool {
	return builderWords[word] || len(word) >= len("from") && len(word) <= len("references") && sqlKeywords[strings.ToLower(word)]
}

func (l *Linker) tableTargets(name string) []Target {
	return l.cached(Table, name, func() []Target { return targetsIn(l.schemaItems(name, "")) })
}

func targetsIn(items []schemaItem) (targets []Target) {
	for _, item := range items {
		targets = append(targets, item.Target)
	}
	return distinct(targets)
}

// currentSchema keeps a table's models and one statement that makes it: for the same database as a file's, and not a past version.
func (l *Linker) currentSchema(from *source, targets []Target) []Target {
	models := slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return t.Is != Model })
	tables := slices.DeleteFunc(targets, func(t Target) bool { return t.Is == Model })
	folders := wordList(strings.ToLower(from.path))
	tables = best(tables, func(t Target) (points int) {
		name := strings.ToLower(l.Files[t.File].Path)
		for _, word := range wordList(name) {
			if slices.Contains(folders, word) {
				points++
			}
		}
		if !strings.ContainsAny(name, "0123456789") {
			points += 2
		}
		return points
	})
	return append(best(models, func(t Target) int { return l.nearness(t.File, from.id) }), tables[max(len(tables)-1, 0):]...)
}

// searchTable lists what declares a table, and the lines that name it.
func (l *Linker) searchTable(name string, found *Listing) {
	targets := l.tableTargets(name)
	found.Definitions = append(found.Definitions, targets...)
	spellings := []string{name}
	for _, t := range targets {
		if t.Is == Model && l.Files[t.File].Language == "prisma" {
			spellings = append(spellings, strings.ToLower(t.Name[:1])+t.Name[1:]) // its client's name for it
		}
	}
	for _, written := range slices.Compact(spellings) {
		for _, s := range l.read(l.withAll(written, anyFile)) {
			for o := range s.occurrences(written) {
				if (s.isCode() || s.language == "sql") && (s.isTableUse(o.line, s.before(o), s.around(o.line)) || l.qualifiesColumn(s, o, written)) {
					found.add(s, o.line, xref.Certain)
				}
			}
		}
	}
}

// before returns the text before a word, from the line above if the word starts its own.
func (s *source) before(o occurrence) string {
	if o.line > 1 && strings.Trim(o.before, " \t\"`") == "" {
		return s.Line(o.line-1) + "\n" + o.before
	}
	return o.before
}
