package refs

import "strings"

// tokens is the inside of a macro's call, which the grammar leaves flat. Chains such as a.b().c are put together again.
func (x *extractor) tokens(_ *rule, n nodeID) ExprID {
	last, end := Nothing, x.nodes[n].start
	for child := n + 1; child < x.nodes[n].next; child = x.nodes[child].next {
		between := strings.TrimSpace(x.content[end:x.nodes[child].start])
		isMember := strings.HasSuffix(between, "::") || strings.HasSuffix(between, ".") && !strings.HasSuffix(between, "..")
		if strings.Trim(between, ".:?") != "" {
			last = Nothing
		}
		switch {
		case isMember && x.is(child, "name", "name"):
			last = x.reach(Member, last, child)
		case between == "" && x.content[x.nodes[child].start] == '(':
			x.markCalled(last, 0)
			x.visit(child)
			last = x.derive(Call, last, 0)
		case strings.HasPrefix(x.content[x.nodes[child].end:], ": "):
			last = x.reach(Label, Nothing, child)
		default:
			last = x.visit(child)
		}
		end = x.nodes[child].end
	}
	return Nothing
}

// words is the body of a macro, which the grammar leaves as text.
func (x *extractor) words(_ *rule, n nodeID) ExprID {
	body, line := x.text(n), x.nodes[n].line
	for start := 0; start < len(body); {
		end := start
		for end < len(body) && (isWord(body[end:]) || end > start && '0' <= body[end] && body[end] <= '9') {
			end++
		}
		switch {
		case body[start] == '\n':
			line++
		case end == start:
		case strings.HasSuffix(body[:start], ".") || strings.HasSuffix(body[:start], "->"):
			x.add(Expr{Op: Member, Name: x.intern(body[start:end]), Line: line})
		case x.local(x.intern(body[start:end])) == nil:
			x.add(Expr{Op: Name, Name: x.intern(body[start:end]), Line: line, With: int32(x.in)})
		}
		start = max(end, start+1)
	}
	return Nothing
}
