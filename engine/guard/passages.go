package guard

import "strings"

// passage is a stretch of a text that a rule has to be run on.
type passage struct{ start, end int }

// passages returns, for each rule, the stretches of content that start with a line that has one of its keywords.
func (set *ruleSet) passages(content string) [][]passage {
	found, tried := make([][]passage, len(set.Rules)), make([]int, len(set.Rules))
	var line, p passage
	for offset, keyword := range set.keywords.All(content) {
		at := set.ruleOf[keyword]
		r := set.Rules[at]
		if offset < tried[at] || r.ID == genericRule && !mayAssignSecret(content[offset:]) {
			continue
		}
		if offset >= line.end {
			line = passage{lineStart(content, offset), lineEnd(content, offset)}
			p = line
			for range reach {
				p.end = lineEnd(content, min(p.end+1, len(content)))
			}
		}
		tried[at] = line.end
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
		letters  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.-"
		digits   = "0123456789"
		padding  = " \t\r\n\f'\""
		minValue = 12  // a shorter one cannot have the entropy that the rule asks for
		farthest = 200 // from the keyword's start to the end of the longest value that is not base64
	)
	s = strings.TrimLeft(s[:min(len(s), farthest)], letters+digits+padding)
	rest := strings.TrimLeft(s, "=>:|?,`"+padding)
	value := rest[:len(rest)-len(strings.TrimLeft(rest, letters+digits+"=+/"))]
	return len(rest) < len(s) && len(value) >= minValue && (strings.ContainsAny(value, digits+"+/") || strings.HasSuffix(value, "="))
}
