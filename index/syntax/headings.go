package syntax

import (
	"strings"

	"ctxpan/index/text"
)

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
		owner := ""
		if len(open) > 0 {
			owner = sections[open[len(open)-1]].Name
		}
		open, levels = append(open, len(sections)), append(levels, level)
		sections = append(sections, Definition{
			Name: strings.Trim(title, " #"), Owner: owner, Role: Heading,
			Lines: text.Range{Start: number, End: lines.Count()}, Signature: text.Range{Start: number, End: number},
		})
	}
	return Outline{Definitions: sections}
}

func isUnderline(line string) bool {
	return len(line) >= 3 && strings.ContainsAny(line[:1], `=-~^*"`) && strings.Trim(line, line[:1]+" ") == ""
}
