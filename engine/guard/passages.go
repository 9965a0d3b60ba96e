package guard

import "strings"

const (
	// A rule's match takes the rest of its keyword's line and the next line that has more than padding. That is at most ruleReach lines on.
	ruleReach = 9
	padding   = " \t\r\n\f'\"`=>:|?,"
)

// passages returns, for each rule, the stretches of content that it has to be run on. Each lies around a line that has one of its keywords.
func (set *ruleSet) passages(content string) [][]region {
	found, tried := make([][]region, len(set.Rules)), make([]int, len(set.Rules))
	var line, p region
	for offset, keyword := range set.keywords.All(content) {
		at := set.ruleOf[keyword]
		r := set.Rules[at]
		if offset < tried[at] || r.ID == genericRule && !mayAssignSecret(content[offset:]) {
			continue
		}
		if offset >= line.end {
			line = region{lineStart(content, offset), lineEnd(content, offset)}
			above := strings.TrimRight(content[:line.start], padding)
			below := strings.TrimLeft(content[line.end:], padding)
			p = region{lineStart(above, len(above)), lineEnd(content, len(content)-len(below))}
		}
		tried[at] = line.end
		p := p
		if r.ID == genericRule { // it starts with its keyword, and is slow
			p.start = line.start
		}
		switch last := len(found[at]) - 1; {
		case !r.Regex.needs().areIn(content[p.start:p.end]):
		case last >= 0 && p.start <= found[at][last].end:
			found[at][last].end = p.end
		default:
			found[at] = append(found[at], p)
		}
	}
	return found
}

// mayAssignSecret spares the generic rule, which is slow and whose keywords are everywhere, those after which it can
// report nothing. It needs the rest of a name, an operator, and a value that has a digit or a sign of base64.
func mayAssignSecret(s string) bool {
	const (
		name     = letters + digits + "_.-"
		spaces   = " \t\r\n\f'\""
		minValue = 12  // a shorter one cannot have the entropy that the rule asks for
		farthest = 200 // from the keyword's start to the end of the longest value that is not base64
	)
	s = strings.TrimLeft(s[:min(len(s), farthest)], name+spaces)
	rest := strings.TrimLeft(s, padding)
	value := rest[:len(rest)-len(strings.TrimLeft(rest, name+"=+/"))]
	return len(rest) < len(s) && len(value) >= minValue && (strings.ContainsAny(value, digits+"+/") || strings.HasSuffix(value, "="))
}
