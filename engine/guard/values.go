package guard

import "strings"

// value is where a literal stands, without its quotes.
type value struct {
	region
	isQuoted bool
}

// quotedAt returns the string that opens at an offset, if one does.
func (f *File) quotedAt(at int) (value, bool) {
	at += wrapperLength(f.text[at:])
	for _, quote := range []string{`"""`, `'''`, `"`, `'`, "`", `\"`, `&quot;`} {
		if !strings.HasPrefix(f.text[at:], quote) {
			continue
		}
		start := at + len(quote)
		end, isClosed := closingQuote(f.text, start, quote)
		if last := strings.LastIndex(f.text[start:end], quote); !isClosed && last >= 0 { // a backslash was no escape
			end, isClosed = start+last, true
		}
		for isClosed && quote == "'" && end > start && strings.HasPrefix(f.text[end:], "''") && f.format != code {
			end, isClosed = closingQuote(f.text, end+2, quote)
		}
		// In "password=" + name + "s", the quote closes a string.
		after := end + len(quote)
		opensNothing := hasPrefix(f.text[start:end], " ", ", ", ") ", ");", "+ ", ".$") || isClosed && after < len(f.text) && isWordByte(f.text[after])
		if !isClosed || opensNothing || quote == "`" && f.format == script {
			return value{}, true
		}
		return value{region{start, end}, true}, true
	}
	return value{}, false
}

// wrapperLength returns the length of what may stand before a string and leave it a literal, such as b or []byte(.
func wrapperLength(s string) int {
	for _, wrapper := range []string{
		"b", "r", "u", "f", "L", "N", "@", "$", "r#", "(", "[", "[]byte(", "Some(", "String::from(", "SecretStr(", "Secret(", "String(", "aws.String(",
		"Buffer.from(", "sensitive(", "ConvertTo-SecureString ", "ConvertTo-SecureString -String ",
	} {
		if len(s) > len(wrapper) && s[0] == wrapper[0] && strings.HasPrefix(s, wrapper) && (s[len(wrapper)] == '"' || s[len(wrapper)] == '\'') {
			return len(wrapper)
		}
	}
	return 0
}

// valueAt returns the string or the bare word at an offset.
func (f *File) valueAt(at int) value {
	if quoted, isQuoted := f.quotedAt(at); isQuoted {
		return quoted
	}
	return f.wordAt(at)
}

// wordAt returns the bare value at an offset. It ends at a space, or where the next setting or the enclosing text starts.
// Of a very long one it returns the start, which is enough to judge it by.
func (f *File) wordAt(at int) value {
	word := f.text[at:f.wordEnd(at, at+maxWordBytes)]
	for word != "" {
		last := word[len(word)-1:]
		bracket := strings.Index(")]}", last)
		isUnopened := bracket >= 0 && strings.Count(word, last) > strings.Count(word, "([{"[bracket:bracket+1])
		if !isUnopened && last != "," && last != ";" && (last != "." || f.format == settings) {
			break
		}
		word = word[:len(word)-1]
	}
	return value{region: region{at, at + len(word)}}
}

const maxWordBytes = 400

func (f *File) wordEnd(at, limit int) int {
	for at < min(limit, len(f.text)) && !endsWord(f.text[at:]) {
		at++
	}
	return at
}

func endsWord(s string) bool {
	switch s[0] {
	case ' ', '\t', '\r', '\n':
		return true
	case '"', '\'', '`':
		return len(s) == 1 || strings.IndexByte(" \t\r\n,;:)]}>/.+\\\"'`", s[1]) >= 0
	case '\\':
		return hasPrefix(s, `\n`, `\r`, `\"`)
	case '<':
		return strings.HasPrefix(s, "</")
	case ';', '&', ',':
		name := strings.TrimPrefix(s[1:], "amp;")
		rest := strings.TrimLeft(name[:min(len(name), 40)], letters+"_ ")
		length := min(len(name), 40) - len(rest)
		return strings.HasPrefix(rest, "=") && length >= 2 && (length > 3 || !strings.ContainsAny(name[1:length], capitals))
	}
	return false
}

// restOfLine returns the bare value from an offset to the end of its line, without a comment.
func (f *File) restOfLine(at int) value {
	rest := f.text[at:lineEnd(f.text, at)]
	for _, comment := range []string{" #", "\t#", " ;", " //"} {
		rest, _, _ = strings.Cut(rest, comment)
	}
	rest = strings.TrimSuffix(strings.TrimRight(rest, " \t\r"), ` \`)
	return value{region: region{at, at + len(rest)}}
}

// shellDefault returns the literal in ${NAME:-literal} or ${name:literal}.
func (f *File) shellDefault(r region) (region, bool) {
	inner, isVariable := strings.CutPrefix(f.slice(r), "${")
	if !isVariable || !strings.HasSuffix(inner, "}") {
		return r, false
	}
	rest := strings.TrimLeft(inner, letters+digits+"_.")
	name := inner[:len(inner)-len(rest)]
	for _, operator := range []string{":-", ":=", "-", "=", ":"} {
		// In ${env:NAME}, the first word says where to look. ${name:0:8} and ${name:?message} have no default either.
		isLookup := operator == ":" && (!strings.ContainsAny(name, "_.") && !isEnvironmentName(name) || hasPrefix(rest, ":?", ":+", ":0", ": "))
		if strings.HasPrefix(rest, operator) && !isLookup && (operator != "-" || isEnvironmentName(name)) {
			return region{r.end - len(rest) + len(operator), r.end - 1}, true
		}
	}
	return r, false
}

// startsLine reports whether only indentation, a list's dash or a prefix such as "12:" or "web_1 | " comes before an offset.
func (f *File) startsLine(at int) bool {
	before := strings.TrimRight(f.lineBefore(at), " -+*#>\"'\ufeff")
	if f.format != mixed {
		return strings.TrimSpace(before) == ""
	}
	return before == "" || hasSuffix(before, "\t", "→", "|", "]", ":") || isDigit(before[len(before)-1]) || hasSuffix(before, "Z", "INFO", "DEBUG")
}

// indented describes a line of YAML, which may stand behind a prefix such as a line number.
type indented struct {
	prefix string
	depth  int
}

// indentationAt describes the line whose first word is at an offset.
func (f *File) indentationAt(at int) indented {
	before := f.text[lineStart(f.text, at):at]
	prefix := strings.TrimRight(strings.TrimSuffix(before, "- "), " ")
	return indented{prefix, len(before) - len(prefix)}
}

// contentOf returns the contents of a neighbouring line, which starts at an offset, and their depth.
func (f *File) contentOf(line int, like indented) (contents region, depth int) {
	end := lineEnd(f.text, line)
	start := min(line+len(like.prefix), end)
	if like.prefix != "" && start < end && start > line && isDigit(f.text[start-1]) { // the line number grew by a digit
		start++
	}
	first := f.skip(start, " ")
	return region{first, first + len(strings.TrimRight(f.text[first:end], " \t\r"))}, first - start
}

// block returns the lines below the one at an offset that are indented more deeply.
func (f *File) block(at, maxLines int) (lines []region) {
	parent := f.indentationAt(at)
	for line := lineEnd(f.text, at) + 1; line < len(f.text) && len(lines) < maxLines; line = lineEnd(f.text, line) + 1 {
		contents, depth := f.contentOf(line, parent)
		if contents.start == contents.end {
			continue
		}
		if depth <= parent.depth {
			break
		}
		lines = append(lines, contents)
	}
	return lines
}

// isBlockMark reports whether a YAML value says that its text follows on the next lines.
func isBlockMark(value string) bool {
	return hasPrefix(value, "|", ">") && consistsOf(value[1:], "+-"+digits)
}
