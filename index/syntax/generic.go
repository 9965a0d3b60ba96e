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

// Guess finds definitions in an unknown language, by keywords and indentation.
func Guess(content string) Outline {
	var outline Outline
	lines := text.NewLines(content)
	for number := 1; number <= lines.Count(); number++ {
		line := strings.TrimSpace(lines.Line(number))
		if line == "" || len(line) > 300 || line[0] < 'A' {
			continue
		}
		def := Definition{Signature: text.Range{Start: number, End: number}}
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
		def.Lines = indentedBlock(lines, number)
		if def.Lines.Len() > 1 {
			outline.Definitions = append(outline.Definitions, def)
		}
	}
	outline.nest()
	return outline
}

// indentedBlock returns start, the deeper lines after it, and their closing bracket or "end".
func indentedBlock(lines text.Lines, start int) text.Range {
	block, depth := text.Range{Start: start, End: start}, indentation(lines.Line(start))
	for number := start + 1; number <= lines.Count(); number++ {
		line := lines.Line(number)
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
		case indentation(line) > depth || trimmed == "{" || trimmed[0] == ')':
			block.End = number
		case trimmed[0] == '}' || trimmed == "end":
			return text.Range{Start: start, End: number}
		default:
			return block
		}
	}
	return block
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// Headings returns a document's sections, each reaching to the next heading that is not below it.
func Headings(content string, isMarkdown bool) Outline {
	lines := text.NewLines(content)
	var sections []Definition
	var open, levels []int
	fenced, underlines := false, "=-"
	for number := 1; number <= lines.Count(); number++ {
		line := strings.TrimRight(lines.Line(number), " ")
		if strings.HasPrefix(line, "```") || isMarkdown && strings.HasPrefix(line, "~~~") {
			fenced = isMarkdown && !fenced
		}
		title := strings.TrimLeft(line, "#")
		level := len(line) - len(title)
		switch {
		case fenced || line == "":
			continue
		case isMarkdown && level > 0 && strings.HasPrefix(title, " "):
		case number < lines.Count() && isUnderline(lines.Line(number+1)) && !isUnderline(line):
			mark := lines.Line(number + 1)[:1]
			if !strings.Contains(underlines, mark) {
				underlines += mark
			}
			level = strings.Index(underlines, mark) + 1
		default:
			continue
		}
		for len(open) > 0 && levels[len(open)-1] >= level {
			sections[open[len(open)-1]].Lines.End = number - 1
			open, levels = open[:len(open)-1], levels[:len(levels)-1]
		}
		open, levels = append(open, len(sections)), append(levels, level)
		sections = append(sections, Definition{
			Name: strings.Trim(title, " #"), Role: Heading,
			Lines: text.Range{Start: number, End: lines.Count()}, Signature: text.Range{Start: number, End: number},
		})
	}
	outline := Outline{Definitions: sections}
	outline.nest()
	return outline
}

func isUnderline(line string) bool {
	return len(line) >= 3 && strings.ContainsAny(line[:1], `=-~^*"`) && strings.Trim(line, line[:1]+" ") == ""
}
