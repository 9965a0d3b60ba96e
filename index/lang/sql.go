package lang

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

var sql = &Language{
	Name:       "sql",
	Category:   Data,
	Extensions: []string{".sql", ".ddl", ".psql", ".pgsql"},
	Tokens:     &TokenOutliner{Lexer: syntax.Lexer{Rules: sqlRules}, Read: readSQL},
}

// A quoted name reads as a string. So does a function's body between dollar quotes.
func sqlRules() chroma.Rules {
	return chroma.Rules{"root": {
		commentRule(`--.*|^# .*`), commentRule(blockComment),
		stringRule(`'(?>[^'\\]+|\\'(?![\s,;)])|\\\\?|'{2})*'?|"[^"\n]*"|\x60[^\x60\n]*\x60|(?<!\w)(\$\w*\$)[\s\S]*?(?:\1|\z)`),
		codeRule(`-/#'"\x60$`),
	}}
}

var (
	sqlRoles = map[string]syntax.Role{
		"table": syntax.Type, "view": syntax.Type, "type": syntax.Type, "domain": syntax.Type,
		"function": syntax.Function, "procedure": syntax.Function, "proc": syntax.Function, "trigger": syntax.Function,
		"index": syntax.Value, "sequence": syntax.Value, "schema": syntax.Value, "policy": syntax.Value,
	}
	sqlFillers     = text.Set("if not exists only concurrently column lateral")
	sqlConstraints = text.Set("constraint primary foreign unique check index fulltext exclude like projection")
	beforeTable    = text.Set("from join into update references table")
	// sqlc and its kin name a query in the comment above it.
	queryName = text.Pattern(`^--\s*name:\s*(\w+)`)
)

func readSQL(b *syntax.Builder, file syntax.Tokens) {
	// Keywords may be in either case. A name keeps its own, since it is read from the source.
	file.Walk(func(run syntax.Tokens, at int) { run[at].Text = strings.ToLower(run[at].Text) })
	names := map[int]syntax.Found{} // by the line of the comment
	for _, comment := range b.Preambles {
		if match := queryName().FindStringSubmatch(b.Source(comment)); match != nil {
			names[b.LineOf(comment.Start)] = syntax.Found{Span: comment, Name: match[1], NameAt: comment.Start}
		}
	}
	previous := 1
	for _, statement := range splitSQL(b, file) {
		for line := previous; line < b.LineOf(statement[0].Start); line++ {
			if query, found := names[line]; found {
				query.End = statement.Span().End
				b.Define(query)
			}
		}
		previous = b.LineOf(statement.Span().End)
		readSQLStatement(b, statement)
	}
	file.Walk(func(run syntax.Tokens, at int) {
		isDefinition := run[at].Is("table") && !run.At(at-1).Is("alter", "drop", "truncate")
		if beforeTable[run[at].Text] && !isDefinition && !run.At(at+1).Is("set", "on", "of", "cascade") {
			name, _ := sqlName(b, run[at+1:])
			b.Use(name.Text, name.Start)
		}
	})
}

// splitSQL ends a statement at a semicolon, or where a line starts with CREATE or GO, but never between BEGIN and END.
func splitSQL(b *syntax.Builder, file syntax.Tokens) []syntax.Tokens {
	depth := 0
	return file.Split(func(statement, rest syntax.Tokens) bool {
		last, next := statement[len(statement)-1], rest[0]
		switch {
		case !statement[0].Is("create"): // elsewhere BEGIN starts a transaction
		case last.Is("begin", "case") && !statement.At(len(statement)-2).Is("end") && !next.Is("tran", "transaction"):
			depth++
		case last.Is("end") && !next.Is("if", "loop", "while", "repeat"):
			depth = max(depth-1, 0)
		}
		return depth == 0 && (last.Is(";", "go") || next.Is("create", "go") && b.StartsLine(last, next))
	})
}

func readSQLStatement(b *syntax.Builder, statement syntax.Tokens) {
	kind := slices.IndexFunc(statement, func(token syntax.Token) bool {
		_, known := sqlRoles[token.Text]
		return known
	})
	if kind < 0 || !statement[0].Is("create", "alter") || kind > statement.Index("(", "on", "as") {
		return
	}
	name, rest := sqlName(b, statement[kind+1:])
	switch {
	case strings.EqualFold(name.Text, "on"): // an index that has no name
	case statement[0].Is("create"):
		b.DefineTokens(statement, name, sqlRoles[statement[kind].Text])
		if statement[kind].Is("table") && rest.Index("(") < rest.Index("as") {
			for _, column := range rest[rest.Index("(")].Inside.SplitAfter(",") {
				readSQLColumn(b, column, column)
			}
		}
	case statement[kind].Is("table"):
		b.DefineTokens(statement, name, syntax.Scope)
		for _, change := range rest.SplitAfter(",") {
			if change[0].Is("add") {
				readSQLColumn(b, change, change[1:])
			}
		}
	}
}

// readSQLColumn adds a clause as a column, unless its code is a constraint's.
func readSQLColumn(b *syntax.Builder, clause, code syntax.Tokens) {
	// MySQL's "KEY name (a)" is an index, where "key text" and "key varchar(9)" are columns.
	listed := code[:min(len(code), 3)].At(code.Index("(")).Inside.At(0).Text
	isKey := code.At(0).Is("key") && strings.Trim(listed, "0123456789") != ""
	if !sqlConstraints[code.At(0).Text] && !isKey {
		name, _ := sqlName(b, code)
		b.DefineTokens(clause, name, syntax.Value)
	}
}

// sqlName returns the last part of the name that tokens start with, without its quotes, and the tokens after it.
func sqlName(b *syntax.Builder, tokens syntax.Tokens) (syntax.Token, syntax.Tokens) {
	for sqlFillers[tokens.At(0).Text] {
		tokens = tokens[1:]
	}
	for tokens.At(1).Is(".") {
		tokens = tokens[2:]
	}
	name := tokens.At(0)
	if name.Kind != syntax.Word && name.Kind != syntax.String && !name.Is("[") {
		return syntax.Token{}, nil
	}
	name.Text = strings.Trim(b.Source(name.Span), "[]\"'\x60")
	return name, tokens[1:]
}
