package syntax

import (
	"strings"

	"ctxpan/index/text"
)

var (
	keywordDefinition = text.Pattern(`^(?:[a-z]+ +){0,4}?(?:(class|struct|interface|enum|trait|protocol|record|object|module|defmodule|message|service|type)|func|function|fn|fun|def|defp|sub|proc|rpc|macro) +([A-Za-z_][\w.]*)`)
	// A shell function, or a C-like one that starts with its visibility.
	bracketDefinition = text.Pattern(`^(?:([A-Za-z_][\w-]*) *\(\) *\{|(?:public|private|protected|internal|static) [^=(]*?([A-Za-z_]\w*) *\([^;]*$)`)
)

// Guess finds definitions by keywords and indentation, in an unknown language or a file that could not be parsed.
func Guess(content string) Outline {
	b := NewBuilder(content)
	for number := 1; number <= b.Count(); number++ {
		line := strings.TrimSpace(b.Line(number))
		if looksLikePreamble(line) {
			b.Preambles = append(b.Preambles, b.SpanOfLines(number, number))
		}
		if line == "" || len(line) > 300 || line[0] < 'A' {
			continue
		}
		def := Found{NameAt: b.Offset(number)}
		if match := keywordDefinition().FindStringSubmatch(line); match != nil {
			def.Name = match[2]
			if match[1] != "" {
				def.Role = Type
			}
		} else if match := bracketDefinition().FindStringSubmatch(line); match != nil {
			def.Name = match[1] + match[2]
		} else {
			continue
		}
		if last := endOfIndentedBlock(b.Lines, number); last > number {
			def.Span = b.SpanOfLines(number, last)
			b.Define(def)
		}
	}
	return b.Outline()
}

// SpanOfLines returns the bytes of a run of lines.
func (b *Builder) SpanOfLines(first, last int) Span { return Span{b.Offset(first), b.Offset(last + 1)} }

func looksLikePreamble(line string) bool {
	for _, opening := range []string{"//", "/*", "*", "# ", "#[", "@", "--"} {
		if strings.HasPrefix(line, opening) {
			return true
		}
	}
	return line == "#"
}

// endOfIndentedBlock returns the last of the deeper lines after start, or their closing bracket or "end".
func endOfIndentedBlock(lines text.Lines, start int) int {
	last, depth := start, Indentation(lines.Line(start))
	for number := start + 1; number <= lines.Count(); number++ {
		line := lines.Line(number)
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
		case Indentation(line) > depth || trimmed == "{" || trimmed[0] == ')':
			last = number
		case trimmed[0] == '}' || trimmed == "end":
			return number
		default:
			return last
		}
	}
	return last
}
