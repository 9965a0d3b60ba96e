package guard

import "strings"

// findPaired finds a value that stands apart from its name: in an XML element, or in a field called "value".
// It reports whether the name is written in such a way.
func (f *File) findPaired(n name) bool {
	before := strings.ToLower(f.lineBefore(n.start))
	rest := f.text[n.next:]
	c := candidate{mark: n.next, meaning: n.meaning, certainty: sure}
	field := strings.TrimRight(withoutFolders(before), " \t\"'\\")
	switch {
	case hasPrefix(rest, ">", " ") && opensElement(before) && f.format != code: // <password>literal<
		tag, _, _ := strings.Cut(rest[:min(len(rest), 200)], ">")
		c.value = f.fieldAfter(n.next, "value", 0)
		if c.end == 0 && len(tag) < len(rest) {
			c.value = f.elementText(n.next + len(tag) + 1)
		}
	case strings.HasPrefix(rest, ">") && opensElement(before): // the same in a string
		c.value = f.elementText(n.next + 1)
	case hasSuffix(before, "<key>", "<name>", "-name>") && strings.HasPrefix(rest, "</"):
		c.value = f.elementAfter(n.next)
	case hasSuffix(field, "variable", "output") && n.isQuoted:
		c.value = f.fieldAfter(n.next, "default", 6)
	case hasSuffix(field, "forhttpheaderfield:", "forkey:"): // setValue("literal", forKey: "name")
		line := f.lineBefore(n.start)
		c.value, _ = f.quotedAt(n.start - len(line) + strings.LastIndexByte(line, '(') + 1)
	case isNameField(field) && !hasPrefix(rest, "=", ":"):
		c.value = f.siblingValue(n)
	default:
		return false
	}
	f.consider(c)
	return true
}

// withoutFolders takes the /shop/db/ of a parameter called /shop/db/password off the end of a text.
func withoutFolders(before string) string {
	if !strings.HasSuffix(before, "/") {
		return before
	}
	return strings.TrimRight(before, letters+digits+"/_-")
}

// opensElement reports whether a text ends in the < of a tag, or in its namespace.
func opensElement(before string) bool {
	if namespace, found := strings.CutSuffix(before, ":"); found {
		before = strings.TrimRight(namespace, letters)
	}
	return strings.HasSuffix(before, "<")
}

// isNameField reports whether a text ends in the likes of `name:` or `"key" =`.
func isNameField(before string) bool {
	field := strings.TrimRight(before, ":=> ")
	return field != before && hasSuffix(strings.TrimRight(field, `"'\`), "name", "key")
}

// elementText returns the text of the XML element whose contents start at an offset.
func (f *File) elementText(at int) value {
	at = f.skip(at, " \t\r\n")
	closing := "</"
	if strings.HasPrefix(f.text[at:], "<![CDATA[") {
		at, closing = at+len("<![CDATA["), "]]>"
	}
	const maxBytes = 8 << 10
	contents, _, found := strings.Cut(f.text[at:min(at+maxBytes, len(f.text))], closing)
	contents = strings.TrimSpace(contents)
	if !found || strings.Contains(contents, "\n") || closing == "</" && strings.Contains(contents, "<") {
		return value{}
	}
	return value{region{at, at + len(contents)}, true}
}

// elementAfter returns the text of the <value> or <string> that follows the tag at an offset.
func (f *File) elementAfter(at int) value {
	next := f.skip(at+strings.IndexByte(f.text[at:], '>')+1, " \t\r\n")
	for _, tag := range []string{"<value>", "<string>", "<param-value>", "<env-entry-value>"} {
		if strings.HasPrefix(f.text[next:], tag) {
			return f.elementText(next + len(tag))
		}
	}
	return value{}
}

// siblingValue returns the value that belongs to a name which is itself the value of a field or an attribute.
func (f *File) siblingValue(n name) value {
	if strings.HasPrefix(f.text[n.next:], ">") { // <entry key="password">literal<
		if contents := f.elementText(n.next + 1); contents.isQuoted {
			return contents
		}
		return f.elementAfter(n.next)
	}
	if after := f.fieldAfter(n.next, "value", 2); after.end > 0 {
		return after
	}
	// The value may also come first, unless this line starts a new entry.
	start := n.start - len(f.lineBefore(n.start))
	if entry := strings.LastIndexAny(f.text[start:n.start], "<{"); entry >= 0 {
		return f.fieldAfter(start+entry, "value", 0)
	}
	if start == 0 || f.text[start-1] != '\n' || strings.Contains(f.text[start:n.start], "-") {
		return value{}
	}
	return f.fieldAfter(f.skip(start-1-len(f.lineBefore(start-1)), " -{"), "value", 0)
}

// fieldAfter returns the value of a field between an offset and the end of its entry, at most some lines on.
func (f *File) fieldAfter(at int, field string, lines int) value {
	const maxBytes = 400
	for end := min(at+maxBytes, len(f.text)); at < end && lines >= 0; at++ {
		rest := f.text[at:]
		switch {
		case hasPrefix(rest, "}", "- ", "valueFrom"), rest[0] == '>' && f.text[at-1] != '=':
			return value{}
		case rest[0] == '\n':
			lines--
		case len(rest) > len(field) && strings.EqualFold(rest[:len(field)], field):
			operator := f.skip(at+len(field), `"'\ `)
			start := f.skip(operator, ":=> ")
			if start == operator {
				continue
			}
			if quoted, isQuoted := f.quotedAt(start); isQuoted {
				return quoted
			}
			if line := f.restOfLine(start); isPassphrase(f.slice(line.region), 2) {
				return line
			}
			return f.wordAt(start)
		}
	}
	return value{}
}
