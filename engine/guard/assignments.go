package guard

import "strings"

// name is a word that may mean a secret, as it stands in a text.
type name struct {
	region
	text     string
	meaning  meaning
	isFlag   bool // --password
	isQuoted bool
	next     int // the offset after it, and after its quote and bracket
}

func isNameByte(b byte) bool { return isWordByte(b) || b == '.' || b == '-' }

const maxNameBytes = 120

// nameAround returns the run of a name's bytes that holds an offset.
func (f *File) nameAround(at int, belongs func(byte) bool) region {
	start, end := at, at
	for start > 0 && at-start < maxNameBytes && belongs(f.text[start-1]) {
		start--
	}
	for end < len(f.text) && belongs(f.text[end]) {
		end++
	}
	return region{start, end}
}

// findAssigned finds the value that is given to the name around an offset.
func (f *File) findAssigned(at int) int {
	whole := f.nameAround(at, isNameByte)
	start, end := whole.start, whole.end
	if end-start >= maxNameBytes || !f.mayHaveValue(end) {
		return end
	}
	if start > 0 && f.text[start-1] == '\\' && start < at { // the n of \n
		start++
	}
	n := name{region: region{start, end}, text: f.text[start:end], isFlag: f.text[start] == '-', next: end}
	n.meaning = f.meaningAt(n)
	if n.meaning == notSecret {
		return end
	}
	for _, closing := range []string{`"`, `'`, `\"`, "`", "&quot;", "**"} {
		if strings.HasPrefix(f.text[end:], closing) {
			n.isQuoted, n.next = true, end+len(closing)
		}
	}
	n.next = f.skip(n.next, "]")
	found := len(f.secrets)
	if !f.findPaired(n) {
		f.findAfter(n)
	}
	if last := len(f.secrets) - 1; last >= found && f.secrets[last].end-f.secrets[last].start > maxWordBytes {
		return f.secrets[last].end // whatever names it holds are hidden with it
	}
	return end
}

// mayHaveValue quickly rules out most names in code, where a secret needs a string or a setting's operator nearby.
func (f *File) mayHaveValue(nameEnd int) bool {
	if f.format != code {
		return true
	}
	const near = 60
	ahead := f.text[nameEnd:min(nameEnd+near, len(f.text))]
	line, _, _ := strings.Cut(ahead, "\n")
	return strings.ContainsAny(line, "\"'`"+digits+symbols) || hasPrefix(line, "=", ">") || hasSuffix(line, "=", ":", "(") || len(line) > 20 && hasPrefix(line, ": ", " = ")
}

// meaningAt is the meaning of a name, with what its surroundings add.
func (f *File) meaningAt(n name) meaning {
	switch {
	case (n.text == "PASS" || strings.Contains(n.text, "PW") && !strings.Contains(n.text, "_") && !strings.Contains(n.text, "PWD")) && !strings.HasPrefix(f.text[n.end:], "="):
		return notSecret // a test's result, or a country
	case n.text == "token" && (f.isJSON || f.format == script): // as often a parser's
		return maybeSecret
	case strings.HasSuffix(f.text[:n.start], "/") && !strings.HasSuffix(f.text[:n.start], "//") && !strings.HasPrefix(f.text[n.end:], "="):
		if strings.EqualFold(ownerOf(withoutFolders(f.lineBefore(n.start))), "name") { // of a parameter in a store
			break
		}
		return min(meaningOf(n.text), anyKey) // the end of a path or a route
	case strings.EqualFold(n.text, "key") && f.format != code:
		const near = 120
		above := strings.ToLower(f.text[max(n.start-near, 0):n.start])
		if strings.Contains(above, "jwt") && !strings.Contains(above, "ref") || strings.HasSuffix(above, "api ") {
			return isSecret
		}
	}
	return meaningOf(n.text)
}

// fallbacks are the operators that give a default, or compare, and are followed by a string.
var fallbacks = []string{
	"===", "!==", "==", "!=", "||=", "??=", "||", "??", "?:", "or ", "| default(", "|default(", "| default ",
	".unwrap_or(", ".unwrap_or_else(|_|", ".orElse(", ".getOrElse(", ".equals(",
}

// findAfter finds the value that follows a name and an operator.
func (f *File) findAfter(n name) {
	at := f.skip(n.next, " \t")
	rest := f.text[at:]
	c := candidate{mark: at, meaning: n.meaning}
	isLookup := n.isQuoted && strings.HasPrefix(rest, ")") // getenv("NAME") or "literal"
	if isLookup {
		at = f.skip(at+1, " \t")
		rest = f.text[at:]
		if strings.HasPrefix(rest, "{ ") && strings.HasSuffix(f.text[:n.start-min(n.start, 1)], "fetch(") {
			f.considerString(c, at+1, sure)
		}
	}
	for _, operator := range fallbacks {
		if strings.HasPrefix(rest, operator) {
			f.considerString(c, at+len(operator), certaintyIf(!strings.Contains(operator, "=")))
			return
		}
	}
	if isLookup {
		return
	}
	if strings.HasSuffix(f.text[:n.start], "${") {
		length := strings.IndexAny(f.text[n.start:], "}\n") + 1
		if fallback, found := f.shellDefault(region{n.start - 2, n.start + length}); found {
			c.value, c.certainty, c.isSetting = value{fallback, true}, sure, true
			f.consider(c)
		}
		return
	}
	at += f.typeLength(at)
	for _, operator := range []string{":=", "?=", "=>", "<-", "=", ":"} {
		if strings.HasPrefix(f.text[at:], operator) && !strings.HasPrefix(rest, "::") {
			f.findOperand(n, region{at, at + len(operator)})
			return
		}
	}
	switch {
	case strings.HasPrefix(rest, ",") && f.isFirstArgument(n):
		f.considerString(c, f.skipDefaultKeyword(at+1), certaintyIf(n.isFlag || isEnvironmentName(n.text)))
	case strings.HasPrefix(rest, "(") && n.meaning >= isSecret: // setPassword("literal")
		f.considerString(c, at+1, unsure)
	case n.isFlag && hasPrefix(rest, "\n", "\r") && f.format == settings && f.startsLine(n.start): // the next item of a list of arguments
		if item := f.skip(at, " \r\n"); strings.HasPrefix(f.text[item:], "- ") && !hasPrefix(f.text[item:], "- -", `- "-`) {
			c.value, c.certainty = f.valueAt(item+len("- ")), sure
			f.consider(c)
		}
	case at > n.next || n.isQuoted:
		f.findSpaced(n, at)
	}
}

func certaintyIf(isSure bool) certainty {
	if isSure {
		return sure
	}
	return unsure
}

// considerString considers the string that comes next, if one does.
func (f *File) considerString(c candidate, at int, certainty certainty) {
	c.value, _ = f.quotedAt(f.skip(at, " \t\r\n"))
	c.certainty = certainty
	f.consider(c)
}

// typeLength returns the length of the type between a name and its "=", as in `password: str = ` or `password string = `.
func (f *File) typeLength(at int) int {
	if f.format == settings {
		return 0
	}
	const maxTypeBytes = 40
	declared, _, found := strings.Cut(f.text[at:min(at+maxTypeBytes, len(f.text))], "= ")
	lower := strings.ToLower(declared)
	isText := strings.Contains(lower, "str") || strings.Contains(lower, "byte") || strings.Contains(lower, "char") || hasPrefix(lower, "[", "{ get;")
	if !found || !isText || !consistsOf(declared, letters+digits+" :&'[]<>?|.{};") {
		return 0
	}
	return len(declared)
}

// isFirstArgument reports whether the value after a name and a comma is that name's, as in define('NAME', 'literal').
func (f *File) isFirstArgument(n name) bool {
	before := strings.TrimRight(f.text[:n.start], ":")
	if !n.isQuoted {
		return strings.HasSuffix(f.text[:n.start], " :") // a symbol
	}
	before = strings.TrimRight(before, `"'`)
	opening := strings.TrimRight(before, " \t\r\n")
	return n.isFlag || hasSuffix(opening, "(", "{") || isEnvironmentName(n.text) && strings.HasSuffix(opening, ",")
}

func (f *File) skipDefaultKeyword(at int) int {
	at = f.skip(at, " ")
	for _, keyword := range []string{"default=", "default:", "defaultValue:"} {
		if strings.HasPrefix(f.text[at:], keyword) {
			return at + len(keyword)
		}
	}
	return at
}
