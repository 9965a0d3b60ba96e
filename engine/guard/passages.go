package guard

import "strings"

const (
	// A rule's match takes the rest of its keyword's line and the next line that has more than padding. That is at most ruleReach lines on.
	ruleReach = 9
	padding   = " \t\r\n\f'\"`=>:|?,"
)

// passages returns, by the position of a rule, the stretches of content that it has to be run on. Each lies around a line that has one of its keywords.
func (set *ruleSet) passages(content string) map[int][]region {
	found, tried := map[int][]region{}, map[int]int{}
	var line, lines region
	for offset, keyword := range set.keywords.All(content) {
		at := set.ruleOf[keyword]
		r := set.Rules[at]
		if offset < tried[at] {
			continue
		}
		var p region
		if r.ID == genericRule {
			p = assignmentAt(content, offset)
		} else {
			if offset >= line.end {
				line = region{lineStart(content, offset), lineEnd(content, offset)}
				above := strings.TrimRight(content[:line.start], padding)
				below := strings.TrimLeft(content[line.end:], padding)
				lines = region{lineStart(above, len(above)), lineEnd(content, len(content)-len(below))}
			}
			p, tried[at] = lines, line.end
		}
		switch last := len(found[at]) - 1; {
		case p.end == 0 || !r.Regex.prefilter().mayMatch(content[p.start:p.end]):
		case last >= 0 && p.start <= found[at][last].end:
			found[at][last].end = max(found[at][last].end, p.end)
		default:
			found[at] = append(found[at], p)
		}
	}
	return found
}

// assignmentAt returns the only stretch in which the generic rule could match with a keyword at an offset, or an empty one.
// That rule is slow, and its keywords are everywhere. It needs the rest of a name, an operator, and a value with a digit or a sign of base64.
func assignmentAt(s string, keyword int) region {
	const (
		name     = letters + digits + "_.-"
		minValue = 12 // a shorter one cannot have the entropy that the rule asks for
		maxName  = 60 // on either side of the keyword
	)
	near := s[keyword:min(keyword+maxName, len(s))]
	operator := keyword + len(near) - len(strings.TrimLeft(near, name+" \t\r\n\f'\""))
	rest := strings.TrimLeft(s[operator:], padding)
	if len(rest) == len(s)-operator {
		return region{}
	}
	after := strings.TrimLeft(rest, name+"=+/")
	value := rest[:len(rest)-len(after)]
	if len(value) < minValue || !strings.ContainsAny(value, digits+"+/") && !strings.HasSuffix(value, "=") {
		return region{}
	}
	start := max(keyword-maxName, 0)
	return region{start + lineStart(s[start:], keyword-start), min(len(s)-len(after)+len(`\n`), len(s))}
}
