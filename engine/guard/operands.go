package guard

import (
	"math"
	"strings"
)

// findOperand finds the value after an assignment's operator.
func (f *File) findOperand(n name, operator region) {
	at := f.skip(operator.end, " \t")
	if hasPrefix(f.text[operator.end:], "** ", "* ") && f.format == mixed { // **Password:** literal
		at = f.skip(operator.end, "* ")
	}
	isEquals := f.slice(operator) == "="
	isTight := isEquals && operator.start == n.end
	if isTight && at > operator.end && !f.isFlat && f.format != code { // NAME= command
		return
	}
	before := strings.TrimRight(f.lineBefore(n.start), " ")
	isInList := isTight && hasSuffix(before, ";", "&", "?") && n.meaning == isPassword
	isVariable := isEnvironmentName(n.text) && (isTight && f.format != code || f.format == settings)
	c := candidate{mark: operator.start, meaning: n.meaning, certainty: sure, isSetting: isInList || isVariable}
	if strings.HasSuffix(strings.ToLower(n.text), "authorization") {
		f.findCredentials(c, at)
		return
	}
	if hasSuffix(n.text, "_AUTH", "AuthIdent") && f.format != code { // user/literal, or user:literal
		f.findLogin(c, at)
	}
	if n.text == "pass" && hasSuffix(before, "-passin", "-passout", "-password") { // openssl
		c.value, c.isSetting = f.valueAt(at), true
		f.consider(c)
		return
	}
	isChoice := strings.HasSuffix(strings.TrimRight(before, `"' `), "?")                  // a ? "password" : "text"
	isRole := strings.HasSuffix(f.text[:n.start], ":") && hasPrefix(f.text[n.end:], ":`") // :token:`name`
	if !isEquals && (isChoice || isRole) {
		return
	}
	isOwnLine := f.startsLine(n.start) && (isEquals || f.format != script)
	if isOwnLine && f.format != code {
		at = f.skipAnchor(at)
	}
	quoted, isQuoted := f.quotedAt(at)
	switch {
	case isQuoted:
		c.value = quoted
	case at == len(f.text) || f.text[at] == '\n' || f.text[at] == '\r' || hasPrefix(f.text[at:], "(\n", "\\\n"):
		if !isTight {
			f.findBelow(c, n, at)
			f.findNested(c, at)
		}
		return
	case f.format != code && hasPrefix(f.text[at:], "{\n", "{\r", "{ ", `{"`):
		f.findNested(c, at)
		return
	case isOwnLine && f.format != code && (f.isFlat || at > operator.end || operator.start > n.end && isEquals):
		c = f.withRestOfLine(c, n, at)
	case !isEquals && at == operator.end && !n.isQuoted && (f.format == code || operator.start > n.end || !strings.HasSuffix(f.text[:n.start], " ")): // one of a list:of:words
		return
	default:
		c.value = f.wordAt(at)
		if next := strings.IndexByte(f.slice(c.region), '&'); next >= 0 && hasSuffix(before, "?", "&") {
			c.end = at + next
		}
		c.certainty = certaintyIf(isTight || f.format == settings && hasSuffix(before, "{", ","))
	}
	isArgument := hasPrefix(f.text[c.end:], ",", ")") || hasPrefix(n.text, "self.", "this.")
	if !c.isQuoted && f.format == mixed && isArgument && !c.isSetting {
		c.certainty = unsure
	}
	f.consider(c)
}

// skipAnchor passes over the &anchor or the !!str before a YAML value.
func (f *File) skipAnchor(at int) int {
	word := f.wordAt(at)
	if hasPrefix(f.slice(word.region), "&", "!!") && f.restOfLine(at).end > word.end {
		return f.skip(word.end, " ")
	}
	return at
}

// withRestOfLine gives a candidate the bare value of a setting that has a line to itself.
func (f *File) withRestOfLine(c candidate, n name, at int) candidate {
	c.value = f.restOfLine(at)
	rest := f.slice(c.region)
	first, _, _ := strings.Cut(rest, " ")
	switch {
	case isBlockMark(rest):
		for _, line := range f.block(n.start, math.MaxInt) {
			c.value = value{line, true}
			f.consider(c)
		}
		c.value = value{}
	case hasPrefix(first, "*", "&", "!") && consistsOf(first[1:], letters+"_-") && !isRandom(first): // an alias, an anchor or a tag
		c.value = value{}
	case strings.ContainsAny(rest, " \t") && !isPassphrase(rest, 3) && (f.format != settings || !isPassphrase(rest, 2)):
		c.value, c.certainty = f.wordAt(at), unsure
	case f.format == mixed && hasSuffix(rest, ",", ";"):
		c.value, c.certainty = f.wordAt(at), unsure
	}
	return c
}

// findBelow finds a value that was wrapped onto the line after its name.
func (f *File) findBelow(c candidate, n name, at int) {
	next := f.skip(at, "(\\ \t\r\n")
	if next == len(f.text) || f.indentationAt(next).depth <= f.indentationAt(f.skipQuoteBack(n.start)).depth {
		return
	}
	starts := []int{next}
	if f.format != code && strings.HasPrefix(f.text[next:], "- ") {
		const maxItems = linesBelow
		starts = nil
		for _, item := range f.block(f.skipQuoteBack(n.start), maxItems) {
			if strings.HasPrefix(f.slice(item), "- ") {
				starts = append(starts, item.start+len("- "))
			}
		}
	}
	for _, start := range starts {
		c.value, c.certainty = f.valueAt(start), unsure
		if f.endsLine(max(c.end, start)) && !strings.HasSuffix(f.slice(c.region), ":") {
			f.consider(c)
		}
	}
}

// endsLine reports whether only closing signs and a comment follow an offset.
func (f *File) endsLine(at int) bool {
	rest := f.text[f.skip(at, "\"',;) \t\r"):]
	return rest == "" || hasPrefix(rest, "\n", "#", "//", "\\\n", "\\\r")
}

// findLogin finds the password in the user/password that starts at an offset.
func (f *File) findLogin(c candidate, at int) {
	c.value = f.valueAt(at)
	if user := strings.IndexAny(f.slice(c.region), "/:"); user > 0 && !standsIn(f.slice(c.region)) && !isRandom(f.slice(c.region)[:user]) {
		c.start += user + 1
		c.meaning = isPassword
		f.consider(c)
	}
}

// skipQuoteBack returns the offset of the quote before an offset, or else that offset.
func (f *File) skipQuoteBack(at int) int { return len(strings.TrimRight(f.text[:at], `"'`)) }

// findNested finds the "value" or the "default" of a parameter whose description starts at an offset.
func (f *File) findNested(c candidate, at int) {
	if c.meaning < isSecret || f.format == code {
		return
	}
	const maxLines = 6
	end := at
	if lines := f.block(f.skip(lineStart(f.text, at), " "), maxLines); len(lines) > 0 && !strings.Contains(f.slice(f.restOfLine(at).region), "}") {
		end = lines[len(lines)-1].end
	}
	for _, field := range []string{"value", "default"} {
		c.value = f.fieldAfter(at, field, strings.Count(f.text[at:end], "\n"))
		f.consider(c)
	}
}

// findSpaced finds a value that only a space parts from its name: after a flag, a directive or in a sentence.
func (f *File) findSpaced(n name, at int) {
	c := candidate{mark: n.end - 1, meaning: n.meaning}
	before := strings.TrimSpace(f.lineBefore(n.start))
	isDeclared := hasSuffix(before, "ENV", "setx", "setenv", "SetEnv", "set -x", "set -gx", "fastcgi_param", "config set", "CONFIG SET", "configure set", "#define")
	isDirective := f.startsLine(n.start) && (f.isFlat || hasSuffix(n.text, "requirepass", "masterauth", "rootpw"))
	if strings.EqualFold(n.text, "authorization") {
		f.findCredentials(c, at)
		return
	}
	isInTable := f.format == mixed && strings.HasPrefix(f.text[at:], "| ") && strings.HasPrefix(before, "|")
	for _, verb := range []string{"is: ", "is ", "was ", "to ", "| "} {
		if strings.HasPrefix(f.text[at:], verb) && (f.format == mixed || verb == "is ") {
			at = f.skip(at+len(verb), " ")
			isDeclared, isDirective = false, false
		}
	}
	c.value = f.valueAt(at)
	word := f.slice(c.region)
	switch {
	case strings.EqualFold(n.text, "pass"), n.isQuoted && !isDeclared && f.format != mixed, !c.isQuoted && hasPrefix(word, "-", "<", ">", "|", "&", "**"):
		return
	case n.isFlag:
		endsCommand := f.endsLine(max(c.end, at)) || hasPrefix(f.text[c.end:], " -")
		c.certainty = certaintyIf(c.isQuoted || (f.format != mixed || endsCommand) && !known().smallWords[word] && !isEnvironmentName(word))
	case isDeclared, isDirective && f.endsLine(max(c.end, at)):
		c.certainty = sure
	case c.isQuoted: // storePassword "literal", or SQL's PASSWORD 'literal'
		c.certainty = certaintyIf(f.startsLine(n.start) || n.text == "PASSWORD")
		c.isSetting = n.text == "PASSWORD"
	case f.isFlat && n.meaning == maybeSecret && strings.Contains(word, ":"): // stats auth user:literal
		c.meaning = isPassword
		c = f.afterColon(c)
	case isInTable:
	case n.meaning < isSecret || f.format == code && !isStrong(word) || !strings.ContainsAny(word, digits) || len(wordsOf(word)) == 0:
		return
	case n.meaning == isSecret && !isRandom(word), strings.ContainsAny(strings.TrimRight(word, "="), "[(<="):
		return
	}
	f.consider(c)
}
