package guard

import "strings"

// findNearby is for the ways of giving a value that nothing else knows, such as password = Field(default="literal").
// It takes a string shortly after the name, if that could hardly be anything but a password or a key.
func (f *File) findNearby(n name) {
	const near = 60
	for at := n.next; at < min(n.next+near, len(f.text)) && strings.IndexByte("\n;)", f.text[at]) < 0; at++ {
		if f.text[at] != '"' && f.text[at] != '\'' {
			continue
		}
		quoted, _ := f.quotedAt(at)
		if isUnmistakable(f.slice(quoted.region)) && !namesAnother(f.text[n.next:at]) {
			f.consider(candidate{value: quoted, mark: n.end, meaning: n.meaning})
			return
		}
		at = max(at, quoted.end)
	}
}

func isUnmistakable(value string) bool {
	isName := strings.Contains(value, "_") && isLabel(strings.Map(dropDigit, value))
	if isName || strings.ContainsAny(value, ` \`) || !strings.ContainsAny(value, letters) || isExpression(value) {
		return false
	}
	if len(value) >= 12 && isRandom(value) {
		return strings.ContainsAny(value, digits+symbols) && !hasShortParts(value) && !strings.Contains(value, "://")
	}
	return strings.ContainsAny(value, digits) && !strings.ContainsAny(value, ":/={<") && (isStrong(value) || strings.ContainsAny(value, symbols))
}

func dropDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

// namesAnother reports whether the text before a string gives it a name of its own, as in {password: p, id: "literal"}.
func namesAnother(before string) bool {
	before = strings.ToLower(strings.TrimRight(before, " "))
	return hasSuffix(before, ":", "=", "=>") && !hasSuffix(strings.TrimRight(before, `:=> "'`), "default", "value", "fallback")
}
