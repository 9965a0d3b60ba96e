package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// schemaItem is a table, a column or a model, as one file declares it.
type schemaItem struct {
	Target
	table, column string // folded
}

const sqlName = "[\\\\\"`\\[]*(?:\\w+[\\\\\"`\\]]*\\.[\\\\\"`\\[]*)?(\\w+)[\\\\\"`\\]]*"

var (
	createTable = text.Pattern(`(?i)^create\s+(?:or replace\s+|virtual\s+|materialized\s+|unlogged\s+)?(?:table|view)\s+(?:if not exists\s+)?` + sqlName + `\s*(?:\(|as\b|to\b|using\b|on\b)`)
	alterTable  = text.Pattern(`(?i)^alter\s+table\s+(?:if exists\s+|only\s+)?` + sqlName)
	addColumn   = text.Pattern(`(?i)\b(?:add\s+(?:column\s+)?(?:if not exists\s+)?|rename\s+column\s+\S+\s+to\s+)` + sqlName)
	// The calls of migrations and query builders, and the ways in which a model names its table.
	tableCall  = text.Pattern(`^(?:create_table|[cC]reateTable\w*|Schema::(?:create|table)|alterTable|change_table|(?:pg|mysql|sqlite)Table|(?:create|alter) table|schema)[( ]\s*(?:name: )?["':](\w+)`)
	columnCall = text.Pattern(`^add_(?:column|reference)[( ]["':](\w+)["']?,\s*(?:sa\.Column\()?["':](\w+)|^AddColumn<.*>\(\s*name: "(\w+)",\s*table: "(\w+)"`)
	tableName  = text.Pattern(`^(?:(?:__tablename__|db_table|table_name|\$table|tableName)\s*[=:]|(?:Table|Entity|@@map)\((?:\{? ?name ?[=:])?|TableName\(\) string \{\s*return)\s*["'](\w+)["']`)
	modelBase  = text.Pattern(`< (ApplicationRecord|ActiveRecord::Base)|\(.*models\.Model|extends (\w*Model|Authenticatable)\b|@Entity|gorm\.Model`)
	entitySet  = text.Pattern(`^DbSet<[\w.]+> (\w+) *(?:=>|\{)`)
	notColumns = text.Set("constraint primary foreign unique check index key fulltext exclude like projection")
)

// schemaTerms are the words of which a file that declares a table or a model has at least one.
const schemaTerms = "table view tablename model entity schema ApplicationRecord add_column DbSet"

// readSchemas adds some files to l.schemas.
func (l *Linker) readSchemas(files []index.ID) {
	isKnown := func(file index.ID) bool {
		_, known := l.schemas[file]
		return known
	}
	sources := l.read(slices.DeleteFunc(slices.Clone(files), isKnown))
	items := make([][]schemaItem, len(sources))
	index.InParallel(len(sources), func(at int) {
		s, outline := sources[at], l.Outline(sources[at].id)
		items[at] = append(s.readStatements(outline), s.readModels(outline)...)
	})
	for at, s := range sources {
		l.schemas[s.id] = items[at]
	}
}

func (s *source) tableItem(name string, lines text.Range) schemaItem {
	return schemaItem{Target: linesTarget(Table, name, s.id, lines), table: folded(name)}
}

func (s *source) columnItem(table, name string, line int) schemaItem {
	target := lineTarget(Column, name, s.id, line)
	target.Owner = table
	return schemaItem{target, folded(table), folded(name)}
}

const tableNames = "__tablename__ db_table table_name table tableName Table Entity map TableName"

// A declaration starts with one of these words.
var (
	statementWords = text.Set(`create CREATE Create alter ALTER Alter create_table createTable CreateTable createTableIfNotExists Schema schema
		alterTable change_table pgTable mysqlTable sqliteTable add_column add_reference AddColumn DbSet ` + tableNames)
	tableNameWords = text.Set(tableNames)
)

// readStatements finds SQL, in a file of its own or in a string, and the calls that stand for it.
func (s *source) readStatements(outline *syntax.Outline) (items []schemaItem) {
	for at, word := range wordsOf(s.Text) {
		if !statementWords[word] {
			continue
		}
		rest := s.Text[at:min(at+maxCallBytes, len(s.Text))]
		var found []schemaItem
		switch {
		case word == "add_column" || word == "add_reference" || word == "AddColumn":
			if match := columnCall().FindStringSubmatch(rest); match != nil {
				found = []schemaItem{s.columnItem(match[1]+match[4], match[2]+match[3], s.lineAt(at))}
			}
		case word == "DbSet":
			if match := entitySet().FindStringSubmatch(rest); match != nil {
				found = []schemaItem{{Target: lineTarget(Model, match[1], s.id, s.lineAt(at)), table: folded(match[1])}}
			}
		case tableNameWords[word]:
			start := len(strings.TrimRight(s.Text[:at], "$@"))
			if word != "table" && word != "map" {
				start = at
			}
			isInString := occurrence{before: s.Text[max(s.Offset(s.lineAt(at)), at-maxLineBytes):at]}.isInString()
			if match := tableName().FindStringSubmatch(s.Text[start:at] + rest); match != nil && !isInString {
				found = s.namedModel(outline, match[1], s.lineAt(at))
			}
		default:
			found = s.readStatement(at, rest)
		}
		if found != nil && !isComment(s.Line(s.lineAt(at))) {
			items = append(items, found...)
		}
	}
	return items
}

func (s *source) readStatement(at int, start string) (items []schemaItem) {
	if match := tableCall().FindStringSubmatch(start); match != nil {
		return s.readTableCall(match[0], match[1], s.lineAt(at))
	}
	if match := createTable().FindStringSubmatch(start); match != nil {
		return s.readCreateTable(match[1], at, at+len(match[0])-1)
	}
	if match := alterTable().FindStringSubmatch(start); match != nil {
		statement, _, _ := strings.Cut(start, ";")
		for _, added := range addColumn().FindAllStringSubmatchIndex(statement, -1) {
			name := statement[added[2]:added[3]]
			isNext := strings.Count(strings.ToLower(statement[:added[0]]), "alter table") > 1
			if !notColumns[strings.ToLower(name)] && !isNext {
				items = append(items, s.columnItem(match[1], name, s.lineAt(at+added[2])))
			}
		}
	}
	return items
}

func (s *source) readCreateTable(table string, start, open int) []schemaItem {
	end := closing(s.Text, open)
	if s.Text[open] != '(' || end < 0 {
		return []schemaItem{s.tableItem(table, s.block(s.lineAt(start)))}
	}
	items := []schemaItem{s.tableItem(table, text.Range{Start: s.lineAt(start), End: s.lineAt(end)})}
	isNameNext := true
	for at := open + 1; at < end; at++ {
		switch b := s.Text[at]; {
		case strings.HasPrefix(s.Text[at:], "--"):
			at += max(strings.IndexByte(s.Text[at:], '\n'), 0)
		case b == '(':
			at = max(closing(s.Text, at), at)
		case b == '\'':
			at += strings.IndexByte(s.Text[at+1:], '\'') + 1
		case b == ',':
			isNameNext = true
		case isNameNext && xref.IsWordByte(b):
			name := firstWord(s.Text[at:])
			if !notColumns[strings.ToLower(name)] || isQuote(s.Text[at-1]) {
				items = append(items, s.columnItem(table, name, s.lineAt(at)))
			}
			isNameNext = false
		}
	}
	return items
}

var columnInBlock = text.Pattern(`^\s*(?:(\w+) = table\.Column|(?:\$?\w+(?:\.|->)(\w+)|add|field)[( ]["':](\w+)|(\w+): \w+\((?:["'](\w+))?)`)

// readTableCall reads the block of a migration's call, which has a column on each line.
func (s *source) readTableCall(call, table string, line int) (items []schemaItem) {
	lines := s.block(line)
	if !containsAny(call, "alter", "change", "::table") {
		items = append(items, s.tableItem(table, lines))
	}
	for number := line + 1; number <= lines.End; number++ {
		match := columnInBlock().FindStringSubmatch(s.Line(number))
		if match == nil || containsAny(strings.ToLower(match[2]), "index", "drop", "remove", "unique", "primary", "constraint") || match[2] == "foreign" {
			continue
		}
		name := cmp.Or(match[1], match[3], match[5], match[4])
		if match[2] == "references" || match[2] == "belongs_to" {
			name += "_id"
		}
		items = append(items, s.columnItem(table, name, number))
	}
	return items
}

// namedModel returns the type that names its table on a line.
func (s *source) namedModel(outline *syntax.Outline, table string, line int) []schemaItem {
	owner := annotated(outline, line).Owner
	for _, def := range outline.Definitions {
		if def.Role == syntax.Type && (def.Lines.Has(line) || def.Name == owner) {
			return s.modelItems(outline, def, table)
		}
	}
	return []schemaItem{s.tableItem(table, text.Range{Start: line, End: line})}
}

// readModels finds the types whose tables are named after them.
func (s *source) readModels(outline *syntax.Outline) (items []schemaItem) {
	for _, def := range outline.Definitions {
		if def.Role != syntax.Type || def.Lines.End > s.Count() {
			continue
		}
		head := s.Slice(text.Range{Start: def.Lines.Start, End: min(def.Signature.End+1, def.Lines.End)})
		switch {
		case s.language == "prisma" && strings.HasPrefix(s.Line(def.Signature.Start), "model"):
			items = append(items, s.modelItems(outline, def, def.Name)...)
		case !containsAny(head, "Record", "Model", "Entity", "Authenticatable") || !modelBase().MatchString(head):
		case s.language == "python":
			app, _, _ := strings.Cut("/"+s.path, "/models")
			items = append(items, s.modelItems(outline, def, lastWord(app)+"_"+def.Name)...)
		default:
			items = append(items, s.modelItems(outline, def, def.Name)...)
			items = append(items, s.modelItems(outline, def, plural(def.Name))...)
		}
	}
	return items
}

var columnName = text.Pattern(`(?:@map\(|db_column=|Column\((?:\{? ?name ?[=:] ?)?)["'](\w+)|column:(\w+)`)

func (s *source) modelItems(outline *syntax.Outline, model syntax.Definition, table string) []schemaItem {
	items := []schemaItem{{Target: Target{xref.Site{File: s.id, Definition: model}, Model}, table: folded(table)}}
	for _, def := range outline.Definitions {
		if def.Role != syntax.Value || def.Owner != model.Name || def.Lines.End > s.Count() {
			continue
		}
		name := def.Name
		if match := columnName().FindStringSubmatch(s.Slice(def.Lines)); match != nil {
			name = match[1] + match[2]
		}
		items = append(items, schemaItem{Target{xref.Site{File: s.id, Definition: def}, Column}, folded(table), folded(name)})
	}
	return items
}

// schemaFiles returns the files that may declare a table or a column: those that have its name, or a type named after it.
func (l *Linker) schemaFiles(name string) []index.ID {
	parts := xref.SpellingOf(name)
	if len(parts) == 0 {
		return nil
	}
	withoutApp := strings.Join(parts[min(1, len(parts)-1):], "")
	files := slices.Concat(l.withTerm(name), l.withTerm(singular(name)), l.withTerm(withoutApp))
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(id index.ID) bool {
		file := &l.Files[id]
		isDump := file.Kind == kind.Generated && hasAnySuffix(file.Path, "schema.rb", ".sql")
		return !isProductCode(file) && !isDump || holdsKeys(file) || !l.hasAnyTerm(id, schemaTerms)
	})
}

// schemaItems returns what declares a table or, if one is given, its column. With no table, that is the column of any.
func (l *Linker) schemaItems(table, column string) (items []schemaItem) {
	files := l.schemaFiles(cmp.Or(column, table))
	table, column = folded(table), folded(column)
	l.readSchemas(files)
	for _, file := range files {
		for _, item := range l.schemas[file] {
			if item.column == column && (item.table == table || table == "") {
				items = append(items, item)
			}
		}
	}
	return items
}
