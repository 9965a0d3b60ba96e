package lang

import (
	"cmp"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"ctxpan/index/syntax"
)

// Data files are split at their keys.
var (
	jsonData = &Language{Name: "json", Category: Data, Extensions: []string{".json", ".jsonc"}, Scan: byKeys(readJSON)}
	yaml     = &Language{Name: "yaml", Aliases: []string{"yml"}, Category: Data, Extensions: []string{".yaml", ".yml"}, Scan: byKeys(readYAML)}
	tomlData = &Language{Name: "toml", Category: Data, Extensions: []string{".toml"}, Scan: byKeys(readTOML)}
)

const (
	maxKeyedBytes = 1 << 20 // a larger file is a data set, which nobody edits by its keys
	maxKeyDepth   = 6
	minKeyLines   = 4 // a shorter entry stays with its neighbours
)

func byKeys(read func(b *syntax.Builder)) func(content string) syntax.Outline {
	return func(content string) syntax.Outline {
		if len(content) > maxKeyedBytes {
			return syntax.Outline{}
		}
		b := syntax.NewBuilder(content)
		read(b)
		return b.Outline()
	}
}

// defineKey adds an entry, and reports whether it was long enough.
func defineKey(b *syntax.Builder, name string, span syntax.Span) bool {
	isLong := b.LineOf(span.End-1)-b.LineOf(span.Start)+1 >= minKeyLines
	if isLong {
		b.Define(syntax.Found{Span: span, Name: name, NameAt: span.Start, Role: syntax.Key})
	}
	return isLong
}

// parseJSON also reads JSON with comments and trailing commas, as tsconfig.json may have. Offsets stay true.
func parseJSON(content string) gjson.Result {
	if !gjson.Valid(content) {
		standard, _ := hujson.Standardize([]byte(content)) // what it cannot read is left to gjson, which reads up to the fault
		content = cmp.Or(string(standard), content)
	}
	return gjson.Parse(content)
}

func readJSON(b *syntax.Builder) {
	if b.Count() >= minKeyLines {
		readJSONEntries(b, parseJSON(b.Text), 1)
	}
}

func readJSONEntries(b *syntax.Builder, container gjson.Result, depth int) {
	container.ForEach(func(key, value gjson.Result) bool {
		if value.Type != gjson.JSON {
			return true
		}
		name, span := key.Str, syntax.Span{Start: key.Index, End: min(value.Index+len(value.Raw), len(b.Text))}
		if container.IsArray() { // an item goes by its first value, which is mostly its name
			span.Start = value.Index
			value.ForEach(func(_, first gjson.Result) bool {
				name = first.Str
				return false
			})
		}
		if defineKey(b, name, span) && depth < maxKeyDepth {
			readJSONEntries(b, value, depth+1)
		}
		return true
	})
}

// readYAML goes by indentation, as YAML itself does. Unlike a parser, that also reads templates, such as Helm's.
func readYAML(b *syntax.Builder) {
	type entry struct {
		name        string
		line, depth int
		isText      bool // its value is a block of text, in which nothing is a key
	}
	var open []entry
	last := 0 // the last line that had content
	closeDownTo := func(depth int) {
		for len(open) > 0 && open[len(open)-1].depth >= depth {
			if done := open[len(open)-1]; len(open) <= maxKeyDepth {
				defineKey(b, done.name, b.SpanOfLines(done.line, last))
			}
			open = open[:len(open)-1]
		}
	}
	for number := 1; number <= b.Count(); number++ {
		line := strings.TrimSpace(b.Line(number))
		// The items of a list may be indented as far as their key, so a dash counts as half a step.
		depth := 2 * syntax.Indentation(b.Line(number))
		item, isItem := strings.CutPrefix(line, "- ")
		if isItem {
			depth++
		}
		switch {
		case line == "" || strings.HasPrefix(line, "{{"):
		case len(open) > 0 && open[len(open)-1].isText && depth > open[len(open)-1].depth+1:
			last = number
		case line[0] == '#':
			b.Preambles = append(b.Preambles, b.SpanOfLines(number, number))
		default:
			closeDownTo(depth)
			last = number
			if key, value, isEntry := strings.Cut(item+" ", ": "); isEntry {
				value = strings.TrimSpace(value)
				isText := strings.HasPrefix(value, "|") || strings.HasPrefix(value, ">")
				if isItem && value != "" && !isText { // an item goes by its first value, which is mostly its name
					key = value
				}
				open = append(open, entry{syntax.Unquote(key), number, depth, isText && !isItem})
			}
		}
	}
	closeDownTo(0)
}

var tomlLexer = syntax.Lexer{Rules: func() chroma.Rules {
	return chroma.Rules{"root": {
		commentRule(`#.*`), stringRule(`"""(?>[^"\\]+|\\[\s\S]|"(?!""))*(?:""")?|'{3}[\s\S]*?(?:'{3}|\z)|'.*?'|` + doubleQuoted), codeRule(`#"'`),
	}}
}}

// readTOML adds the tables, and the long values in them.
func readTOML(b *syntax.Builder) {
	startsLine := func(before, rest syntax.Tokens) bool { return b.StartsLine(before[len(before)-1], rest[0]) }
	startsTable := func(before, rest syntax.Tokens) bool { return rest[0].Is("[") && startsLine(before, rest) }
	for _, table := range b.Nest(tomlLexer.Lex(b.Text)).Split(startsTable) {
		if table[0].Is("[") {
			defineKey(b, strings.Trim(b.Source(table[0].Span), "[] "), table.Span())
		}
		for _, entry := range table.Split(startsLine) {
			if at := entry.Index("="); at < len(entry) {
				defineKey(b, syntax.Unquote(b.Source(entry[:at].Span())), entry.Span())
			}
		}
	}
}
